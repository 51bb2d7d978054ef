// The controls for actions that two squares do not settle: a chooser, and a list beside the board.

import { capital, find, make, picture } from "./dom.js";
import { deliberate, isSecondPress } from "./gesture.js";

/** @import { Offer, Sheet } from "./protocol.js" */
/** @import { Point } from "./surface.js" */

/**
 * @typedef {object} Handlers
 * @property {(offer: Offer) => void} play
 * @property {(offer: Offer | null) => void} preview
 */

/** A longer list gets a filter. */
const FEW = 8;
const SHORT_LABEL = 16;
const MOST_SHOWN = 200;
/** The pixels between the middle of a square and the chooser. */
const GAP = 24;

export class Offers {
  #chooser = find("#chooser");
  #filter = find("#filter", HTMLInputElement);
  /** @type {Offer[]} */
  #listed = [];
  /** @type {Offer[]} */
  #choosing = [];
  /** @type {Element | null} */
  #opener = null;
  #handlers;

  /** @param {Handlers} handlers */
  constructor(handlers) {
    this.#handlers = handlers;
    this.#filter.oninput = () => this.#list();
    addEventListener("pointerdown", (event) => {
      if (this.#chooser.hidden || this.#chooser.contains(/** @type {Node} */ (event.target))) return;
      // The rest of the double click that opened the chooser neither closes it nor reaches the board.
      if (isSecondPress()) event.stopPropagation();
      else this.close();
    }, { capture: true });
    this.#chooser.onkeydown = (event) => {
      const item = document.activeElement;
      if (event.key === "ArrowDown") /** @type {HTMLElement | null} */ (item?.nextElementSibling)?.focus();
      else if (event.key === "ArrowUp") /** @type {HTMLElement | null} */ (item?.previousElementSibling)?.focus();
      else if (event.key === "Escape") this.close();
      else return;
      event.preventDefault();
      event.stopPropagation();
    };
  }

  /** @param {Offer[]} offers The actions that this tab may take. */
  show(offers) {
    if (this.#choosing.length > 0) {
      const ids = new Set(offers.map(({ id }) => id));
      if (!this.#choosing.every(({ id }) => ids.has(id))) this.close();
    }
    const listed = offers.filter(({ to }) => !to);
    if (JSON.stringify(listed) === JSON.stringify(this.#listed)) return;
    this.#listed = listed;
    Object.assign(this.#filter, { value: "", hidden: listed.length <= FEW, placeholder: `Filter ${listed.length} choices` });
    find("#offers").hidden = listed.length === 0;
    this.#list();
  }

  #list() {
    const text = (/** @type {Offer} */ { from, label }) => (from ? `${from}: ${label}` : capital(label));
    const wanted = this.#filter.value.trim().toLowerCase();
    const found = this.#listed.filter((offer) => text(offer).toLowerCase().includes(wanted));
    const list = find("#offers > div");
    const isLong = this.#listed.length > FEW || this.#listed.some(({ label }) => label.length > SHORT_LABEL);
    list.className = isLong ? "long" : "";
    list.replaceChildren(...found.slice(0, MOST_SHOWN).map((offer) => this.#control(offer, text(offer))));
    if (found.length > MOST_SHOWN) list.append(make("p", {}, `and ${found.length - MOST_SHOWN} more`));
  }

  /**
   * @param {Offer} offer
   * @param {(Node | string)[]} content
   */
  #control(offer, ...content) {
    const onclick = deliberate(() => {
      this.close();
      this.#handlers.play(offer);
    });
    const [show, hide] = [offer, null].map((shown) => () => this.#handlers.preview(shown));
    const previews = { onpointerenter: show, onfocus: show, onpointerleave: hide, onblur: hide };
    return make("button", { value: offer.id, title: offer.id, onclick, ...previews }, ...content);
  }

  /**
   * Asks which of several actions is meant, or whether one is meant at all.
   * @param {Offer[]} offers
   * @param {Point} at
   * @param {Sheet} sheet
   * @param {(() => void) | null} instead Picks up the piece that was clicked.
   */
  choose(offers, at, sheet, instead) {
    const differs = (/** @type {"piece" | "to" | "via"} */ part) => offers.some((offer) => `${offer[part]}` !== `${offers[0][part]}`);
    const items = offers.map((offer) => {
      const piece = sheet.pieces.find(({ kind }) => differs("piece") && kind === offer.piece);
      const name = piece?.diagrams[0].name ?? "";
      let label = offer.label.startsWith(name) ? offer.label : `${offer.label} as ${name}`;
      if (offer.to && differs("to")) label += ` to ${offer.to}`;
      if (offer.via.length > 0 && differs("via")) label += ` by ${offer.via.join(", ")}`;
      return this.#control(offer, piece ? picture(piece.icons[offer.side]) : "", capital(label));
    });
    if (instead) {
      const onclick = deliberate(() => {
        this.close();
        instead();
      });
      items.push(make("button", { onclick }, `Pick up ${offers[0].to} instead`));
    }
    [this.#choosing, this.#opener] = [offers, document.activeElement];
    this.#chooser.replaceChildren(...items.map((item) => Object.assign(item, { role: "menuitem" })));
    this.#chooser.hidden = false;
    const { width, height } = this.#chooser.getBoundingClientRect();
    const place = (/** @type {number} */ point, /** @type {number} */ size, /** @type {number} */ room) =>
      `${Math.max(8, point + GAP + size < room ? point + GAP : point - GAP - size)}px`;
    this.#chooser.style.left = place(at.x, width, innerWidth);
    this.#chooser.style.top = place(at.y, height, innerHeight);
    items[0].focus({ preventScroll: true });
    // A piece that is promoted is not shown before it is chosen.
    if (differs("piece")) this.#handlers.preview(null);
  }

  close() {
    if (this.#chooser.hidden) return;
    [this.#choosing, this.#chooser.hidden] = [[], true];
    this.#handlers.preview(null);
    if (this.#opener instanceof HTMLElement) this.#opener.focus();
  }
}
