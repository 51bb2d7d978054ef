// Each sort of action of each game is entered by pointer alone. The positions are in sorts.tsv, which
// `cargo test --lib write_a_sample -- --ignored` writes anew.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";

import { ROOT, sites } from "./harness.js";

/** @import { Site, Tab } from "./harness.js" */
/** @import { Offer } from "../../src/web/page/protocol.js" */

const site = sites();
const lines = readFileSync(join(import.meta.dirname, "sorts.tsv"), "utf8").trim().split("\n");
const samples = lines.map((line) => line.split("\t")).map(([game, sort, id, fen]) => ({ game, sort, id, fen }));
const games = [...new Set(samples.map(({ game }) => game))].filter((game) => new RegExp(process.env.GAMES ?? "").test(game));

/**
 * What the page and the server have last said to each other.
 * @typedef {{request: {do: string, text?: string} | null, reply: {error?: string} | null, offers: Offer[]}} Traffic
 * @typedef {Window & typeof globalThis & {traffic: Traffic}} Watched
 */

/** Runs in the page before its own scripts. */
function watchTraffic() {
  /** @type {Traffic} */
  const traffic = { request: null, reply: null, offers: [] };
  let awaited = 0;
  Object.assign(window, { traffic });
  window.WebSocket = class extends WebSocket {
    /** @param {string | URL} address */
    constructor(address) {
      super(address);
      this.addEventListener("message", ({ data }) => {
        const message = JSON.parse(data);
        if (message.reply === awaited) traffic.reply = message;
        for (const { part, value } of message.parts ?? []) if (part === "view") traffic.offers = value?.offers ?? [];
        dispatchEvent(new Event("traffic"));
      });
    }

    /** @param {string} text */
    send(text) {
      const { id, request } = JSON.parse(text);
      if (request.do === "line") [awaited, traffic.request, traffic.reply] = [id, request, null];
      super.send(text);
    }
  };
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
  const find = () => traffic.offers.find((offer) => offer.id === id);
  while (!traffic.reply) await new Promise((resolve) => addEventListener("traffic", () => setTimeout(resolve), { once: true }));
  const [offer, { error }] = [find(), traffic.reply];
  if (!offer || error) throw new Error(error ?? "the sample is stale: its action is not offered");
  [traffic.request, traffic.reply] = [null, null];
  const { from, via, to } = offer;
  const hasButton = document.querySelector(`#offers button[value="${CSS.escape(id)}"]`) !== null;
  // A last leg that is also a stop on a longer way is clicked twice.
  const goesOn = traffic.offers.some((it) => it.from === from && `${it.via.slice(0, via.length + 1)}` === `${[...via, to]}`);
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
  while (traffic.request && !traffic.reply) await new Promise((resolve) => addEventListener("traffic", resolve, { once: true }));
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
  const tab = await here.serve(first.endsWith(".rhai") ? here.write(basename(first), readFileSync(join(ROOT, first))) : first);
  await tab.page.addInitScript(watchTraffic);
  for (const name of names) {
    await Promise.all([tab.page.waitForEvent("load"), name === first ? tab.page.reload() : tab.type(`load ${name}`)]);
    await tab.page.waitForSelector("#board svg");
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

test("each sort of action of each game can be entered by pointer", async (t) => {
  const builtIn = games.filter((game) => !game.endsWith(".rhai"));
  const halves = [0, 1].map((half) => builtIn.filter((_, index) => index % 2 === half)).filter((half) => half.length > 0);
  const batches = [...halves, ...games.filter((game) => game.endsWith(".rhai")).map((script) => [script])];
  const failures = await Promise.all(batches.map((names) => enterAll(site(t), names)));
  assert.deepEqual(failures.flat(), []);
});
