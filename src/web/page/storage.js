// What the browser keeps for the page: drafts, tests and, in the studio, the games.

/** Sites may share a host, and so may saved pages, so each has keys of its own. */
const PLACE = document.querySelector("meta[name=heterodox-link]")?.getAttribute("content")?.slice(-24) ??
  location.pathname.replace(/index\.html$/, "");
const PREFIX = `heterodox:${PLACE}:`;

/** @type {Storage | null} It is missing where the user has blocked it. */
const lasting = (() => {
  try {
    return localStorage;
  } catch {
    return null;
  }
})();

export const isLasting = lasting !== null;

/** @returns {Record<string, string>} Without storage, the tab's name at least outlasts a reload. */
const entries = () => lasting ?? JSON.parse(window.name.startsWith("{") ? window.name : "{}");

/** @param {string} key */
export const load = (key) => /** @type {string | undefined} */ (entries()[PREFIX + key]) ?? null;

/**
 * @param {string} key
 * @param {string | null} text
 */
export function keep(key, text) {
  try {
    if (!lasting) window.name = JSON.stringify({ ...entries(), [PREFIX + key]: text ?? undefined });
    else if (text === null) lasting.removeItem(PREFIX + key);
    else lasting.setItem(PREFIX + key, text);
  } catch {
    throw new Error("The browser has no room left to keep this. Download your work, or delete closed games under “New game”.");
  }
}

/** @param {string} start Gives what follows it in each key that begins so. */
export const keysAfter = (start) =>
  Object.keys(entries()).filter((key) => key.startsWith(PREFIX + start)).map((key) => key.slice((PREFIX + start).length));

/** @param {(key: string) => void} listener Called when another tab changes a key. */
export function onKept(listener) {
  addEventListener("storage", ({ key }) => void (key?.startsWith(PREFIX) && listener(key.slice(PREFIX.length))));
}
