// Takes the place of page/server.js: the same requests go to workers, and the games stay in the browser.

import { remember, sharedLink } from "../page/address.js";
import { gather } from "../page/parts.js";
import { load, onKeepingChange, onKept, unkeptCause } from "../page/storage.js";
import { onePage, ownLink } from "./assets.js";
import { Mirror } from "./mirror.js";
import { Pool } from "./pool.js";

/** @import { Answer, Command, Details, Notice, Question, Result, Shared } from "../page/protocol.js" */
/** @import { Studio } from "../page/server.js" */

/** @type {(headline: string, details?: string) => Notice} */
const halt = (headline, details = "") => ({ headline, details, tone: "halt", mark: null });
const UNKEPT = "This game is not being kept. Save or share it before you leave.";
/** What the table leaves out after one crash, and after another: see `Caution` in table/mod.rs. */
const CAUTIONS = ["oldRules", "noActions"];
/** A table that takes longer to notice a new script is stuck in the old one. */
const NOTICING_MS = 2000;

export class Server {
  #table = new Mirror({ isWatched: true, onMessage: (message) => this.#receive(message), onCrash: (cause) => this.#recover(cause) });
  #lobby = new Mirror({ isWatched: true, onKept: () => this.#refresh() });
  #tools = new Mirror({ isWatched: false, onMessage: (message) => (message.progress ? this.#onProgress(message.progress) : this.#pool.receive(message)) });
  /** @type {(progress: unknown) => void} A tool that is too busy to be asked tells its progress by itself. */
  #onProgress = () => {};
  /** @type {Pool} */
  #pool = new Pool((done) => this.#tools.askAtOnce({ do: "worked", ...done }).catch(() => {}));
  /** @type {Map<string, {runner: Mirror, ticket: number}>} The engine's worker for each side. */
  #engines = new Map();
  #id = 0;
  /** Whether the table has yet to say anything of the game that it was given. */
  #isFirst = true;
  /** How many of the {@link CAUTIONS} the table has been joined with since it last opened the game. */
  #crashes = 0;
  /** @type {"joining" | "open" | "down"} */
  #state = "down";
  /** @type {Promise<unknown>} The latest return to the game. */
  #joined = Promise.resolve();
  /** @type {Notice[]} */
  #notices = [];
  #place;
  #onChange;

  /** @type {Studio} */
  studio = {
    address: ownLink?.split("#")[0] ?? location.origin + location.pathname,
    onePage: ownLink ? null : onePage,
  };

  /**
   * @param {() => {game: string, side: string}} place
   * @param {(parts: Partial<Shared>, isFirst: boolean) => void} onChange
   * @param {(connected: boolean) => void} onConnection
   */
  constructor(place, onChange, onConnection) {
    this.#place = place;
    /** @type {typeof onChange} */
    this.#onChange = (parts, isFirst) => {
      onConnection(true);
      onChange(parts, isFirst);
    };
    onKept(() => this.#refresh());
    onKeepingChange(() => this.#state === "open" && this.#show({ notices: this.#notices }));
    queueMicrotask(() => this.rejoin());
  }

  /**
   * @template {Command["do"]} Name
   * @param {Name} name
   * @param {Details<Command, Name>} details
   * @returns {Promise<Result<Answer, Name>>}
   */
  async command(name, details) {
    await this.#joined;
    try {
      return await this.#table.ask({ do: name, ...details });
    } catch (error) {
      // A crash is only told of once the board is back, since redrawing it drops a piece that has been picked up.
      await this.#joined;
      throw error;
    }
  }

  /**
   * @template {Question["do"]} Name
   * @param {Name} name
   * @param {Details<Question, Name>} details
   * @returns {Promise<Result<Answer, Name>>}
   */
  async ask(name, details) {
    // A worker hears nothing while it works, so the tools have one of their own, which is simply ended.
    if (name === "stop") {
      this.#pool.stop();
      this.#tools.stop("Stopped.");
    }
    const request = { do: name, ...details };
    if (name === "progress") {
      return new Promise((resolve, reject) => {
        this.#onProgress = /** @type {any} */ (resolve);
        this.#tools.askAtOnce(request).then(resolve, reject);
      });
    }
    if (name === "use") return this.#tools.insist(request).finally(() => this.#pool.stop());
    const answer = await this.#lobby.insist(request);
    if (name === "write" && answer) this.#hurry();
    return answer;
  }

  /** Takes up the game that the address names, as the browser has it now. */
  rejoin() {
    this.#joined = this.#enter().catch((error) => this.#fail(halt("The studio cannot start.", error.message)));
  }

  async #enter() {
    const { game } = this.#place();
    // The page opens the link itself.
    if (!game && sharedLink()) return this.#onChange({ notices: [] }, true);
    this.#id = Number(game) || (game ? 0 : await this.#latestGame());
    if (load(`game:${this.#id}`) !== null) return this.#join(null);
    this.#id = 0;
    this.#fail(halt(`This browser has no game ${game}.`, "To send someone a game, use Share. The address alone does not hold it."));
  }

  /** A newcomer gets chess with the editor open, and a saved page gets its own game. */
  async #latestGame() {
    const latest = (await this.ask("games", {})).find(({ closed }) => !closed);
    if (latest) return latest.id;
    remember("panel", ownLink ? "rules" : "edit");
    return this.ask("load", { name: ownLink ?? "chess" });
  }

  /** @param {[caution: string, cause: string] | null} crash */
  async #join(crash) {
    [this.#isFirst, this.#state] = [true, "joining"];
    const side = ["white", "black", "third", "fourth"].find((side) => side === this.#place().side) ?? null;
    const joining = this.#table.ask({ do: "join", game: this.#id, side, crash });
    try {
      await joining;
      [this.#state, this.#crashes] = ["open", 0];
      if (side) await this.#table.ask({ do: "sit", side });
    } catch (error) {
      // After a crash or a new text, another join is under way.
      if (error instanceof Error && error.cause !== "stopped") this.#fail(halt("This game cannot be opened.", error.message));
    }
  }

  /** Shows the table what has been stored. */
  #refresh() {
    if (this.#state === "open") this.#table.sync().catch(() => {});
  }

  /** Has the table take up a new script, even if the old one keeps it busy or has brought it down. */
  #hurry() {
    const restart = () => {
      this.#table.stop("The script has been changed.");
      this.#crashes = 0;
      this.#joined = this.#join(null);
    };
    if (this.#state === "down") return restart();
    const timer = setTimeout(restart, NOTICING_MS);
    this.#table.sync().catch(() => {}).then(() => clearTimeout(timer));
  }

  /** @param {string} cause */
  #recover(cause) {
    const hasDraft = !/"draft":null|^(?!.*"draft":)/s.test(load(`game:${this.#id}`) ?? "");
    // With no new text to leave out, the old rules would only fail in the same way again.
    if (this.#state === "joining" && this.#crashes === 0 && !hasDraft) this.#crashes++;
    const caution = CAUTIONS[this.#crashes++];
    if (caution) this.#joined = this.#join([caution, cause]);
    else this.#fail(halt("The script was stopped. The game and your text are safe.", cause));
  }

  /** @param {Notice} notice */
  #fail(notice) {
    this.#state = "down";
    this.#onChange({ ...(this.#id > 0 && { game: this.#id }), notices: [notice] }, true);
  }

  /** @param {any} message */
  #receive(message) {
    if ("search" in message) this.#search(message.search, message.side, message.job);
    else this.#show(gather(message.parts));
  }

  /** @param {Partial<Shared>} parts */
  #show(parts) {
    const cause = unkeptCause();
    if (parts.notices) {
      this.#notices = parts.notices;
      parts.notices = cause ? [halt(UNKEPT, cause), ...parts.notices] : parts.notices;
    }
    const isFirst = this.#isFirst;
    this.#isFirst = false;
    this.#onChange(parts, isFirst);
  }

  /**
   * @param {number} ticket
   * @param {string} side
   * @param {string | null} job With none, the search of this ticket is no longer wanted.
   */
  #search(ticket, side, job) {
    const engine = job ? this.#engines.get(side) : [...this.#engines.values()].find((it) => it.ticket === ticket);
    if (engine?.runner.isBusy) {
      engine.ticket = -1;
      engine.runner.stop("");
    }
    if (!job) return;
    const started = { runner: engine?.runner ?? new Mirror({ isWatched: true }), ticket };
    this.#engines.set(side, started);
    started.runner.ask({ do: "search", job })
      .then((action) => ({ action }), (error) => ({ error: error.message }))
      .then((found) => started.ticket === ticket && this.#table.ask({ do: "searched", ticket, ...found }))
      .catch(() => {});
  }
}
