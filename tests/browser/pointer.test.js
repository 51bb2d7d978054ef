// Each sort of action of each game is entered by pointer alone. The positions are in sorts.tsv, which
// `cargo test --lib write_a_sample -- --ignored` writes anew.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";

import { ROOT, sites } from "./harness.js";

/** @import { Site, Tab } from "./harness.js" */
/** @import { Offer } from "../../src/web/page/protocol.js" */

/** Each page waits a moment before it reconnects, and others can work meanwhile. */
const PAGES = 4;

const site = sites();
const lines = readFileSync(join(import.meta.dirname, "sorts.tsv"), "utf8").trim().split("\n");
const samples = lines.map((line) => line.split("\t")).map(([game, sort, id, fen]) => ({ game, sort, id, fen }));
const games = [...new Set(samples.map(({ game }) => game))];

/**
 * What the page and the server have last said to each other.
 * @typedef {object} Traffic
 * @property {WebSocket | null} socket
 * @property {{text: string} | null} request
 * @property {{error?: string, answer?: {value?: unknown}} | null} reply
 * @property {Offer[] | null} offers
 * @property {() => Promise<unknown>} next Waits until the page has dealt with another message.
 */

/**
 * @typedef {Window & typeof globalThis & {traffic: Traffic}} Watched
 */

/** Runs in the page before its own scripts. */
function watchTraffic() {
  /** @type {Traffic} */
  const traffic = {
    socket: null,
    request: null,
    reply: null,
    offers: null,
    next: () => new Promise((resolve) => addEventListener("traffic", () => setTimeout(resolve), { once: true })),
  };
  let awaited = 0;
  Object.assign(window, { traffic });
  window.WebSocket = class extends WebSocket {
    /** @param {string | URL} address */
    constructor(address) {
      super(address);
      traffic.socket = this;
      this.addEventListener("message", ({ data }) => {
        const message = JSON.parse(data);
        if (message.reply === awaited) traffic.reply = message;
        for (const { part, value } of message.parts ?? []) if (part === "view") traffic.offers = value?.offers ?? null;
        dispatchEvent(new Event("traffic"));
      });
    }

    /** @param {string} text */
    send(text) {
      const { id, request } = JSON.parse(text);
      if (["line", "load"].includes(request.do)) [awaited, traffic.request, traffic.reply] = [id, request, null];
      super.send(text);
    }
  };
}

/**
 * Starts a game, and has the page join it by reconnecting, which costs far less than loading the page again.
 * @param {string} name
 */
async function switchTo(name) {
  const { traffic } = /** @type {Watched} */ (window);
  traffic.socket?.send(JSON.stringify({ id: 0, request: { do: "load", name } }));
  while (!traffic.reply) await traffic.next();
  if (traffic.reply.error) throw new Error(traffic.reply.error);
  history.replaceState(null, "", `?game=${traffic.reply.answer?.value}`);
  traffic.offers = null;
  traffic.socket?.close();
  while (!traffic.offers) await traffic.next();
}

/**
 * Sets a position up at the prompt. Gives the offer of an action, and the points that a player would click for it.
 * @param {{fen: string, id: string}} sample
 */
async function setUp({ fen, id }) {
  const { traffic } = /** @type {Watched} */ (window);
  const form = /** @type {HTMLFormElement} */ (document.querySelector("#prompt"));
  form.line.value = `fen ${fen}`;
  form.requestSubmit();
  while (!traffic.reply) await traffic.next();
  const [offers, { error }] = [traffic.offers ?? [], traffic.reply];
  const offer = offers.find((offer) => offer.id === id);
  if (!offer || error) throw new Error(error ?? "the sample is stale: its action is not offered");
  [traffic.request, traffic.reply] = [null, null];
  // A press elsewhere, so that the first click cannot pass for the rest of a double click on the last sample.
  document.body.dispatchEvent(new PointerEvent("pointerdown"));
  const { from, via, to } = offer;
  const hasButton = document.querySelector(`#offers button[value="${CSS.escape(id)}"]`) !== null;
  // A last leg that is also a stop on a longer way is clicked twice.
  const goesOn = offers.some((it) => it.from === from && `${it.via.slice(0, via.length + 1)}` === `${[...via, to]}`);
  const spots = hasButton ? [] : [from, ...via, to, goesOn ? to : null].filter((spot) => spot !== null);
  return spots.map((spot) => {
    const box = document.querySelector(`[data-square="${spot}"], [data-hand="${spot}"]`)?.getBoundingClientRect();
    if (!box) throw new Error(`the board has no ${spot}`);
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  });
}

/** Gives the line that the page has sent, with any refusal, or else the names in its menu. */
async function outcome() {
  const { traffic } = /** @type {Watched} */ (window);
  while (traffic.request && !traffic.reply) await traffic.next();
  const items = [...document.querySelectorAll("#chooser:not([hidden]) [value]")];
  const menu = items.map((item) => item.lastChild?.textContent);
  return { sent: traffic.request?.text, error: traffic.reply?.error, menu, pictures: items.filter((it) => it.querySelector("svg")).length };
}

/**
 * @param {Tab} tab
 * @param {{fen: string, id: string}} sample
 */
async function enter({ page }, sample) {
  for (const { x, y } of await page.evaluate(setUp, sample)) await page.mouse.click(x, y);
  let result = await page.evaluate(outcome);
  if (!result.sent) {
    const { menu, pictures } = result;
    assert.equal(new Set(menu).size, menu.length, `two choices have one name: ${menu}`);
    assert.equal(pictures, menu.length, `a choice has no picture: ${menu}`);
    const holder = menu.length > 0 ? "#chooser" : "#offers";
    const control = page.locator(`${holder} button[value="${sample.id}"]`);
    assert.equal(await control.count(), 1, `no control for it among [${menu}]`);
    await control.click({ force: true });
    result = await page.evaluate(outcome);
  }
  assert.deepEqual([result.sent, result.error], [sample.id, undefined]);
}

/**
 * A page can only load the scripts that its server was started with, and a server only keeps so many games open.
 * @param {Site} here
 * @param {string[]} names
 * @returns {Promise<string[]>} What could not be entered.
 */
async function enterAll(here, names) {
  const failures = [];
  const [first] = names;
  here.device = { viewport: { width: 800, height: 560 }, reducedMotion: "reduce" };
  const tab = await here.serve(first.endsWith(".rhai") ? here.write(basename(first), readFileSync(join(ROOT, first))) : first);
  await tab.page.addInitScript(watchTraffic);
  await tab.page.reload();
  await tab.page.waitForSelector("#board svg");
  for (const name of names) {
    if (name !== first) await tab.page.evaluate(switchTo, name);
    for (const sample of samples.filter(({ game }) => game === name)) {
      const failure = await enter(tab, sample).then(() => null, (error) => error.message);
      if (failure) failures.push(`${name}, ${sample.sort}, ${sample.id}: ${failure}`);
    }
  }
  return failures;
}

test("every built-in game has samples", (t) => {
  const listed = site(t).run("list", "--json").trim().split("\n").map((line) => JSON.parse(line));
  const variants = listed.filter(({ kind }) => kind === "variant").map(({ name }) => name);
  assert.deepEqual(variants.filter((name) => !samples.some(({ game }) => game === name)), []);
});

test("each sort of action of each game can be entered by pointer", { timeout: 600_000 }, async (t) => {
  const builtIn = games.filter((game) => !game.endsWith(".rhai"));
  const parts = Array.from({ length: PAGES }, (_, part) => builtIn.filter((_, index) => index % PAGES === part));
  const batches = [...parts, ...games.filter((game) => game.endsWith(".rhai")).map((script) => [script])];
  const failures = await Promise.all(batches.map((names) => enterAll(site(t), names)));
  assert.deepEqual(failures.flat(), []);
});
