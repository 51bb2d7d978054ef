// Nothing is lost: not between two tabs, not to a slow rule, and not in silence when the browser is full.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { CHESS, ROOT, sites } from "./harness.js";

/** @import { Tab } from "./harness.js" */

const fresh = sites();

const titled = (/** @type {string} */ title) => `//! ${title}: a test.\n${CHESS}`;
const SLOW = 'game.on("aftermath", "slow", |pos| { let x = 0; for i in 0..400000 { x += i; } });\n';

/**
 * Types in two tabs while their clocks stand still, so that both send at once. Gives the tab whose text is refused.
 * @param {Tab} one
 * @param {Tab} other
 */
async function disagree(one, other) {
  const { clock } = one.page.context();
  await clock.install({ time: 0 });
  await clock.pauseAt(60_000);
  for (const [tab, text] of /** @type {const} */ ([[one, "// left"], [other, "// right"]])) {
    await tab.page.focus(".cm-content");
    await tab.page.keyboard.press("Control+End");
    await tab.page.keyboard.insertText(text);
  }
  await clock.resume();
  return Promise.any([one, other].map((tab) => tab.page.waitForSelector("#conflict").then(() => tab)));
}

/** Runs in a page. Other tabs then see what it stores half a second late, as they may on a busy machine. */
function delayStorage() {
  const real = localStorage;
  /** @type {Map<string, {text: string}>} */
  const unsent = new Map();
  const setItem = (/** @type {string} */ key, /** @type {string} */ text) => {
    if (!key.includes(":game:")) return real.setItem(key, text);
    const write = { text };
    unsent.set(key, write);
    setTimeout(() => {
      real.setItem(key, text);
      if (unsent.get(key) === write) unsent.delete(key);
    }, 500);
  };
  /** @type {Record<string, unknown>} */
  const methods = { setItem, removeItem: real.removeItem.bind(real) };
  const get = (/** @type {Storage} */ _, /** @type {string} */ key) => methods[key] ?? unsent.get(key)?.text ?? real[key];
  Object.defineProperty(window, "localStorage", { value: new Proxy(real, { get }) });
}

test("studio: of two tabs that write before either sees the other's text, one is refused and keeps its own", async (t) => {
  const site = fresh(t);
  const first = await site.studio();
  await first.write(titled("First"));
  await first.shows("#title", "First");
  const one = await site.open(first.page.url(), (page) => page.addInitScript(delayStorage), first);
  const other = await site.open(first.page.url(), (page) => page.addInitScript(delayStorage), first);
  await first.page.close();
  const loser = await disagree(one, other);
  await loser.shows(".cm-content", loser === one ? "// left" : "// right");
});

for (const backEnd of /** @type {const} */ (["studio", "serve"])) {
  test(`${backEnd}: a second tab follows the text, even a broken one, and tabs that disagree keep both`, async (t) => {
    const site = fresh(t);
    const one = await site[backEnd]();
    await one.turnTo("Edit");
    await one.write(`${titled("First")}game.bord`);
    await one.shows("#problem", "bord");
    const other = await one.twin(site);
    await other.shows(".cm-content", "game.bord");
    await one.write(titled("Mended"));
    await other.shows(".cm-content", "Mended");
    await other.shows("#title", "Mended");

    const loser = await disagree(one, other);
    await loser.page.reload();
    await loser.press("Keep both");
    await loser.shows("#message", "script of game 2");
    const beside = await site.open("?game=2&panel=edit", undefined, one);
    const texts = [await one.script(), await beside.script()];
    assert.deepEqual(texts.map((text) => text.split("// ").pop()).sort(), ["left", "right"]);
  });

  test(`${backEnd}: a second tab leaves the first one's untouched game alone`, async (t) => {
    const site = fresh(t);
    const one = await site[backEnd]();
    const other = await one.twin(site);
    await other.type("load shogi");
    await other.shows("#title", "Shogi");
    await one.page.reload();
    await one.play("e2 e4");
  });

  test(`${backEnd}: a rule that is typed at the prompt joins the script, and New game has the latest text`, async (t) => {
    const tab = await fresh(t)[backEnd]();
    await tab.type('game.piece("N", "camel")');
    await tab.holds("b1", /camel/);
    assert.match(readFileSync(await tab.download("Download"), "utf8"), /game.piece\("N", "camel"\);/);
    await tab.write(`${titled("Later")}game.piece("Q", "griffon");`);
    await tab.press("New game");
    await tab.shows("#variants option:checked", "Later");
    await tab.press("Start");
    await tab.page.waitForURL(/game=2/);
    await tab.holds("d1", /griffon/);
  });

  test(`${backEnd}: under a slow rule the editor, Download and Save are within reach`, async (t) => {
    const site = fresh(t);
    const tab = await site[backEnd]();
    await tab.type("Nf3 Nf6 Ng1 Ng8 e4 e5 a3 a6");
    await tab.shows("#history", "a6");
    await tab.turnTo("Edit");
    await tab.write(titled("Slow") + SLOW);
    await tab.shows("#saved", "Kept");
    await tab.page.goto(tab.page.url().replace("&panel=edit", ""));
    if (backEnd === "serve") await tab.turnTo("Edit");
    await tab.shows(".cm-content", "400000");
    assert.match(readFileSync(await tab.download("Download"), "utf8"), /400000/);
    if (backEnd === "serve") return;
    assert.match(readFileSync(await tab.download("Save"), "utf8"), /a7a6|a6/);
    await tab.write(titled("Quick"));
    await tab.shows("#title", "Quick");
    await tab.shows("#history", "a6");
  });
}

test("a full browser says so beside the text, and keeps the work once there is room", async (t) => {
  const tab = await fresh(t).studio();
  await tab.write(titled("Small"));
  await tab.shows("#saved", "Kept in this browser, which may delete it");
  await tab.page.evaluate(() => {
    for (let size = 1 << 22, key = 0; size > 0; key++) {
      try {
        localStorage.setItem(`filler${key}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await tab.write(titled("Larger") + "// more\n".repeat(99));
  await tab.shows("#title", "Larger");
  await tab.shows("#saved", "Not kept");
  await tab.shows("#problem", "not being kept");
  await tab.page.evaluate(() => localStorage.removeItem("filler0"));
  await tab.play("e2 e4");
  await tab.shows("#saved", "Kept in this browser");
  await tab.page.reload();
  await tab.shows("#title", "Larger");
});

test("typing does not rewrite the address", async (t) => {
  const tab = await fresh(t).studio();
  await tab.page.click(".cm-content");
  const calls = await tab.page.evaluateHandle(() => {
    const counted = { count: 0 };
    history.replaceState = () => void counted.count++;
    return counted;
  });
  await tab.page.keyboard.type("// a comment");
  await tab.shows("#saved", "Kept");
  assert.deepEqual(await calls.jsonValue(), { count: 0 });
});

test("a game and a draft that a release has left in the browser open whole", async (t) => {
  const site = fresh(t);
  await site.host();
  const entries = {
    "game:4": readFileSync(`${ROOT}/tests/released/2/served-game.json`, "utf8"),
    "draft::4": JSON.stringify({ text: "game.bord", base: "" }),
  };
  const tab = await site.open("?panel=edit", (page) => page.addInitScript((entries) => {
    for (const [key, text] of Object.entries(entries)) localStorage.setItem(`heterodox:${location.pathname}:${key}`, text);
  }, entries));
  await tab.shows(".cm-lintRange-error", "bord");
  assert.deepEqual([await tab.history(), await tab.page.inputValue("#black-player")], [["e4", "e5"], "2"]);
});
