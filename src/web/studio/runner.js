// A worker as the page sees it. It starts when it is first asked, and anew after it has crashed or been stopped.

import { program } from "./assets.js";

/** Seconds are counted one by one, so that a computer which has slept is not taken for a stuck script. */
const PATIENCE = 20;
const TRAPS = {
  memory: "the script needs more memory than a browser gives it",
  stack: "the script's calls and brackets are nested too deeply for this browser",
};

export class Runner {
  /** How many workers can run at once. Each has a memory of its own, so there is a limit. */
  static CORES = Math.min(navigator.hardwareConcurrency || 1, 32);

  /** @type {Promise<Worker> | null} */
  #worker = null;
  /** @type {Map<number, {resolve: (value: any) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();
  #asked = 0;
  #silence = 0;
  #timer = 0;
  #options;

  /**
   * @param {object} options
   * @param {boolean} options.isWatched Whether to end it when it stays silent.
   * @param {(message: any) => void} [options.onMessage] Gets all but the replies.
   * @param {(cause: string) => void} [options.onCrash]
   */
  constructor(options) {
    this.#options = options;
  }

  get isBusy() {
    return this.#waiting.size > 0;
  }

  /**
   * @param {{do: string} & Record<string, unknown>} request
   * @returns {Promise<any>}
   */
  ask(request) {
    const id = ++this.#asked;
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, { resolve, reject });
      this.#worker ??= this.#start();
      this.#worker.then((worker) => worker.postMessage({ id, request }), reject);
    });
  }

  /** @param {string} cause What those who wait are told. */
  stop(cause) {
    clearInterval(this.#timer);
    this.#worker?.then((worker) => {
      worker.terminate();
      worker.onmessage = null;
    }, () => {});
    this.#worker = null;
    for (const { reject } of this.#waiting.values()) reject(new Error(cause, { cause: "stopped" }));
    this.#waiting.clear();
  }

  async #start() {
    const { module, url } = await program;
    const worker = new Worker(url);
    worker.onmessage = ({ data }) => this.#receive(data);
    worker.onerror = () => this.#crash("the browser could not run the studio's worker");
    worker.postMessage({ module, cores: Runner.CORES });
    this.#silence = 0;
    clearInterval(this.#timer);
    if (!this.#options.isWatched) return worker;
    this.#timer = setInterval(() => {
      if (this.#silence === 0) worker.postMessage("ping");
      if (++this.#silence > PATIENCE) this.#crash(`the script was still running after ${PATIENCE} seconds`);
    }, 1000);
    return worker;
  }

  /** @param {any} message */
  #receive(message) {
    this.#silence = 0;
    if (message.trap) return this.#crash(TRAPS[/** @type {keyof TRAPS} */ (message.trap)]);
    if (message.panic) return this.#crash(`Heterodox has failed. Please report this, with the script: ${message.panic}`);
    if (!("reply" in message)) return void (Object.keys(message).length > 0 && this.#options.onMessage?.(message));
    const waiting = this.#waiting.get(message.reply);
    this.#waiting.delete(message.reply);
    if ("error" in message) waiting?.reject(new Error(message.error));
    else waiting?.resolve(message.answer.value);
  }

  /** @param {string} cause */
  #crash(cause) {
    this.stop(cause);
    this.#options.onCrash?.(cause);
  }
}
