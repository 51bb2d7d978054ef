// The connection to the server, which holds the game. It comes back by itself when dropped.

import { gather } from "./parts.js";

/** @import { Answer, Command, Details, Question, Result, Shared } from "./protocol.js" */

/**
 * What the studio has and a server has not.
 * @typedef {object} Studio
 * @property {string} address Where its links lead.
 * @property {((link: string) => Promise<string>) | null} onePage The whole studio and one game as a single file.
 */

const RETRY_MS = 700;
/** The server says something every ten seconds. A connection can die without being closed. */
const SILENCE_MS = 25_000;

export class Server {
  /** @type {Studio | null} In the studio, `../studio/server.js` takes the place of this file. */
  studio = null;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, {resolve: (value: any) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();
  #asked = 0;
  /** Games are numbered within a folder, so a server that is started in another must not seat this tab. */
  #folder = "";

  /**
   * @param {() => {game: string, side: string, seat: string}} place The game to join, if not the first, and the side to play; or a guest's secret.
   * @param {(parts: Partial<Shared>, isFirst: boolean) => void} onChange
   * @param {(connected: boolean) => void} onConnection
   */
  constructor(place, onChange, onConnection) {
    const connect = () => {
      // Behind a proxy the page may lie in a folder, and under TLS.
      const address = new URL(`socket?${new URLSearchParams({ ...place(), folder: this.#folder })}`, location.href);
      const socket = new WebSocket(address.href.replace(/^http/, "ws"));
      let [isFirst, silence] = [true, 0];
      const lose = () => {
        clearTimeout(silence);
        socket.onopen = socket.onmessage = socket.onclose = null;
        socket.close();
        this.#socket = null;
        for (const reply of this.#waiting.keys()) this.#settle({ reply, error: "The connection was lost." });
        onConnection(false);
        setTimeout(connect, RETRY_MS);
      };
      const listen = () => {
        clearTimeout(silence);
        silence = setTimeout(lose, SILENCE_MS);
      };
      listen();
      socket.onopen = () => {
        this.#socket = socket;
      };
      socket.onclose = lose;
      socket.onmessage = ({ data }) => {
        listen();
        const message = JSON.parse(data);
        if ("reply" in message) return this.#settle(message);
        if (!message.parts) return;
        const parts = gather(message.parts);
        this.#folder ||= parts.folder ?? "";
        // Until the game has come, a move would be made on the board of the last connection.
        onConnection(true);
        onChange(parts, isFirst);
        isFirst = false;
      };
    };
    connect();
  }

  /**
   * Asks the table of the tab's game.
   * @template {Command["do"]} Name
   * @param {Name} name
   * @param {Details<Command, Name>} details
   * @returns {Promise<Result<Answer, Name>>}
   */
  command(name, details) {
    return this.#send({ do: name, ...details });
  }

  /**
   * Asks the lobby.
   * @template {Question["do"]} Name
   * @param {Name} name
   * @param {Details<Question, Name>} details
   * @returns {Promise<Result<Answer, Name>>}
   */
  ask(name, details) {
    return this.#send({ do: name, ...details });
  }

  /** Joins the game anew. */
  rejoin() {
    this.#socket?.close();
  }

  /**
   * @param {object} request
   * @returns {Promise<any>}
   */
  #send(request) {
    return new Promise((resolve, reject) => {
      if (!this.#socket) return reject(new Error("There is no connection to the server."));
      this.#waiting.set(++this.#asked, { resolve, reject });
      this.#socket.send(JSON.stringify({ id: this.#asked, request }));
    });
  }

  /** @param {{reply: number, answer?: {value?: unknown}, error?: string}} message */
  #settle({ reply, answer, error }) {
    const waiting = this.#waiting.get(reply);
    this.#waiting.delete(reply);
    if (error === undefined) waiting?.resolve(answer?.value);
    else waiting?.reject(new Error(error));
  }
}
