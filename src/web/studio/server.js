// Takes the place of page/server.js: the same requests go to a worker, and the games stay in the browser.

import { remember, sharedLink } from "../page/address.js";
import { isLasting, onKept } from "../page/storage.js";
import { onePage, ownLink } from "./assets.js";
import * as games from "./games.js";
import { Runner } from "./runner.js";

/** @import { Notice, Requests, Shared, Studio } from "../page/protocol.js" */

/** @type {(headline: string, details?: string) => Notice} */
const halt = (headline, details = "") => ({ headline, details, tone: "halt" });
const UNKEPT = "This game is not being kept. Save or share it before you leave.";

export class Server {
  #table = new Runner({ isWatched: true, onMessage: (message) => this.#receive(message), onCrash: (cause) => this.#recover(cause) });
  #tools = new Runner({ isWatched: false, onMessage: ({ progress }) => this.#onProgress(progress) });
  /** @type {Map<string, {runner: Runner, ticket: number}>} The engine's worker for each side. */
  #engines = new Map();
  #onProgress = (/** @type {number} */ _) => {};
  #id = 0;
  /** The game as the table last gave it, even if the browser had no room for it. */
  #kept = "";
  /** Whether the table has yet to show the game that it was given. */
  #isJoining = true;
  /** @type {Promise<unknown>} The return to the game after the latest crash. */
  #recovery = Promise.resolve();
  /** @type {Notice[]} */
  #notices = [];
  /** @type {Notice[]} */
  #unkept = isLasting ? [] : [halt(UNKEPT, "This browser lets the page store nothing.")];
  #place;
  #onChange;

  /** @type {Studio} */
  studio = {
    address: ownLink?.split("#")[0] ?? location.origin + location.pathname,
    use: async (name, details, onProgress = () => {}) => {
      this.#onProgress = onProgress;
      const kept = this.#kept;
      const answer = await this.#tools.ask({ do: "use", kept, tool: { do: name, ...details } });
      if (!answer.kept) return answer;
      if (kept !== this.#kept) throw new Error("The game had moved on, so that line has changed nothing.");
      this.#keep(answer.kept);
      await this.#join(null);
      return answer;
    },
    stop: () => this.#tools.stop("Stopped."),
    discard: games.discard,
    onePage: ownLink ? null : onePage,
  };

  /**
   * @param {() => {game: string, side: string}} place
   * @param {(parts: Partial<Shared>, isFirst: boolean) => void} onChange
   * @param {(connected: boolean) => void} onConnection
   */
  constructor(place, onChange, onConnection) {
    this.#place = place;
    this.#onChange = /** @type {typeof onChange} */ (parts, isFirst) => (onConnection(true), onChange(parts, isFirst));
    onKept((key) => void ([`game:${this.#id}`, `closed:${this.#id}`].includes(key) && this.rejoin()));
    queueMicrotask(() => this.rejoin());
  }

  /**
   * @template {keyof Requests} Word
   * @param {Word} word
   * @param {Requests[Word][0]} details
   * @returns {Promise<Requests[Word][1]>}
   */
  async ask(word, details) {
    if (word === "close" || word === "reopen") {
      const { game } = /** @type {{game: number}} */ (details);
      games.setClosed(game, word === "close");
      if (game === this.#id && word === "close") this.rejoin();
      return null;
    }
    // A crash is only told of once the board is back, since redrawing it drops a piece that has been picked up.
    const answer = await this.#table.ask({ do: word, ...details }).catch((error) => this.#recovery.then(() => Promise.reject(error)));
    if (word === "catalog") return { ...answer, games: games.list() };
    if (!["start", "open", "follow"].includes(word) || typeof answer !== "string") return answer;
    const id = games.add(answer);
    if (games.isEmpty(this.#id)) games.discard(this.#id);
    return id;
  }

  /** Takes up the game that the address names, as the browser has it now. */
  rejoin() {
    this.#enter().catch((error) => this.#showNoGame(halt("The studio cannot start.", error.message)));
  }

  async #enter() {
    const { game } = this.#place();
    // The page opens the link itself.
    if (!game && sharedLink()) return this.#table.ask({ do: "sit", seat: null }).then(() => this.#onChange({ notices: [] }, true));
    this.#id = game ? Number(game) : games.latest() ?? await this.#firstGame();
    this.#kept = games.read(this.#id) ?? "";
    if (!this.#kept) return this.#showNoGame(halt(`This browser has no game ${game}.`, "To send someone a game, use Share. The address alone does not hold it."));
    if (games.isClosed(this.#id)) return this.#showNoGame(halt(`Game ${this.#id} is closed.`, "It is kept, and can be reopened."));
    // If the script crashes the worker, `#recover` says so.
    await this.#join(null).catch(() => {});
  }

  /** A newcomer gets chess with the editor open, and a saved page gets its own game. */
  #firstGame() {
    remember("panel", ownLink ? "rules" : "edit");
    remember("received", ownLink && "");
    return ownLink ? this.ask("follow", { link: ownLink }) : this.ask("start", { base: "chess", modifiers: [], settings: [] });
  }

  /** @param {string | null} halted Why the last worker was ended. */
  #join(halted) {
    this.#isJoining = true;
    const seat = ["white", "black", "third", "fourth"].find((side) => side === this.#place().side) ?? null;
    return this.#table.ask({ do: "join", kept: this.#kept, seat, halted });
  }

  /** @param {Notice} notice */
  #showNoGame(notice) {
    this.#table.stop(notice.headline);
    this.#onChange({ ...(this.#id ? { game: this.#id } : {}), notices: [notice], closed: games.isClosed(this.#id) }, true);
  }

  /** @param {string} cause */
  #recover(cause) {
    if (this.#isJoining) this.#showNoGame(halt("The script was stopped.", cause));
    else this.#recovery = this.#join(cause).catch(() => {});
  }

  /** @param {any} message */
  #receive(message) {
    if ("kept" in message) return this.#keep(message.kept);
    if ("unkept" in message) return this.#warn([halt(UNKEPT, message.unkept)]);
    if ("search" in message) return this.#search(message.search, message.job);
    const isFirst = this.#isJoining;
    this.#isJoining = false;
    if (message.notices) message.notices = [...this.#unkept, ...(this.#notices = message.notices)];
    this.#onChange(isFirst ? { ...message, game: this.#id } : message, isFirst);
  }

  /** @param {string} kept */
  #keep(kept) {
    this.#kept = kept;
    try {
      games.write(this.#id, kept);
      if (isLasting && this.#unkept.length > 0) this.#warn([]);
    } catch (error) {
      this.#warn([halt(UNKEPT, /** @type {Error} */ (error).message)]);
    }
  }

  /** @param {Notice[]} unkept */
  #warn(unkept) {
    this.#unkept = unkept;
    if (!this.#isJoining) this.#onChange({ notices: [...unkept, ...this.#notices] }, false);
  }

  /**
   * @param {number} ticket
   * @param {{side: string} | null} job With none, the search of this ticket is no longer wanted.
   */
  #search(ticket, job) {
    const engine = job ? this.#engines.get(job.side) : [...this.#engines.values()].find((it) => it.ticket === ticket);
    if (engine?.runner.isBusy) [engine.ticket] = [-1, engine.runner.stop("")];
    if (!job) return;
    const started = { runner: engine?.runner ?? new Runner({ isWatched: true }), ticket };
    this.#engines.set(job.side, started);
    started.runner.ask({ do: "search", ...job })
      .then((action) => ({ action }), (error) => ({ error: error.message }))
      .then((found) => started.ticket === ticket && this.#table.ask({ do: "searched", ticket, ...found }))
      .catch(() => {});
  }
}
