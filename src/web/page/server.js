// The connection to the server, which holds the game. It comes back by itself when dropped.

/** @import { Requests, Shared, Studio } from "./protocol.js" */

const RETRY_MS = 700;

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
   * @param {() => {game: string, side: string, seat: string}} place The game to join, if not the newest, and the side to play; or a guest's secret.
   * @param {(parts: Partial<Shared>, isFirst: boolean) => void} onChange
   * @param {(connected: boolean) => void} onConnection
   */
  constructor(place, onChange, onConnection) {
    const connect = () => {
      const query = new URLSearchParams({ ...place(), folder: this.#folder });
      const socket = new WebSocket(`ws://${location.host}/socket?${query}`);
      let isFirst = true;
      socket.onopen = () => void (this.#socket = socket);
      socket.onmessage = ({ data }) => {
        const message = JSON.parse(data);
        if ("reply" in message) return this.#settle(message);
        this.#folder ||= message.folder ?? "";
        // Until the game has come, a move would be made on the board of the last connection.
        onConnection(true);
        onChange(message, isFirst);
        isFirst = false;
      };
      socket.onclose = () => {
        this.#socket = null;
        for (const reply of this.#waiting.keys()) this.#settle({ reply, error: "The connection was lost." });
        onConnection(false);
        setTimeout(connect, RETRY_MS);
      };
    };
    connect();
  }

  /**
   * @template {keyof Requests} Word
   * @param {Word} word
   * @param {Requests[Word][0]} details
   * @returns {Promise<Requests[Word][1]>}
   */
  ask(word, details) {
    return new Promise((resolve, reject) => {
      if (!this.#socket) return reject(new Error("There is no connection to the server."));
      this.#waiting.set(++this.#asked, { resolve, reject });
      this.#socket.send(JSON.stringify({ id: this.#asked, request: { do: word, ...details } }));
    });
  }

  /** Joins the game anew, as is needed once a closed one is open again. */
  rejoin() {
    this.#socket?.close();
  }

  /** @param {{reply: number, value?: unknown, error?: string}} message */
  #settle({ reply, value, error }) {
    const waiting = this.#waiting.get(reply);
    this.#waiting.delete(reply);
    if (error === undefined) waiting?.resolve(value);
    else waiting?.reject(new Error(error));
  }
}
