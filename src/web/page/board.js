// Turns clicks, drags and keys into one of the actions that the server offers. It knows no rule.

import { find, write } from "./dom.js";
import { isSecondPress } from "./gesture.js";
import { ARROWS, Surface, neighbour } from "./surface.js";

/** @import { Offer, View } from "./protocol.js" */
/** @import { Mark, Point } from "./surface.js" */

/**
 * @typedef {object} Handlers
 * @property {(offers: Offer[], at: Point, instead: (() => void) | null) => void} choose One or more actions fit what
 *   the player did. If the player may have meant to pick up another piece, `instead` does that.
 * @property {(from: string, to: string | null) => void} refuse No action fits.
 */

/** @param {string} spot */
const isHand = (spot) => spot.includes("@");

/** @param {Offer} offer The squares that its legs end on. */
const legs = ({ via, to }) => [...via, to];

export class Board {
  #frame = find("#board");
  #surface = new Surface(this.#frame);
  /** @type {View | null} */
  #view = null;
  /** @type {Offer[]} */
  #offers = [];
  /** @type {string | null} */
  #selected = null;
  /** @type {string[]} The squares that the selected piece has stopped on, in a move of several legs. */
  #stops = [];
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
   * @param {string[]} pictures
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
    if (hasMoved || !this.#selected || this.#underWay().length === 0) this.#stops = [];
    // With nothing to do but drop, a click on the board should be enough.
    if (offers.length > 0 && offers.every(({ from }) => from && isHand(from))) this.#selected ??= offers[0].from;
    if (this.#drag) this.#surface.carry(this.#drag.from, this.#drag.point);
    this.#paint();
  }

  /** @param {string[]} pictures A position to show for a moment, until the next {@link show}. */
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
    this.#stops = [];
    this.#paint();
    return held !== null;
  }

  /** Where the selected piece is now, which is its last stop if it has made any. */
  get #held() {
    return this.#stops.at(-1) ?? this.#selected;
  }

  /**
   * The selected piece's actions that begin with some stops.
   * @param {string[]} stops
   */
  #underWay(stops = this.#stops) {
    const begins = (/** @type {Offer} */ offer) => stops.every((stop, index) => legs(offer)[index] === stop);
    return this.#offers.filter((offer) => offer.from !== null && offer.from === this.#selected && begins(offer));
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
   * The selected piece's actions that end on a spot: by their next leg, their target or their second piece.
   * @param {string} spot
   */
  #endingOn(spot) {
    const [from, own, made] = [this.#selected, this.#underWay(), this.#stops.length];
    const readings = [
      own.filter(({ via, to }) => to === spot && via.length === (spot === this.#held ? made - 1 : made)),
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
    const stops = [...this.#stops, spot];
    if (this.#underWay(stops).some(({ via }) => via.length >= stops.length)) {
      this.#stops = stops;
      this.#paint();
      return true;
    }
    // A move that ends where it began has to be entered leg by leg, since a second click puts the piece down.
    const offers = this.#endingOn(spot).filter(({ via }) => spot !== this.#held || via.length <= this.#stops.length);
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
    if (this.#selected) this.#surface.carry(this.#selected, null);
    [this.#selected, this.#stops] = [spot, []];
    this.#paint();
  }

  /** @param {string} spot A spot that was clicked, other than the selected one. */
  #pick(spot) {
    if (this.#attempt(spot, this.#stops.length === 0)) return;
    if (this.#stops.length > 0) return void this.cancel();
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
    const wasSelected = spot === this.#held;
    if (!wasSelected) this.#pick(spot);
    if (!this.#selected || spot !== this.#held) return;
    this.#drag = { from: this.#selected, point: null, wasSelected };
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
    if (spot && spot === this.#held) {
      if (wasSelected && !isHand(spot) && !this.#attempt(spot)) this.cancel();
      else this.#paint();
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
    else if (spot !== this.#held) this.#pick(spot);
    else if (!this.#attempt(spot)) this.cancel();
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {Point} direction */
  #moveCursor(direction) {
    const { spots } = this.#surface;
    const from = spots.get(this.#cursor ?? "") ?? spots.get(this.#offers[0]?.from ?? "") ?? spots.get("a1");
    if (!from) return;
    const spot = neighbour(this.#surface.spots, from, direction);
    this.#cursor = this.#pointed = spot.name;
    write(find("#cursor"), spot.title);
    this.#paint();
  }

  #paint() {
    /** @type {Map<string, Mark>} */
    const targets = new Map();
    const [own, stop] = [this.#underWay(), this.#surface.spots.get(this.#stops.at(-1) ?? "")];
    for (const offer of own) {
      // An action that has no leg left ends where the piece has stopped.
      const next = legs(offer)[this.#stops.length] ?? offer.to;
      if (offer.partner && !targets.has(offer.partner)) targets.set(offer.partner, "partner");
      if (next && (stop || next !== offer.from)) targets.set(next, "target");
    }
    if (stop && this.#selected && !this.#drag?.point) this.#surface.carry(this.#selected, stop);
    // A ring on a target shows that its piece is taken. Victims elsewhere are crossed out.
    const aimed = own.filter((offer) => legs(offer).slice(this.#stops.length).includes(this.#pointed));
    const victims = (aimed.length > 0 ? aimed : own).flatMap(({ victims }) => victims.filter((it) => !targets.has(it)));
    /** @type {[string | null | undefined, Mark][]} */
    const others = [
      ...[...new Set(victims)].map((spot) => /** @type {[string, Mark]} */ ([spot, "victim"])),
      [this.#hint?.from, "hint"],
      [this.#hint?.to, "hint"],
      ...[this.#selected, ...this.#stops].map((spot) => /** @type {[string, Mark]} */ ([spot, "selected"])),
      [document.activeElement === this.#frame ? this.#cursor : null, "cursor"],
    ];
    this.#surface.mark([...targets, ...others.map(([spot, mark]) => /** @type {[string, Mark]} */ ([spot ?? "", mark]))]);
  }
}
