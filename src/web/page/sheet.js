// A game's rules: its text, its options and how its pieces move.

import { capital, make, picture, spans } from "./dom.js";

/** @import { Block, GameOption, Passage, Sheet } from "./protocol.js" */

/**
 * @param {Sheet} sheet
 * @param {(name: string, value: string) => void} set Called when the player changes an option.
 * @returns {Node[]}
 */
export function rulesSheet({ passages, rulings, untold, options, pieces, key }, set) {
  const own = rulings.slice(0, untold).map(({ words }) => make("li", {}, ...spans(`${capital(words)}.`)));
  const text = passages.flatMap((passage, index) =>
    passage.is_inherited
      ? [make("details", {}, make("summary", {}, passage.title), ...prose(passage))]
      : [make("h2", {}, passage.title), ...prose(passage), ...(index === 0 && untold > 0 ? [make("ul", {}, ...own)] : [])]);
  const rules = rulings.map(({ name, words }) => make("li", {}, make("b", {}, `${name}: `), ...spans(`${words}.`)));
  const cards = make("div", { className: "pieces" }, ...pieces.flatMap(pieceCards));
  const sections = Object.entries({
    Text: text,
    Options: options.length > 0 ? [make("h3", {}, "Options"), ...options.map((option) => optionField(option, set))] : [],
    Pieces: [make("h3", {}, "Pieces"), make("p", { className: "quiet" }, key), cards],
    Rules: [make("h3", {}, "Rules"), make("ul", { className: "rulings" }, ...rules)],
  }).filter(([, content]) => content.length > 0);
  const links = sections.map(([title, [start]]) =>
    make("button", { type: "button", onclick: () => start.scrollIntoView() }, title));
  return [make("nav", { className: "contents" }, ...links), ...sections.flatMap(([, content]) => content)];
}

/**
 * Replaces a sheet, and keeps the keyboard on the option that it was on.
 * @param {HTMLElement} frame
 * @param {Node[]} content
 */
export function refill(frame, content) {
  const name = frame.contains(document.activeElement) && document.activeElement?.getAttribute("name");
  frame.replaceChildren(...content);
  if (name) /** @type {HTMLElement | null} */ (frame.querySelector(`[name="${CSS.escape(name)}"]`))?.focus();
}

/** @param {Passage} passage */
function prose({ blocks, by }) {
  /** @type {HTMLElement[]} */
  const elements = by ? [make("p", { className: "quiet" }, `By ${by}`)] : [];
  for (const block of blocks) {
    if (block.kind === "item") listFor(block, elements).append(make("li", { value: block.number }, ...spans(block.text)));
    else if (block.kind === "heading") elements.push(make("h3", {}, ...spans(block.text)));
    else elements.push(block.kind === "diagram" ? make("pre", {}, block.text) : make("p", {}, ...spans(block.text)));
  }
  return elements;
}

/**
 * The list that an item goes on with, which is begun if need be.
 * @param {Block & {kind: "item"}} item
 * @param {HTMLElement[]} elements
 */
function listFor({ number }, elements) {
  const tag = typeof number === "number" ? "ol" : "ul";
  if (elements.at(-1)?.localName !== tag) elements.push(make(tag));
  return elements[elements.length - 1];
}

/**
 * @param {GameOption} option
 * @param {(name: string, value: string) => void} set
 */
function optionField({ name, help, value, choices, range, default: usual }, set) {
  const listed = choices.length > 0 ? choices : typeof value === "boolean" ? [true, false] : null;
  const field = document.createElement(listed ? "select" : "input");
  if (listed) field.append(...listed.map((choice) => new Option(`${choice}`, `${choice}`)));
  else if (typeof value === "number") Object.assign(field, { type: "number", min: range?.start, max: range?.end });
  Object.assign(field, { name, value: `${value}`, spellcheck: false });
  field.onchange = () => set(name, field.value);
  const className = value === usual ? "option" : "option changed";
  return make("label", { className }, make("code", {}, name), field, make("small", {}, ...spans(capital(help))));
}

/** @param {Sheet["pieces"][number]} piece */
function pieceCards({ kind, diagrams }) {
  return diagrams.map(({ name, svg, notes }, index) => {
    const title = index === 0 ? [make("b", {}, capital(name)), " ", make("code", {}, kind)] : [capital(name)];
    const caption = make("figcaption", {}, ...title, ...notes.map((note) => make("small", {}, note)));
    return make("figure", {}, picture(svg), caption);
  });
}
