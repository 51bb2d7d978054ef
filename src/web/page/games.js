// The list of the server's games, in which each can be visited, closed and opened again.

import { find, make } from "./dom.js";
import { deliberate } from "./gesture.js";

/** @import { Listed } from "./protocol.js" */
/** @import { Server } from "./server.js" */

/**
 * @param {Server} server
 * @param {Listed[]} games
 * @param {number | undefined} present The game of this tab.
 */
export function showGames(server, games, present) {
  const row = (/** @type {Listed} */ { id, summary: { title, details }, changed, closed }) => {
    const when = changed ? new Date(1000 * changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }) : "";
    const about = make("small", {}, [id === present ? "This tab" : "", ...details, when].filter(Boolean).join(" · "));
    const change = async (/** @type {"close" | "reopen" | "delete"} */ how) => {
      try {
        await server.ask(how, { game: id });
        showGames(server, await server.ask("games", {}), present);
      } catch (error) {
        about.replaceChildren(make("span", { className: "alarm", role: "alert" }, /** @type {Error} */ (error).message));
      }
    };
    const word = closed ? "Reopen" : "Close";
    const toggle = deliberate(() => change(closed ? "reopen" : "close"));
    const control = make("button", { type: "button", ariaLabel: `${word} game ${id}`, onclick: toggle }, word);
    const discard = () => confirm(`Delete game ${id} and its script for good?`) && change("delete");
    const bin = make("button", { type: "button", ariaLabel: `Delete game ${id}`, onclick: discard, hidden: !closed }, "Delete");
    return make("li", {}, make("div", {}, make("a", { href: `?game=${id}` }, `${id}. ${title}`), " ", about), bin, control);
  };
  const sections = Object.entries({
    "In progress": games.filter(({ id, closed, summary }) => !closed && (id === present || !summary.is_empty)),
    Closed: games.filter(({ closed }) => closed),
  }).filter(([, listed]) => listed.length > 0);
  find("#games").replaceChildren(...sections.flatMap(([title, listed]) =>
    [make("h3", {}, title), make("ul", {}, ...listed.map(row))]));
}
