// The box under the status, which says what the player may do next that is no action: answer, sit down, or send a link.

import { button, capital, complain, find, make } from "./dom.js";
import { deliberate } from "./gesture.js";

/** @import { Tab } from "./tab.js" */

/** @typedef {[text: string, buttons: Record<string, () => unknown>]} Advice */

const LEVEL = 2;

/**
 * @param {Tab} tab
 * @returns {Advice | null}
 */
function advice(tab) {
  const { sheet, view, guest, players: { seats, own, proposal, isAsked } } = tab.shared;
  const name = (/** @type {string} */ side) => capital(sheet.sides.find((named) => named.side === side)?.name ?? side);
  const hasFriend = seats.some(({ seat }) => seat === "friend");
  const send = { "Send the link": () => button("share").click() };
  const takeOn = { "Play the engine": () => tab.run(`/play computer ${LEVEL}`) };
  if (proposal && isAsked) return [`${proposal}.`, { Accept: () => tab.run("/accept"), Decline: () => tab.run("/decline") }];
  if (proposal) return [`${proposal}.`, { ...(hasFriend && send), Withdraw: () => tab.run("/decline") }];
  if (guest !== undefined || !view) return null;
  const free = seats.filter(({ seat }) => seat === "tab");
  if (own.length === 0 && free.length > 0) {
    return ["Which side does this tab play?", Object.fromEntries(free.map(({ side }) => [`Play ${name(side)}`, () => tab.sit(side)]))];
  }
  if (hasFriend && own.length > 0) {
    if (!view.turn) return ["The game is over.", send];
    if (seats.some(({ side, seat }) => side === view.turn && seat === "friend")) return [`You play ${name(own[0])}. It is your friend's turn.`, { ...send, ...takeOn }];
    return [`You play ${name(own[0])}. Move, and send the link back.`, takeOn];
  }
  return view.ply === 0 && view.turn && own.length === seats.length ? ["You play every side.", takeOn] : null;
}

let shown = "";

/** @param {Tab} tab */
export function showWelcome(tab) {
  const [text, buttons] = advice(tab) ?? ["", {}];
  const wanted = `${text} ${Object.keys(buttons)}`;
  if (wanted === shown) return;
  shown = wanted;
  const controls = Object.entries(buttons).map(([label, task], index) => {
    const onclick = deliberate(() => Promise.resolve(task()).catch(complain));
    return make("button", { className: index === 0 ? "primary" : "", onclick }, label);
  });
  find("#welcome").hidden = !text;
  find("#welcome").replaceChildren(make("p", {}, text), ...controls);
}
