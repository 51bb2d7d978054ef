// Who plays each side: this tab, another one, or the engine.

import { capital, find, make } from "./dom.js";

/** @import { Named, Shared, Side } from "./protocol.js" */

/**
 * @typedef {object} Handlers
 * @property {(seat: Side | null) => void} sit
 * @property {(side: Side) => void} invite
 * @property {string} elsewhere What to call a player who is not at this tab.
 * @property {(side: Side, level: number | null) => Promise<unknown>} engine
 */

/**
 * Puts a dot in a side's colour before an element. A side that is named after a colour gets that one.
 * @param {HTMLElement} element
 * @param {Named | undefined} named
 */
export function tint(element, named) {
  element.toggleAttribute("data-dot", named !== undefined);
  if (!named) return;
  const usual = CSS.supports("color", named.name) ? named.name : named.side;
  element.style.setProperty("--side", named.colour ? `rgb(${named.colour})` : usual);
}

/**
 * @param {Shared} shared
 * @param {Side | null} seat The one side that this tab plays, if it does not play both.
 * @param {Handlers} handlers
 */
export function showPlayers({ sheet, record, guest, canInvite, play: { engines, levels } }, seat, handlers) {
  const list = find("#players");
  if (list.childElementCount !== sheet.sides.length) list.replaceChildren(...sheet.sides.map(({ side }) => row(side, levels, handlers)));
  for (const named of sheet.sides) {
    const { side, name } = named;
    const label = find(`#players .${side} label`);
    label.textContent = capital(name);
    tint(label, named);
    find(`#players .${side} b`).textContent = record.players[side];
    const select = find(`#players .${side} select`, HTMLSelectElement);
    const value = engines[side] ? `engine:${engines[side]}` : seat && seat !== side ? "there" : "here";
    if (select.value !== value) select.value = value;
    select.disabled = Boolean(guest);
    find(`#players .${side} button`).hidden = !canInvite || value !== "there";
    select.onchange = async () => {
      const [who, level] = select.value.split(":");
      const others = sheet.sides.map((other) => other.side).filter((other) => other !== side);
      const own = others.find((other) => other === seat) ?? others.find((other) => !engines[other]) ?? others[0];
      // Another tab may still play a third side.
      const isShared = level && others.some((other) => other !== seat && !engines[other]);
      if (who === "there") handlers.sit(own);
      await handlers.engine(side, level ? Number(level) : null);
      // Until the engine has its side, a tab with no seat could be shown that side's view.
      if (who !== "there" && seat !== side && !isShared) handlers.sit(null);
    };
    const address = new URL(location.href);
    address.searchParams.set("side", side);
    const title = `Open a tab that plays ${capital(name)}`;
    Object.assign(find(`#players .${side} a`), { href: address.href, title, hidden: value !== "there" || Boolean(guest) });
  }
}

/**
 * @param {Side} side
 * @param {number} levels
 * @param {Handlers} handlers
 */
function row(side, levels, { elsewhere, invite }) {
  const options = [
    new Option("This tab", "here"),
    new Option(elsewhere, "there"),
    ...Array.from({ length: levels }, (_, index) => new Option(`Engine, level ${index + 1}`, `engine:${index + 1}`)),
  ];
  const select = make("select", { id: `${side}-player` }, ...options);
  const link = make("a", { target: "_blank" }, "Open it");
  const invitation = make("button", { onclick: () => invite(side) }, "Invite");
  return make("div", { className: side }, make("label", { htmlFor: select.id }), make("b"), link, invitation, select);
}
