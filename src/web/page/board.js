// Turns clicks, drags and keys into one of the actions that the server offers. It knows no rule.

import { find, write } from "./dom.js";
import { isSecondPress } from "./gesture.js";
import { Surface } from "./surface.js";

/** @import { Offer, Picture, View } from "./protocol.js" */
/** @import { Mark, Point } from "./surface.js" */

/**
 * @typedef {object} Handlers
 * @property {(offers: Offer[], at: Point, instead: (() => void) | null) => void} choose One or more actions fit what
 *   the player did. If the player may have meant to pick up another piece, `instead` does that.
 * @property {(from: string, to: string | null) => void} refuse No action fits.
 */

/** @type {Record<string, Point>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** @param {string} spot */
const isHand = (spot) => spot.includes("@");

export class Board {
  #frame = find("#board");
  #surface = new Surface(this.#frame);
  /** @type {View | null} */
  #view = null;
  /** @type {Offer[]} */
  #offers = [];
  /** @type {string | null} */
  #selected = null;
  /** @type {string | null} */
  #cursor = null;
  /** @type {Offer | null} */
  #hint = null;
  /** @type {{from: string, point: Point | null, wasSelected: boolean} | null} */
  #drag = null;
  /** Where a piece was just dragged to, so that it does not slide there again. */
  #droppedOn = "";
  /** Whether the last press chose an action. */
  #hasActed = false;
  /** @type {string | null} The spot under the pointer. */
  #pointed = null;
  #handlers;

  /** @param {Handlers} handlers */
  constructor(handlers) {
    this.#handlers = handlers;
    const frame = this.#frame;
    frame.addEventListener("pointerdown", (event) => this.#press(event));
    frame.addEventListener("pointermove", (event) => this.#move(event));
    frame.addEventListener("pointerup", (event) => this.#release(event));
    frame.addEventListener("pointercancel", () => this.cancel());
    frame.addEventListener("keydown", (event) => this.#key(event));
    // A click must not take the arrow keys away from stepping through the game.
    frame.addEventListener("mousedown", (event) => event.preventDefault());
    frame.addEventListener("focus", () => this.#moveCursor({ x: 0, y: 0 }));
    frame.addEventListener("blur", () => this.#paint());
  }

  /**
   * @param {View} view
   * @param {Picture[]} pictures
   * @param {Offer[]} offers The actions that this tab may take.
   */
  show(view, pictures, offers) {
    const previous = this.#view;
    [this.#view, this.#offers] = [view, offers];
    this.#frame.classList.remove("preview");
    this.#surface.show(pictures);
    this.#surface.dimHands((spot) => !this.#canAct(spot));
    const hasMoved = view.ply !== previous?.ply;
    if (hasMoved) {
      const isNext = previous !== null && view.ply > previous.ply;
      if (isNext && view.last && view.last.to !== this.#droppedOn) this.#surface.slide(view.last);
      this.#droppedOn = "";
    }
    const isStale = (/** @type {string} */ spot) =>
      isHand(spot) ? !this.#canAct(spot) : !this.#surface.piece(spot) || (hasMoved && spot === view.last?.to);
    if (this.#selected && isStale(this.#selected)) this.#selected = this.#drag = null;
    // With nothing to do but drop, a click on the board should be enough.
    if (offers.length > 0 && offers.every(({ from }) => from && isHand(from))) this.#selected ??= offers[0].from;
    if (this.#drag) this.#surface.carry(this.#drag.from, this.#drag.point);
    this.#paint();
  }

  /** @param {Picture[]} pictures A position to show for a moment, until the next {@link show}. */
  glimpse(pictures) {
    this.#frame.classList.add("preview");
    this.#surface.show(pictures);
    this.#surface.mark([]);
  }

  /** @param {Offer | null} offer */
  suggest(offer) {
    this.#hint = offer;
    this.#paint();
  }

  /** Puts down the piece in hand. Says whether there was one. */
  cancel() {
    const held = this.#selected;
    if (held) this.#surface.carry(held, null);
    this.#selected = this.#drag = null;
    this.#paint();
    return held !== null;
  }

  /** @param {string} spot */
  #canAct(spot) {
    return this.#offers.some(({ from }) => from === spot);
  }

  /** @param {string | null} spot */
  #owner(spot) {
    return this.#surface.piece(spot ?? "")?.getAttribute("data-side");
  }

  /** @param {string | null} spot */
  #name(spot) {
    return this.#view?.twins ? spot?.replace(/\.\d+$/, "") : spot;
  }

  /**
   * The actions that lead from one spot to another: by their target, else by their second piece.
   * @param {string | null} from
   * @param {string} spot
   */
  #between(from, spot) {
    const own = this.#offers.filter((offer) => offer.from === from);
    const readings = [
      own.filter(({ to, partner }) => (to ?? partner ?? from) === spot || (spot === from && !to)),
      own.filter(({ partner }) => partner === spot),
      own.filter(({ to }) => to && this.#name(to) === this.#name(spot) && !this.#surface.piece(spot)),
    ];
    return readings.find((offers) => offers.length > 0) ?? [];
  }

  /**
   * Takes the selected piece to a spot, if any action does.
   * @param {string} spot
   * @param {boolean} mayBePicking Whether the same gesture could also pick up the piece on that spot.
   */
  #attempt(spot, mayBePicking = false) {
    const offers = this.#between(this.#selected, spot);
    const at = this.#surface.spots.get(spot);
    if (offers.length === 0 || !at) return false;
    const landsOnOwn = offers.some(({ to, side }) => to === spot && side === this.#owner(spot));
    this.cancel();
    this.#hasActed = true;
    this.#handlers.choose(offers, this.#surface.onScreen(at), mayBePicking && landsOnOwn ? () => this.#select(spot) : null);
    return true;
  }

  /** @param {string} spot */
  #refuse(spot) {
    const from = this.#selected;
    this.cancel();
    if (from && !isHand(spot)) this.#handlers.refuse(from, spot);
  }

  /** @param {string} spot */
  #select(spot) {
    this.#selected = spot;
    this.#paint();
  }

  /** @param {string} spot A spot that was clicked, other than the selected one. */
  #pick(spot) {
    if (this.#attempt(spot, true)) return;
    const own = this.#offers.filter(({ from }) => from === spot);
    if (isHand(spot) && own.length === 0) {
      this.cancel();
      return this.#handlers.refuse(spot, null);
    }
    const [side, heldSide] = [this.#owner(spot), this.#owner(this.#selected)];
    // Any piece on the board can be picked up, so that the player can learn why it may not move.
    if (!side || (heldSide && side !== heldSide && own.length === 0)) return this.#refuse(spot);
    this.#select(spot);
    if (own.length > 1 && own.every(({ to }) => to === spot)) this.#attempt(spot);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    // After a drop, the next piece may be in hand already.
    if (this.#hasActed && this.#selected && isSecondPress()) return;
    this.#hasActed = false;
    const spot = this.#surface.spotAt(this.#surface.pointOf(event));
    if (event.button !== 0 || !spot) return void this.cancel();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    const wasSelected = spot === this.#selected;
    if (!wasSelected) this.#pick(spot);
    if (spot !== this.#selected) return;
    this.#drag = { from: spot, point: null, wasSelected };
    this.#frame.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const point = this.#surface.pointOf(event);
    const spot = this.#surface.spotAt(point);
    if (spot !== this.#pointed) {
      this.#pointed = spot;
      if (this.#selected) this.#paint();
    }
    if (!this.#drag) return;
    this.#drag.point = point;
    this.#surface.carry(this.#drag.from, point);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (!this.#drag) return;
    const { from, wasSelected } = this.#drag;
    const spot = this.#surface.spotAt(this.#surface.pointOf(event));
    this.#drag = null;
    this.#surface.carry(from, null);
    if (spot === from) {
      if (wasSelected && !isHand(spot) && !this.#attempt(spot)) this.cancel();
    } else if (!spot) {
      this.cancel();
    } else if (this.#attempt(spot)) {
      this.#droppedOn = spot;
    } else {
      this.#refuse(spot);
    }
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const [direction, spot] = [ARROWS[event.key], this.#cursor];
    if (direction) this.#moveCursor(direction);
    else if (!spot || !["Enter", " "].includes(event.key)) return;
    else if (event.repeat) return;
    else if (spot !== this.#selected) this.#pick(spot);
    else if (!this.#attempt(spot)) this.cancel();
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {Point} direction */
  #moveCursor(direction) {
    const { spots } = this.#surface;
    const from = spots.get(this.#cursor ?? "") ?? spots.get(this.#offers[0]?.from ?? "") ?? spots.get("a1");
    if (!from) return;
    const spot = this.#surface.neighbour(from, direction);
    this.#cursor = this.#pointed = spot.name;
    write(find("#cursor"), spot.title);
    this.#paint();
  }

  #paint() {
    /** @type {Map<string, Mark>} */
    const targets = new Map();
    const own = this.#offers.filter(({ from }) => from !== null && from === this.#selected);
    for (const { from, to, partner } of own) {
      if (partner && !targets.has(partner)) targets.set(partner, "partner");
      if (to && to !== from) targets.set(to, "target");
    }
    // A ring on a target shows that its piece is taken. Victims elsewhere are crossed out.
    const aimed = own.filter(({ to }) => to === this.#pointed);
    const victims = (aimed.length > 0 ? aimed : own).flatMap(({ to, victims }) => victims.filter((it) => it !== to));
    /** @type {[string | null | undefined, Mark][]} */
    const others = [
      ...[...new Set(victims)].map((spot) => /** @type {[string, Mark]} */ ([spot, "victim"])),
      [this.#hint?.from, "hint"],
      [this.#hint?.to, "hint"],
      [this.#selected, "selected"],
      [document.activeElement === this.#frame ? this.#cursor : null, "cursor"],
    ];
    this.#surface.mark([...targets, ...others.map(([spot, mark]) => /** @type {[string, Mark]} */ ([spot ?? "", mark]))]);
  }
}
