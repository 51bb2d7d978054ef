// What the browser keeps for the page: drafts, tests and, in the studio, the games.

/** Sites may share a host, and so may saved pages, so each has keys of its own. */
const PLACE = document.querySelector("meta[name=heterodox-link]")?.getAttribute("content")?.slice(-24) ??
  location.pathname.replace(/index\.html$/, "");
const PREFIX = `heterodox:${PLACE}:`;
export const NO_ROOM = "The browser has no room left. Download your work, or delete closed games under “New game”.";
/** Far longer than other tabs take to see what one has stored. */
const CLAIM_MS = 3000;

/** @type {Storage | null} It is missing where the user has blocked it. */
const lasting = (() => {
  try {
    return localStorage;
  } catch {
    return null;
  }
})();

/** @type {Map<string, string>} What there was no room for. It lasts as long as the page. */
const overflow = new Map();
/** @type {boolean | null} Whether the browser has promised not to delete anything by itself, once it has been asked. */
let isPersistent = null;
const changes = new EventTarget();
/** @type {Set<string>} The locks that this tab holds. */
const claims = new Set();

/** @returns {Record<string, string>} Without storage, the tab's name at least outlasts a reload. */
const entries = () => lasting ?? JSON.parse(window.name.startsWith("{") ? window.name : "{}");

/** @param {string} key */
export const load = (key) => overflow.get(key) ?? /** @type {string | undefined} */ (entries()[PREFIX + key]) ?? null;

/**
 * @param {string} key
 * @param {string | null} text
 */
function store(key, text) {
  try {
    if (!lasting) window.name = JSON.stringify({ ...entries(), [PREFIX + key]: text ?? undefined });
    else if (text === null) lasting.removeItem(PREFIX + key);
    else lasting.setItem(PREFIX + key, text);
    overflow.delete(key);
  } catch {
    // What the engine has learnt can be learnt again, so it makes room for all else.
    const spare = keysFrom("learnt:").find((other) => other !== key);
    if (spare === undefined || text === null) return void overflow.set(key, text ?? "");
    store(spare, null);
    store(key, text);
  }
}

/**
 * Tells whether there was room.
 * @param {string} key
 * @param {string | null} text
 */
export function keep(key, text) {
  const wasFull = overflow.size > 0;
  store(key, text);
  for (const [other, waiting] of [...overflow]) if (other !== key) store(other, waiting);
  if (wasFull !== overflow.size > 0) changes.dispatchEvent(new Event("change"));
  return !overflow.has(key);
}

/**
 * Waits until no other tab can replace this text, or until one has. A tab sees another's write only after a delay, in
 * which both would find the text unchanged, and one write would be lost. So the first holds a lock on it for a while.
 * @param {string} key
 * @param {string | null} text
 */
export async function claim(key, text) {
  const name = `${PREFIX}${key}:${text}`;
  if (claims.has(name) || load(key) !== text) return;
  const over = new AbortController();
  const { signal } = over;
  addEventListener("storage", () => void (load(key) !== text && over.abort()), { signal });
  await new Promise((granted) => {
    const hold = async () => {
      granted(claims.add(name));
      await new Promise((released) => setTimeout(released, CLAIM_MS));
      claims.delete(name);
    };
    // A page that came by plain HTTP has no locks.
    Promise.resolve(navigator.locks?.request(name, { signal }, hold)).then(granted, granted);
  });
  over.abort();
}

/** Asks the browser not to delete anything by itself, as Safari does after a week without a visit. */
export async function askToPersist() {
  if (isPersistent !== null) return;
  isPersistent = false;
  isPersistent = (await navigator.storage?.persist?.().catch(() => false)) ?? false;
  changes.dispatchEvent(new Event("change"));
}

/** Why the work of this tab will not outlast it, if it will not. */
export const unkeptCause = () => (!lasting ? "This browser lets the page store nothing." : overflow.size > 0 ? NO_ROOM : null);

/** How safe the work is, in a sentence. */
export function keepingStatus() {
  if (unkeptCause()) return "Not kept once this tab is closed. Download a copy.";
  return isPersistent === false ? "Kept in this browser, which may delete it after a while. Download a copy." : "Kept in this browser.";
}

/** @param {() => void} listener Called when {@link keepingStatus} may have changed. */
export const onKeepingChange = (listener) => changes.addEventListener("change", listener);

/** @param {string} start Gives the keys that begin so. */
export function keysFrom(start) {
  const stored = Object.keys(entries()).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  return [...new Set([...stored, ...overflow.keys()])].filter((key) => key.startsWith(start));
}

/** @param {() => void} listener Called when another tab changes what is kept. */
export function onKept(listener) {
  addEventListener("storage", ({ key }) => void (key?.startsWith(PREFIX) && listener()));
}

addEventListener("beforeunload", (event) => void (overflow.size > 0 && event.preventDefault()));
