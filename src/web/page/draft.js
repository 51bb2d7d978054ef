// One script's text on its way from the editor to the game. Until it has arrived, the browser keeps it.

import { keep, load } from "./storage.js";

/** @import { Script } from "./protocol.js" */
/** @import { Server } from "./server.js" */

/** News of a file may be this much older than the editor's last write. */
const ECHO_MS = 3000;

/**
 * @param {string | undefined} folder The server's, if there is one.
 * @param {string} owner A file's name, or else a game's number.
 */
export const draftKey = (folder, owner) => `draft:${folder ?? ""}:${owner}`;

export class Draft {
  /** @type {string} What the editor has. */
  text;
  /** Whether the file has changed under unsaved text, so that nothing more is written. */
  isInConflict = false;
  /** @type {string} The text that the editor's was made from. */
  #base;
  /** @type {Set<string>} What was sent of late. */
  #echoes = new Set();
  /** @type {Promise<boolean>} */
  #sending = Promise.resolve(true);
  /** @type {string | null} The last text that the game would not take. */
  #refused = null;
  #server;
  #key;

  /**
   * @param {Server} server
   * @param {string} key
   * @param {Script} script
   */
  constructor(server, key, script) {
    this.#server = server;
    this.#key = key;
    this.script = script;
    /** @type {{text: string, base: string}} */
    const { text, base } = JSON.parse(load(key) ?? "null") ?? { text: script.text, base: script.text };
    this.text = text;
    this.#base = base;
    this.follow(script);
  }

  get isSaved() {
    return this.text === this.#base;
  }

  /** @param {string} text */
  change(text) {
    this.text = text;
    this.#keep();
  }

  /** @param {Script} script What the game or the disk has now. It replaces the text unless that is unsaved. */
  follow(script) {
    this.script = script;
    if (this.#echoes.has(script.text) && script.text !== this.text) return;
    if (this.isSaved) this.text = script.text;
    this.isInConflict = script.home === "disk" && script.text !== this.#base && script.text !== this.text;
    if (!this.isInConflict) this.#base = script.text;
    this.#keep();
  }

  /** Has the text sent again, as a new connection knows nothing of the last try. */
  retry() {
    this.#refused = null;
  }

  /** Gives up the editor's text for the file's. */
  giveWay() {
    this.text = this.#base = this.script.text;
    this.isInConflict = false;
    this.#keep();
  }

  /** Sends the text after whatever is under way, and tells whether it was taken. */
  send() {
    return (this.#sending = this.#sending.catch(() => false).then(() => this.#send()));
  }

  async #send() {
    const { text, script: { name, home } } = this;
    if (this.isInConflict || text === this.#refused) return false;
    // After a text that was refused, even the old one is news: it takes the error away.
    if (this.isSaved && this.#refused === null) return true;
    this.#echoes.add(text);
    if (home !== "disk") this.#refused = text;
    const asked = home === "disk" ? this.#server.ask("write", { name, text, was: this.#base }) : this.#server.ask("edit", { text });
    const isTaken = await asked.finally(() => setTimeout(() => this.#echoes.delete(text), ECHO_MS));
    if (isTaken) [this.#base, this.#refused] = [text, null];
    this.isInConflict = home === "disk" && !isTaken;
    this.#keep();
    return isTaken;
  }

  #keep() {
    keep(this.#key, this.isSaved ? null : JSON.stringify({ text: this.text, base: this.#base }));
  }
}
