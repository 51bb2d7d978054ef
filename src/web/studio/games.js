// The games that the browser keeps. Game N is the key `game:N`, in the form in which the server writes it to disk.

import { draftKey } from "../page/draft.js";
import { keep, keysAfter, load } from "../page/storage.js";

/** @import { Listed } from "../page/protocol.js" */

const ids = () => keysAfter("game:").map(Number).sort((one, other) => other - one);

/** @param {number} id */
export const read = (id) => load(`game:${id}`);

/** @param {number} id */
export const isClosed = (id) => load(`closed:${id}`) !== null;

/** @type {(id: number, closed: boolean) => void} */
export const setClosed = (id, closed) => keep(`closed:${id}`, closed ? "" : null);

/** The game in progress that was changed last. */
export const latest = () => list().filter(({ closed }) => !closed).sort((one, other) => Number(other.changed) - Number(one.changed))[0]?.id;

/**
 * @param {number} id
 * @param {string} kept
 */
export function write(id, kept) {
  keep(`game:${id}`, kept);
  keep(`changed:${id}`, `${Date.now() / 1000}`);
}

/** @param {string} kept Gets a number that no game has had, so it replaces none. */
export function add(kept) {
  const id = Math.max(Number(load("last")), ...ids()) + 1;
  keep("last", `${id}`);
  write(id, kept);
  return id;
}

/** @param {number} id */
export function discard(id) {
  for (const part of ["game", "changed", "closed", "test", "snapshot"]) keep(`${part}:${id}`, null);
  keep(draftKey("", `${id}`), null);
}

/** @param {number} id Whether it is a built-in game in which nothing was done. */
export function isEmpty(id) {
  const { summary, session } = parse(id);
  return summary.is_empty && !session?.source && load(draftKey("", `${id}`)) === null && load(`test:${id}`) === null;
}

/** @returns {Listed[]} */
export function list() {
  return ids().map((id) => ({ id, ...parse(id).summary, changed: Number(load(`changed:${id}`)), closed: isClosed(id) }));
}

/**
 * @param {number} id
 * @returns {{summary: {title: string, details: string[], is_empty: boolean}, session?: {source: string | null}}}
 */
function parse(id) {
  try {
    const kept = JSON.parse(read(id) ?? "");
    if (Array.isArray(kept.summary.details)) return kept;
  } catch {
    // Opening it says what is wrong.
  }
  return { summary: { title: "Cannot be read", details: [], is_empty: false } };
}
