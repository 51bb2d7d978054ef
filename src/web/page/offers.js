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
/** A longer list is shown so many at a time. */
const PAGE = 200;
/** The pixels between the middle of a square and the chooser. */
const GAP = 24;

/**
 * Whether an action is entered by pointing at its target. Any other gets a button, since a second click on a piece
 * only puts it down.
 * @param {Offer} offer
 */
export const isAimed = ({ from, to, via }) => to !== null && (to !== from || via.length > 0);

export class Offers {
  #chooser = find("#chooser");
  #filter = find("#filter", HTMLInputElement);
  /** @type {Offer[]} */
  #listed = [];
  /** @type {Offer[]} */
  #choosing = [];
  /** @type {Element | null} */
  #opener = null;
  /** @type {DOMRect | null} The button that was just pressed, until the pointer leaves its place. */
  #pressed = null;
  /** @type {Sheet | null} */
  #sheet = null;
  #handlers;

  /** @param {Handlers} handlers */
  constructor(handlers) {
    this.#handlers = handlers;
    this.#filter.oninput = () => {
      this.#handlers.preview(null);
      this.#list();
    };
    addEventListener("pointermove", ({ x, y }) => {
      const box = this.#pressed;
      if (box && (x < box.left || x > box.right || y < box.top || y > box.bottom)) this.#pressed = null;
    }, { capture: true });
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

  /**
   * @param {Offer[]} offers The actions that this tab may take.
   * @param {Sheet} sheet
   */
  show(offers, sheet) {
    this.#sheet = sheet;
    if (this.#choosing.length > 0) {
      const ids = new Set(offers.map(({ id }) => id));
      if (!this.#choosing.every(({ id }) => ids.has(id))) this.close();
    }
    const listed = offers.filter((offer) => !isAimed(offer));
    if (JSON.stringify(listed) === JSON.stringify(this.#listed)) return;
    this.#listed = listed;
    Object.assign(this.#filter, { value: "", hidden: listed.length <= FEW, placeholder: `Filter ${listed.length} choices` });
    find("#offers").hidden = listed.length === 0;
    this.#list();
  }

  #list(count = PAGE) {
    const text = (/** @type {Offer} */ { from, label }) => (from ? `${from}: ${label}` : capital(label));
    const wanted = this.#filter.value.trim().toLowerCase();
    const found = this.#listed.filter((offer) => text(offer).toLowerCase().includes(wanted));
    const list = find("#offers > div");
    const isLong = this.#listed.length > FEW || this.#listed.some(({ label }) => label.length > SHORT_LABEL);
    list.className = isLong ? "long" : "";
    const icon = (/** @type {Offer} */ offer) => (offer.from ? this.#icon(offer) : "");
    list.replaceChildren(...found.slice(0, count).map((offer) => this.#control(offer, icon(offer), text(offer))));
    if (found.length > count) list.append(make("button", { onclick: () => this.#list(count + PAGE) }, `${found.length - count} more…`));
  }

  /** @param {Offer} offer */
  #piece({ piece }) {
    return this.#sheet?.pieces.find(({ kind }) => kind === piece);
  }

  /** @param {Offer} offer */
  #icon(offer) {
    const markup = this.#piece(offer)?.icons[offer.side];
    return markup ? picture(markup) : "";
  }

  /**
   * @param {Offer} offer
   * @param {(Node | string)[]} content
   */
  #control(offer, ...content) {
    const { play, preview } = this.#handlers;
    const control = make("button", { value: offer.id, title: offer.id }, ...content);
    control.onclick = deliberate(() => {
      // The next position's button may appear in this place, and must not hide what the click has done.
      this.#pressed = control.getBoundingClientRect();
      this.close();
      preview(null);
      play(offer);
    });
    control.onpointermove = () => this.#pressed || preview(offer);
    control.onfocus = () => control.matches(":focus-visible") && preview(offer);
    for (const event of ["pointerleave", "blur"]) control.addEventListener(event, () => preview(null));
    return control;
  }

  /**
   * Asks which of several actions is meant, or whether one is meant at all.
   * @param {Offer[]} offers
   * @param {Point} at
   * @param {(() => void) | null} instead Picks up the piece that was clicked.
   */
  choose(offers, at, instead) {
    const differs = (/** @type {"piece" | "to" | "via"} */ part) => offers.some((offer) => `${offer[part]}` !== `${offers[0][part]}`);
    const name = (/** @type {Offer} */ offer) => this.#piece(offer)?.diagrams[0].name ?? "";
    const isNamed = (/** @type {Offer} */ offer) => offer.label.startsWith(name(offer));
    const mayPromote = differs("piece") && offers.some(isNamed);
    const items = offers.map((offer) => {
      let label = mayPromote && !isNamed(offer) ? `${offer.label} as ${name(offer)}` : offer.label;
      if (offer.to && differs("to")) label += ` to ${offer.to}`;
      if (offer.via.length > 0 && differs("via")) label += ` by ${offer.via.join(", ")}`;
      return this.#control(offer, this.#icon(offer), capital(label));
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
    // Of several actions, none is shown before it is pointed at.
    this.#handlers.preview(offers.length === 1 ? offers[0] : null);
  }

  close() {
    if (this.#chooser.hidden) return;
    [this.#choosing, this.#chooser.hidden] = [[], true];
    this.#handlers.preview(null);
    if (this.#opener instanceof HTMLElement) this.#opener.focus();
  }
}
