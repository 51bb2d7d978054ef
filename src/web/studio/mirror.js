// A worker with a copy of the browser's games, and of what the engine has learnt: see host/shelf_in_browser.rs.

import { NO_ROOM, askToPersist, claim, keep, keysFrom, load } from "../page/storage.js";
import { Runner } from "./runner.js";

const PARTS = ["game:", "closed:", "changed:", "learnt:"];

export class Mirror {
  /** @type {Map<string, string | null>} What the worker is known to have. */
  #copy = new Map();
  /** @type {Promise<unknown>} */
  #syncing = Promise.resolve();
  /** The worker's messages are dealt with in order, so that nothing is shown before it is stored. */
  #inbox = Promise.resolve();
  /** @type {"outdated" | "full" | null} Why the last of its changes that was refused was. */
  refusal = null;
  #runner;
  #onKept;

  /** @param {ConstructorParameters<typeof Runner>[0] & {onKept?: () => void}} options */
  constructor({ isWatched, onKept, onMessage, onCrash }) {
    this.#onKept = onKept;
    this.#runner = new Runner({
      isWatched,
      onMessage: (message) => ("keep" in message ? this.#change(message.keep, message.text) : this.#inTurn(() => onMessage?.(message))),
      onCrash: (cause) => {
        this.#copy.clear();
        this.#inTurn(() => onCrash?.(cause));
      },
    });
  }

  get isBusy() {
    return this.#runner.isBusy;
  }

  /** @param {{do: string} & Record<string, unknown>} request */
  async ask(request) {
    await this.sync();
    return this.askAtOnce(request);
  }

  /** @param {{do: string} & Record<string, unknown>} request One that does not read the copy. */
  askAtOnce(request) {
    return this.#runner.ask(request).finally(() => this.#inbox);
  }

  /** @param {string} cause What those who wait are told. */
  stop(cause) {
    this.#runner.stop(cause);
    this.#copy.clear();
  }

  /** Brings the copy up to date, and waits until the worker has it. */
  sync() {
    const synced = this.#syncing.then(async () => {
      // A change that has yet to be stored would be taken back.
      for (let last; last !== this.#inbox; await last) last = this.#inbox;
      const keys = new Set([...this.#copy.keys(), ...PARTS.flatMap(keysFrom)]);
      const entries = [...keys].map((key) => /** @type {const} */ ([key, load(key)])).filter(([key, text]) => text !== (this.#copy.get(key) ?? null));
      if (entries.length > 0) await this.#runner.ask({ do: "mirror", entries });
      for (const [key, text] of entries) this.#copy.set(key, text);
    });
    this.#syncing = synced.catch(() => {});
    return synced;
  }

  /** @param {() => void | Promise<void>} work */
  #inTurn(work) {
    this.#inbox = this.#inbox.then(work).catch(reportError);
  }

  /**
   * @param {string} key
   * @param {string | null} text What the worker has put there.
   */
  #change(key, text) {
    const was = this.#copy.get(key) ?? null;
    this.#copy.set(key, text);
    this.#inTurn(() => this.#keep(key, text, was));
  }

  /**
   * @param {string} key
   * @param {string | null} text
   * @param {string | null} was
   */
  async #keep(key, text, was) {
    const id = key.match(/^game:(\d+)$/)?.[1];
    if (id) await claim(key, was);
    const stored = load(key);
    if (id && stored !== null && stored !== was) {
      // Another tab has come first.
      this.refusal = "outdated";
      return void this.sync().catch(() => {});
    }
    if (!keep(key, text) && (stored === null || key.startsWith("learnt:"))) {
      // A new game is opened by loading the page again, which only what is stored outlasts.
      this.refusal = "full";
      return void keep(key, null);
    }
    if (id && text !== null) {
      keep(`changed:${id}`, `${Date.now() / 1000}`);
      if (!text.includes('"is_empty":true')) askToPersist();
    }
    this.#onKept?.();
  }

  /**
   * As {@link ask}, for a request whose changes must all be kept.
   * @param {{do: string} & Record<string, unknown>} request
   * @returns {Promise<any>}
   */
  async insist(request) {
    const answer = await this.ask(request);
    const { refusal } = this;
    this.refusal = null;
    if (refusal === "full") throw new Error(NO_ROOM);
    return refusal ? this.insist(request) : answer;
  }
}
