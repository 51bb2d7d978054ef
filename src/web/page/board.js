// Turns clicks, drags and keys into one of the actions that the server offers. It knows no rule.

import { find, write } from "./dom.js";
import { isSecondPress } from "./gesture.js";
import { isAimed } from "./offers.js";
import { ARROWS, Surface, neighbour } from "./surface.js";

/** @import { Offer, View } from "./protocol.js" */
/** @import { Mark, Point } from "./surface.js" */

/**
 * @typedef {object} Handlers
 * @property {(offer: Offer) => void} play One action fits what the player did, and is surely meant.
 * @property {(offers: Offer[], at: Point, instead: (() => void) | null) => void} choose Several fit, or one that may not
 *   be meant. If the player may have meant to pick up another piece, `instead` does that.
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
  /** @type {string | null} The piece that the player has picked up. */
  #picked = null;
  /** @type {string | null} The piece that is in hand without that, since nothing else can be done. */
  #given = null;
  /** Whether the player has to put something on a square. A wrong click then lets go of nothing. */
  #isPlacing = false;
  /** @type {string[]} The squares that the selected piece has stopped on, in a move of several legs. */
  #stops = [];
  /** @type {string | null} */
  #cursor = null;
  /** @type {Offer | null} */
  #hint = null;
  /** @type {{from: string, point: Point | null, wasSelected: boolean, hasLeft: boolean} | null} */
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
    if (this.#picked && isStale(this.#picked)) this.#picked = null;
    this.#findPlacement(view, offers.filter(isAimed));
    if (this.#drag?.from !== this.#selected) this.#drag = null;
    if (hasMoved || !this.#selected || this.#underWay().length === 0) this.#stops = [];
    if (this.#drag) this.#surface.carry(this.#drag.from, this.#drag.point);
    this.#paint();
  }

  /**
   * With nothing to do but drop, or shoot an arrow after a move, a click on the target should be enough.
   * @param {View} view
   * @param {Offer[]} aimed
   */
  #findPlacement({ isMainPhase }, aimed) {
    const starts = [...new Set(aimed.map(({ from }) => from))];
    const isOffBoard = starts.every((start) => start === null || isHand(start));
    this.#isPlacing = starts.length > 0 && (isOffBoard || (starts.length === 1 && !isMainPhase));
    this.#given = this.#isPlacing && !starts.includes(null) ? starts[0] : null;
    if (this.#isPlacing && this.#picked && !this.#canAct(this.#picked)) this.#picked = null;
  }

  /**
   * Shows a position for a moment, until the next {@link show}.
   * @param {string[]} pictures
   * @param {string[]} victims The squares of the pieces that it has lost.
   */
  glimpse(pictures, victims) {
    this.#frame.classList.add("preview");
    this.#surface.show(pictures);
    this.#surface.mark(victims.map((spot) => [spot, "victim"]));
  }

  /** @param {Offer | null} offer */
  suggest(offer) {
    this.#hint = offer;
    this.#paint();
  }

  /** Puts down the piece that was picked up. Says whether there was one. */
  cancel() {
    const hadPicked = this.#picked !== null;
    this.#drag = null;
    this.#select(null);
    return hadPicked;
  }

  get #selected() {
    return this.#picked ?? this.#given;
  }

  /** Where the selected piece is now, which is its last stop if it has made any. */
  get #held() {
    return this.#stops.at(-1) ?? this.#selected;
  }

  /**
   * The selected piece's actions that begin with some stops. With none selected, those that need no piece.
   * @param {string[]} stops
   */
  #underWay(stops = this.#stops) {
    const begins = (/** @type {Offer} */ offer) => stops.every((stop, index) => legs(offer)[index] === stop);
    // Picking up a piece on the board does not narrow a placement.
    const selected = this.#given && !isHand(this.#picked ?? "") ? this.#given : this.#selected;
    const isOwn = (/** @type {Offer} */ { from, to, sources }) =>
      selected ? from === selected || sources.includes(selected) : to !== null && (from === null || sources.length > 0);
    return this.#offers.filter((offer) => isOwn(offer) && begins(offer));
  }

  /** @param {string} spot */
  #canAct(spot) {
    return this.#offers.some(({ from, sources }) => from === spot || sources.includes(spot));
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
    const [own, made] = [this.#underWay(), this.#stops.length];
    const readings = [
      own.filter(({ via, to }) => to === spot && via.length === (spot === this.#held ? made - 1 : made)),
      own.filter(({ to, partner }) => (to ?? partner) === spot),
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
    const offers = this.#endingOn(spot);
    if (offers.length === 0) return false;
    const [{ from, to }] = offers;
    const landsOnOwn = offers.some(({ to, side }) => to === spot && side === this.#owner(spot));
    const couldPick = mayBePicking && (from ? landsOnOwn && !this.#isPlacing : this.#canAct(spot));
    // Where a wall may be built in place of a move, a stray click must not build it.
    const mayBeStray = from === null && !this.#isPlacing;
    if (offers.length > 1 || !to || couldPick || mayBeStray) {
      this.#ask(offers, spot, couldPick);
    } else {
      this.#letGo();
      this.#handlers.play(offers[0]);
    }
    return true;
  }

  /**
   * @param {Offer[]} offers
   * @param {string} spot
   * @param {boolean} couldPick Whether picking up the piece on that spot is a choice too.
   */
  #ask(offers, spot, couldPick) {
    const at = this.#surface.spots.get(spot);
    this.#letGo();
    if (at) this.#handlers.choose(offers, this.#surface.onScreen(at), couldPick ? () => this.#select(spot) : null);
  }

  #letGo() {
    this.cancel();
    this.#hasActed = true;
  }

  /** @param {string} spot */
  #refuse(spot) {
    const from = this.#selected;
    this.#miss();
    if (isHand(spot)) this.#handlers.refuse(spot, null);
    else if (from) this.#handlers.refuse(from, spot);
    else if (this.#isPlacing) this.#handlers.refuse(spot, null);
  }

  /** After a gesture that fits nothing, the kind that was chosen for a placement stays in hand. */
  #miss() {
    this.#select(this.#isPlacing && isHand(this.#picked ?? "") ? this.#picked : null);
  }

  /** @param {string | null} spot */
  #select(spot) {
    if (this.#selected) this.#surface.carry(this.#selected, null);
    [this.#picked, this.#stops] = [spot, []];
    this.#paint();
  }

  /** @param {string} spot A spot that was clicked, other than the selected one. */
  #pick(spot) {
    if (this.#attempt(spot, this.#stops.length === 0)) return;
    if (this.#stops.length > 0) return void this.cancel();
    const [side, heldSide] = [this.#owner(spot), this.#owner(this.#selected)];
    // A piece that cannot act can be picked up too, so that the player can learn why it may not move.
    const isIdle = side && !isHand(spot) && !this.#isPlacing && (!heldSide || side === heldSide);
    if (!this.#canAct(spot) && !isIdle) return this.#refuse(spot);
    this.#select(spot);
    const own = this.#underWay();
    if (own.length > 1 && own.every(({ to, via }) => to === spot && via.length === 0)) this.#ask(own, spot, false);
  }

  /** A second click on the piece in hand puts it down, unless it ends a move of several legs there. */
  #clickHeld() {
    const stop = this.#stops.at(-1);
    if (!stop || !this.#attempt(stop)) this.cancel();
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const spot = this.#surface.spotAt(this.#surface.pointOf(event));
    // After an action, one click may be enough for the next.
    const couldAct = spot !== this.#held && (this.#selected || this.#underWay().length > 0);
    if (this.#hasActed && couldAct && isSecondPress()) return;
    this.#hasActed = false;
    if (event.button !== 0) return void this.cancel();
    if (!spot) return this.#miss();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    const wasSelected = spot === this.#held;
    if (!wasSelected) this.#pick(spot);
    if (!this.#selected || spot !== this.#held || this.#hasActed) return;
    this.#drag = { from: this.#selected, point: null, wasSelected, hasLeft: false };
    this.#frame.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const point = this.#surface.pointOf(event);
    const spot = this.#surface.spotAt(point);
    if (spot !== this.#pointed) {
      this.#pointed = spot;
      if (this.#selected || this.#isPlacing) this.#paint();
    }
    if (!this.#drag) return;
    this.#drag.point = point;
    this.#drag.hasLeft ||= spot !== this.#held;
    this.#surface.carry(this.#drag.from, point);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (!this.#drag) return;
    const { from, wasSelected, hasLeft } = this.#drag;
    const spot = this.#surface.spotAt(this.#surface.pointOf(event));
    this.#drag = null;
    this.#surface.carry(from, null);
    if (spot && spot === this.#held) {
      if (wasSelected && !hasLeft && !isHand(spot)) this.#clickHeld();
      else this.#paint();
    } else if (!spot || isHand(spot)) {
      this.#miss();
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
    else this.#clickHeld();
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
    if (this.#frame.classList.contains("preview")) return;
    /** @type {Map<string, Mark>} */
    const targets = new Map();
    const [own, stop] = [this.#underWay(), this.#surface.spots.get(this.#stops.at(-1) ?? "")];
    for (const offer of own) {
      // An action that has no leg left ends where the piece has stopped.
      const next = legs(offer)[this.#stops.length] ?? offer.to;
      if (offer.partner && !targets.has(offer.partner)) targets.set(offer.partner, "partner");
      // With no piece in hand, only the squares of a placement are marked.
      const isMarked = this.#selected ? stop || next !== offer.from : this.#isPlacing;
      if (next && isMarked) targets.set(next, "target");
    }
    if (stop && this.#selected && !this.#drag?.point) this.#surface.carry(this.#selected, stop);
    // A ring on a target shows that its piece is taken. Victims elsewhere are crossed out.
    const aimed = own.filter((offer) => legs(offer).slice(this.#stops.length).includes(this.#pointed));
    const victims = aimed.length > 0
      ? aimed.flatMap(({ victims }) => victims.filter((it) => it !== this.#pointed))
      : own.flatMap(({ victims }) => victims.filter((it) => !targets.has(it)));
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
