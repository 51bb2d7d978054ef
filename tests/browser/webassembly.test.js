// The kernel and the sandbox in a browser, against the native program.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { CHESS, ROOT, sites } from "./harness.js";

const fresh = sites();

/** A game goes one ply deeper if it has no more leaves than this at depth 2. */
const NARROW = 1500;

test("every built-in game has the same perft as natively", async (t) => {
  const site = fresh(t);
  const listed = site.run("list", "--json").trim().split("\n").map((line) => JSON.parse(line));
  const names = listed.map(({ kind, name }) => (kind === "variant" ? name : `double-domination+${name}`));
  const script = (/** @type {number[]} */ depths) => names.map((name, index) => `load ${name}\nperft ${depths[index]}\n`).join("");
  const counts = (/** @type {string} */ printed) => printed.split("\n").filter((line) => /^\d+$/.test(line)).map(Number);
  const lines = script(counts(site.repl(script(names.map(() => 2)))).map((count) => (count > NARROW ? 2 : 3)));
  const native = counts(site.repl(lines));
  assert.equal(native.length, names.length);

  const tab = await site.studio();
  await tab.turnTo("Tools");
  await tab.page.click("#test summary");
  await tab.page.waitForFunction(() => document.querySelector("textarea")?.value);
  await tab.page.fill("#test-lines", lines);
  const found = counts(await tab.tool(() => tab.press("Run the test")));
  assert.deepEqual(names.map((name, index) => [name, found[index]]), names.map((name, index) => [name, native[index]]));
});

/** @param {string} line Spells out each `<<N|TEXT>>`, the innermost first. */
function expanded(line) {
  for (let end; (end = line.indexOf(">>")) >= 0; ) {
    const start = line.lastIndexOf("<<", end);
    const [times, text] = line.slice(start + 2, end).split("|");
    const copies = Array.from({ length: Number(times) }, (_, index) => text.replace("@", `${index}`));
    line = line.slice(0, start) + copies.join("") + line.slice(end + 2);
  }
  return line;
}

test("every runaway script is stopped, and neither the text nor the game is lost", async (t) => {
  const tab = await fresh(t).studio();
  tab.page.setDefaultTimeout(60_000);
  await tab.play("e2 e4");
  let [cause, text, number] = ["", "", 0];
  for (const line of readFileSync(join(ROOT, "tests/runaways.txt"), "utf8").split("\n")) {
    if (line.startsWith("= ")) cause = line.slice(2);
    if (/^(= |\/\/|$)/.test(line)) continue;
    // Each stands on another line than the last, so that its error is news.
    text = CHESS + "\n".repeat(++number % 2) + expanded(line).replace(" ;; ", " ");
    await tab.page.evaluate(() => document.querySelector("#problem")?.replaceChildren());
    await tab.page.focus(".cm-content");
    await tab.page.keyboard.press("Control+a");
    await tab.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.activeElement?.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }, text);
    await tab.page.keyboard.press("Control+s");
    await tab.page.waitForSelector("#problem .error").catch(() => assert.fail(`no error for ${line.slice(0, 99)}`));
    // A browser's own stack may run out before the sandbox's does, and a slow one may run out of time.
    const shown = await tab.page.textContent("#problem") ?? "";
    assert(shown.includes(cause) || /nested too deeply for this browser|after 4 seconds/.test(shown), `${line.slice(0, 99)}: ${shown.slice(0, 300)}`);
  }
  await tab.page.reload();
  assert((await tab.script()).startsWith(text));
  await tab.play("e7 e5");
});

test("a rule that overruns the browser's stack in play costs only that move", async (t) => {
  const tab = await fresh(t).studio();
  const deep = `fn f() { ${"abs(".repeat(190)}f()${")".repeat(190)} }`;
  await tab.write(`//! Deep: a test.\n${CHESS}${deep}\ngame.on("after", "dive", moving("N"), |pos| { f(); });\n`);
  await tab.shows("#title", "Deep");
  await tab.play("e2 e4");
  await tab.click("g8", "f6");
  await tab.shows("#message", "nested too deeply");
  await tab.play("e7 e5");
  assert.deepEqual(await tab.history(), ["e4", "e5"]);
});
