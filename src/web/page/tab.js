// One tab's view of a shared game: its seat, the way it faces, and the position that it looks at.

import { recall, remember } from "./address.js";
import { Board } from "./board.js";
import { button, capital, complain, find, make, say, write } from "./dom.js";
import { markHistory, showHistory } from "./history.js";
import { showNews, showProblems } from "./notices.js";
import { Offers } from "./offers.js";
import { showPlayers } from "./players.js";
import { Server } from "./server.js";
import { invite } from "./share.js";
import { refill, rulesSheet } from "./sheet.js";
import { showStatus } from "./status.js";

/** @import { Offer, Shared, Side, View } from "./protocol.js" */

export class Tab {
  /** The page is inert before the server's first message, and bare for as long as there is no `view`. */
  shared = /** @type {Shared} */ ({});
  /** @type {View | null} An earlier position that is being looked at. */
  #past = null;
  /** @type {number | null} The ply last asked for, which may not have arrived. */
  #wanted = null;
  /** @type {Offer | null} */
  #previewed = null;
  /** Goes up whenever the position shown is replaced. An answer about an earlier one is dropped. */
  #shown = 0;

  /** @type {((parts: Partial<Shared>) => void)[]} Each is called after every message. */
  watchers = [];

  server = new Server(
    () => ({ game: recall("game") ?? "", side: recall("side") ?? "", seat: recall("seat") ?? "" }),
    (parts, isFirst) => {
      this.#update(parts, isFirst);
      for (const watcher of this.watchers) watcher(parts);
    },
    (connected) => write(find("#connection"), connected ? "" : "Reconnecting…"),
  );

  board = new Board({
    choose: (offers, at, instead) => {
      if (offers.length === 1 && offers[0].to && !instead) this.#take(offers[0]);
      else this.#offers.choose(offers, at, this.shared.sheet, instead);
    },
    refuse: (from, to) => this.#explain(from, to).catch(complain),
  });

  #offers = new Offers({ play: (offer) => this.#take(offer), preview: (offer) => this.#preview(offer) });

  constructor() {
    addEventListener("resize", () => this.shared.view && this.#preview(null));
  }

  /** The one side that this tab plays, if it does not play both. */
  get seat() {
    return this.#sides.find((side) => side === (this.shared.guest ?? recall("side"))) ?? null;
  }

  get #sides() {
    return this.shared.sheet.sides.map(({ side }) => side);
  }

  /** The side at the bottom of the screen. */
  get near() {
    const natural = this.seat ?? this.#sides.find((side) => !this.shared.play.engines[side]) ?? this.#sides[0];
    const sides = this.#sides;
    return recall("flip") === null ? natural : sides[(sides.indexOf(natural) + (sides.length >> 1)) % sides.length];
  }

  /** The number of actions before the position shown. */
  get ply() {
    return this.#wanted ?? this.shared.view.ply;
  }

  /** @param {Side | null} seat */
  sit(seat) {
    remember("side", seat);
    this.server.ask("sit", { seat }).catch(complain);
    this.#showPlayers();
    this.#draw();
  }

  flip() {
    remember("flip", recall("flip") === null ? "" : null);
    this.#draw();
  }

  /**
   * @param {string} action
   * @param {number | null} revision The state of the game for which it is meant, if that matters.
   */
  async play(action, revision = null) {
    this.#checkIsPresent();
    say("");
    await this.server.ask("play", { action, revision });
  }

  /** @param {string} action An action, or nothing for the last one. */
  async why(action) {
    const text = await this.#stillAbout(this.server.ask("why", { action, ply: this.ply }));
    if (text) say(text);
  }

  async hint() {
    this.#checkIsPresent();
    say("Thinking…");
    const hint = await this.#stillAbout(this.server.ask("hint", {}));
    if (!hint) return;
    this.board.suggest(this.shared.view.offers.find(({ id }) => id === hint.id) ?? null);
    say(`Hint: ${hint.text}`);
  }

  /** Has the engine make one action. */
  async go() {
    const { revision } = this.shared.history;
    await this.play((await this.server.ask("hint", {})).id, revision);
  }

  /** @param {number} ply */
  async look(ply) {
    const wanted = (this.#wanted = ply < this.shared.view.ply ? Math.max(ply, 0) : null);
    const past = wanted === null ? null : await this.server.ask("look", { ply: wanted });
    if (wanted !== this.#wanted) return;
    this.#past = past;
    this.#forget();
    this.#draw();
  }

  /** @param {number} by Actions forward or back, not counting the passing of time. */
  step(by) {
    const stops = [0, ...this.shared.history.actions.map(({ ply }) => ply)];
    const next = stops.findLastIndex((ply) => ply <= this.ply) + by;
    return this.look(next >= stops.length - 1 ? Infinity : stops[Math.max(next, 0)]);
  }

  #checkIsPresent() {
    if (this.#past) throw new Error("This is an earlier position. “Play from here” goes back to it.");
  }

  /**
   * Gives an answer, unless another position is shown by the time that it comes.
   * @template T
   * @param {Promise<T>} answer
   */
  async #stillAbout(answer) {
    const shown = this.#shown;
    const value = await answer;
    return shown === this.#shown ? value : null;
  }

  /** Takes down all that was said about the position shown. */
  #forget() {
    this.#shown++;
    this.board.suggest(null);
    say("");
  }

  /** @param {Offer} offer */
  #take({ id }) {
    this.play(id, this.shared.history.revision).catch(complain);
  }

  /**
   * @param {string} from
   * @param {string | null} to
   */
  async #explain(from, to) {
    this.#checkIsPresent();
    const reason = await this.#stillAbout(this.server.ask("explain", { from, to }));
    if (reason) say(reason, "refusal");
  }

  /** @param {Offer | null} offer */
  async #preview(offer) {
    this.#previewed = offer;
    if (!offer) return this.#draw();
    // If it fails, playing the action will say why.
    const view = await this.server.ask("preview", { action: offer.id }).catch(() => null);
    if (view && offer === this.#previewed) this.board.glimpse((view.interim ?? view).pictures[this.near]);
  }

  /**
   * @param {Partial<Shared>} parts
   * @param {boolean} isFirst Whether this is the first message of a connection, which holds every part there is.
   */
  #update(parts, isFirst) {
    const { history: before, play: played } = this.shared;
    this.shared = /** @type {Shared} */ ({ ...(isFirst ? {} : this.shared), ...parts });
    const { game, view, history, play, notices, closed } = this.shared;
    document.body.inert = false;
    document.body.classList.toggle("bare", !view);
    document.body.classList.toggle("guest", this.shared.guest !== undefined);
    button("share").disabled = button("save").disabled = button("picture").disabled = !view;
    button("reopen").hidden = !closed;
    if (game !== undefined && isFirst) remember("game", `${game}`);
    if (parts.notices) {
      showProblems(notices);
      dispatchEvent(new Event("notices"));
    }
    if (!view) return this.#forget();

    if (parts.sheet) this.#showSheet();
    if (parts.play || parts.sheet || parts.record) this.#showPlayers();
    if (parts.record) write(find("#record"), parts.record.occasion);
    if (parts.history) showHistory(history, this.#sides, (ply) => this.look(ply).catch(complain));
    const hasChanged = isFirst || history.revision !== before?.revision;
    // An earlier position stays up while the game only goes on.
    const hasGrown = !isFirst && history.actions.length > before?.actions.length;
    if (parts.sheet || (hasChanged && !hasGrown) || this.ply >= view.ply) this.#past = this.#wanted = null;
    if (hasChanged) this.#previewed = null;
    // The same news after another edit is news again.
    if (hasChanged || parts.notices) showNews(notices);
    const hasGoneOn = play.running && !played?.running;
    if ((hasChanged || hasGoneOn) && !this.#past) this.#forget();
    this.#draw();
  }

  #showSheet() {
    const { sheet } = this.shared;
    write(find("#title"), sheet.title);
    find("#copy").hidden = !sheet.isCopy || this.server.studio !== null;
    document.title = `${sheet.title} · Heterodox`;
    const set = (/** @type {string} */ name, /** @type {string} */ value) =>
      this.server.ask("set", { name, value }).catch((error) => {
        this.#showSheet();
        complain(error);
      });
    refill(find("#rules"), rulesSheet(sheet, set));
  }

  #showPlayers() {
    showPlayers(this.shared, this.seat, {
      sit: (seat) => this.sit(seat),
      invite: (side) => invite(this, side).catch(complain),
      elsewhere: this.server.studio ? "A friend" : "Another tab",
      engine: (side, level) => this.server.ask("engine", { side, level }).catch(complain),
    });
  }

  #draw() {
    const { view: now, play } = this.shared;
    const [view, isPast] = [this.#past ?? now, this.#past !== null];
    const own = view.offers.filter(({ side }) => !play.engines[side] && (this.seat ?? side) === side);
    // The position in which a round ended stays up until someone goes on.
    const interim = isPast || play.isHeld ? view.interim : null;
    const offers = isPast || interim || (view.turn === "chance" && play.running) ? [] : own;
    if (!this.#previewed) this.board.show(view, (interim ?? view).pictures[this.near], offers);
    this.#offers.show(offers);
    markHistory(view.ply);
    showStatus(this.shared, view, isPast, interim);
    const notes = view.legend.map(({ symbol, text }) => make("li", {}, symbol ? make("b", {}, symbol) : "", capital(text)));
    find("#legend").replaceChildren(...notes);
    button("hint").disabled = offers.length === 0;
  }
}
