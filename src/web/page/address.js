// The address holds all that is a tab's own, such as its game and its seat, so that a reload loses nothing.

/** @param {string} name */
export const recall = (name) => new URLSearchParams(location.search).get(name);

/**
 * @param {string} name
 * @param {string | null} value
 */
export function remember(name, value) {
  // Safari limits how often a page may do this.
  if (recall(name) === value) return;
  const address = new URL(location.href);
  if (value === null) address.searchParams.delete(name);
  else address.searchParams.set(name, value);
  history.replaceState(null, "", address);
}

/** The link to a game by which the page was opened, if it was. */
export const sharedLink = () => (location.hash.length > 1 ? location.href : null);

/**
 * @param {number} game
 * @param {string | null} panel
 */
export const visit = (game, panel = null) => location.assign(`?game=${game}${panel ? `&panel=${panel}` : ""}`);
