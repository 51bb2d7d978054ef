// One script's text on its way from the editor to its home. Until it has arrived, the browser keeps it, under a key
// that is this tab's own.

import { keep, keysFrom, load } from "./storage.js";

/** @import { Script, Shared } from "./protocol.js" */
/** @import { Server } from "./server.js" */

const TAB = Math.random().toString(36).slice(2);

export class Draft {
  /** What the editor has. */
  text = "";
  /** Whether the script has changed at its home under unsent text, so that nothing more is written. */
  isInConflict = false;
  /** Whether the text was left by a tab that did not get to send it, and has yet to be sent from here. */
  isTakenOver = false;
  /** The text that the editor's was made from. */
  #base = "";
  #server;
  #game;
  #stem;

  /**
   * @param {Server} server
   * @param {Shared} shared
   * @param {Script} script
   */
  constructor(server, { folder, game }, script) {
    this.#server = server;
    this.#game = game;
    this.#stem = `draft:${folder ?? ""}:${script.home === "disk" ? script.name : game}`;
    this.script = script;
    this.giveWay();
  }

  get isSaved() {
    return this.text === this.#base;
  }

  /** @param {string} text */
  change(text) {
    this.text = text;
    this.#keep();
  }

  /** @param {Script} script What its home has now. It replaces the text unless that is unsent. */
  follow(script) {
    this.script = script;
    if (this.isSaved) this.text = script.text;
    this.isInConflict = script.home !== "nowhere" && script.text !== this.#base && script.text !== this.text;
    if (!this.isInConflict) this.#base = script.text;
    this.#keep();
  }

  /** Gives up the editor's text for that of its home, or else for the next that a tab has left. */
  giveWay() {
    keep(`${this.#stem}#${TAB}`, null);
    const left = keysFrom(this.#stem).find((key) => key === this.#stem || key.startsWith(`${this.#stem}#`));
    /** @type {{text: string, base: string}} */
    const { text, base } = JSON.parse((left && load(left)) || "null") ?? { text: this.script.text, base: this.script.text };
    [this.text, this.#base, this.isTakenOver] = [text, base, left !== undefined];
    if (left) keep(left, null);
    this.follow(this.script);
  }

  async send() {
    const { text, script: { name } } = this;
    this.isTakenOver = false;
    if (this.isSaved || this.isInConflict) return;
    if (await this.#server.ask("write", { game: this.#game, name, text, was: this.#base })) this.#base = text;
    this.#keep();
  }

  #keep() {
    keep(`${this.#stem}#${TAB}`, this.isSaved ? null : JSON.stringify({ text: this.text, base: this.#base }));
  }
}
