// Saving a game, and opening records and scripts.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { CHESS, sites } from "./harness.js";

const site = sites();

test("a saved game opens where its script is unknown, from any encoding", async (t) => {
  const [here, there] = [site(t), site(t)];
  here.write("mine.rhai", `//! Mine: a test.\n${CHESS}game.piece("N", "centaur", "KN");`);
  const sender = await here.serve("mine.rhai", "--moves", "Nf3 e5 Nf4");
  const saved = readFileSync(await sender.download("Save"), "utf8");
  const picture = readFileSync(await sender.download("SVG"), "utf8");
  assert.equal(picture, here.run("svg", "mine.rhai", "--moves", "Nf3 e5 Nf4").trim());

  const tab = await there.serve();
  await tab.page.setInputFiles("#file", there.write("bad.pgn", "1. e5 *"));
  await tab.shows("#message", "bad.pgn:1");
  await tab.page.setInputFiles("#file", there.write("mine.pgn", Buffer.from(`\ufeff${saved}`, "utf16le")));
  await tab.shows("#title", "Mine");
  await tab.holds("f4", /white centaur/);
  assert(await tab.page.isVisible("#copy"));
  assert(!(await sender.page.isVisible("#copy")));
  await tab.press("New game");
  await tab.shows("#variants option:checked", "Mine (game 2)");
});

test("one of a file's games is chosen, and shown with its players, result and comments", async (t) => {
  const here = site(t);
  const tab = await here.serve();
  const games = `[White "Ann"]\n[Black "Bob"]\n\n1. d4 d5 1-0\n
[Event "Return match"]\n[White "Bob"]\n[Black "Ann"]\n[Result "0-1"]\n\n{A short one.} 1. e4! {Best by test.} e5 0-1\n`;
  await tab.page.setInputFiles("#file", here.write("club.pgn", games));
  await tab.shows("#picker h2", "club.pgn holds 2 games");
  await tab.page.getByLabel("Filter the games").fill("return");
  await tab.press("Open this game");
  await tab.shows("#record", "Return match · 0-1");
  assert.equal(await tab.page.inputValue("#players .white input"), "Bob");
  const rows = await tab.page.locator("#history li").allTextContents();
  assert.deepEqual(rows, ["A short one.", "1e4!", "Best by test.", "1e5", "0-1"]);
});

test("a script is opened as a copy, and New game offers it", async (t) => {
  const here = site(t);
  const tab = await here.serve();
  await tab.page.setInputFiles("#file", here.write("bad.rhai", "game.peice();"));
  await tab.shows("#problem", "bad.rhai:1");
  await tab.page.setInputFiles("#file", here.write("mine.rhai", `${CHESS}game.piece("N", "centaur", "KN");`));
  await tab.holds("b1", /centaur/);
  await tab.press("New game");
  await tab.shows("#variants option:checked", "(game 3)");
  await tab.page.check("[value=atomic][type=checkbox]");
  await tab.press("Start");
  await tab.shows("#title", "Atomic");
  await tab.holds("b1", /centaur/);
});
