// The address holds all that is a tab's own, such as its game and its seat, so that a reload loses nothing.

/** @param {string} name */
export const recall = (name) => new URLSearchParams(location.search).get(name);

/**
 * @param {string} name
 * @param {string | null} value
 */
export function remember(name, value) {
  const address = new URL(location.href);
  if (value === null) address.searchParams.delete(name);
  else address.searchParams.set(name, value);
  history.replaceState(null, "", address);
}

/** @param {number} game */
export const visit = (game) => location.assign(`?game=${game}`);
