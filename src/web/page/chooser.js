// The list of variants in the dialog for a new game.

import { make } from "./dom.js";

/** @import { Item } from "./protocol.js" */

/** @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/[\p{M}-]/gu, "").toLowerCase();

/**
 * Lists by family the variants that have all of these words, and selects the best of them.
 * @param {HTMLSelectElement} list
 * @param {Item[]} variants
 * @param {string} query
 */
export function listVariants(list, variants, query) {
  const words = plain(query).split(/\s+/).filter(Boolean);
  const fits = (/** @type {string[]} */ texts) => words.every((word) => plain(texts.join(" ")).includes(word));
  const found = variants.filter((it) => fits([it.name, it.title, ...it.aliases, it.family, it.summary]));
  const chosen = variants.filter(({ name }) => name === list.value);
  // The game in the preview stays in the list while nothing else is there to choose.
  const groups = found.length ? [...new Set(found.map(({ family }) => family))] : ["No game has these words"];
  list.replaceChildren(...groups.map((label) => make("optgroup", { label },
    ...(found.length ? found.filter(({ family }) => family === label) : chosen)
      .map(({ name, title, summary }) => make("option", { value: name, title: summary }, title)))));
  const exact = found.find((it) => [it.name, it.title, ...it.aliases].some((name) => plain(name) === words.join(" ")));
  const kept = words.length ? undefined : chosen[0];
  const best = kept ?? exact ?? found.find((it) => fits([it.name, it.title, ...it.aliases])) ?? found[0] ?? chosen[0];
  list.value = best?.name ?? "";
}
