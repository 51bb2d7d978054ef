// A message about the game is a list of the parts that have changed.

/** @import { Part, Shared } from "./protocol.js" */

/**
 * @param {Part[]} parts
 * @returns {Partial<Shared>}
 */
export const gather = (parts) => Object.fromEntries(parts.map(({ part, value }) => [part, value]));
