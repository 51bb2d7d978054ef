// Workers on all cores, which do a tool's jobs one message at a time: see analysis/pool/workers.rs.

import { Runner } from "./runner.js";

/** @typedef {{number: number, output?: string, error?: string}} Done */

export class Pool {
  /** Each starts with its first job. `shared` is the text that it was sent last. */
  #workers = Array.from({ length: Runner.CORES }, () => ({ runner: new Runner({ isWatched: false }), shared: "" }));
  /** @type {{number: number, job: string}[]} */
  #queue = [];
  /** The sort of the jobs that come, and what they share. */
  #run = { name: "", shared: "" };
  /** Counts the stops, so that a job from before one is not answered. */
  #stops = 0;
  #onDone;

  /** @param {(done: Done) => void} onDone */
  constructor(onDone) {
    this.#onDone = onDone;
  }

  /** @param {{name: string, shared: string} | {number: number, job: string}} message From the tool's worker. */
  receive(message) {
    if ("shared" in message) this.#run = message;
    else this.#queue.push(message);
    this.#hand();
  }

  /** Ends the workers, which gives their memory back. */
  stop() {
    this.#stops++;
    this.#queue = [];
    for (const worker of this.#workers) {
      worker.runner.stop("");
      worker.shared = "";
    }
  }

  /** Gives the next job to a worker that has none. */
  async #hand() {
    const worker = this.#workers.find(({ runner }) => !runner.isBusy);
    const next = worker && this.#queue.shift();
    if (!worker || !next) return;
    const [{ name, shared }, stops] = [this.#run, this.#stops];
    const asked = worker.runner.ask({ do: "work", name, shared: worker.shared === shared ? null : shared, job: next.job });
    worker.shared = shared;
    const done = await asked.then((output) => ({ output }), (error) => {
      // It may have crashed, and so have to start anew.
      worker.shared = "";
      return { error: error.message };
    });
    if (stops !== this.#stops) return;
    this.#onDone({ number: next.number, ...done });
    this.#hand();
  }
}
