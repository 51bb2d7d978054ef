// Editing a script while its game is on the board.

import assert from "node:assert/strict";
import { test } from "node:test";

import { CHESS, sites } from "./harness.js";

const site = sites();

test("saving the script updates the page and keeps the game", async (t) => {
  const here = site(t);
  here.write("mine.rhai", CHESS);
  const tab = await here.serve("mine.rhai", "--moves", "Nf3 e5");

  here.write("mine.rhai", `${CHESS}game.piece("N", "centaur", "KN");`);
  await tab.holds("f3", /white centaur/);
  await tab.shows("#news", "reloaded");
  await tab.play("f3 f4");

  here.write("mine.rhai", `${CHESS}game.peice("N", "centaur", "KN");`);
  await tab.shows("#problem pre", /mine\.rhai:2[^]*2 \| game\.peice/);
  await tab.play("a7 a6");

  here.write("mine.rhai", CHESS);
  await tab.shows("#problem p", "after 2 of its 4 actions");
  here.write("mine.rhai", `${CHESS}game.piece("N", "centaur", "KN");`);
  await tab.page.locator("#problem").waitFor({ state: "hidden" });
  assert.deepEqual(await tab.history(), ["Nf3", "e5", "Nf4", "a6"]);
});

test("a script that is broken at the start is shown with its error, and plays once mended", async (t) => {
  const here = site(t);
  here.write("mine.rhai", `${CHESS}game.peice("N", "centaur", "KN");`);
  const tab = await here.serve("mine.rhai", "--moves", "e4");
  await tab.shows("#problem pre", /mine\.rhai:2/);
  await tab.press("New game");
  await tab.page.getByLabel("Variant").selectOption("mine.rhai");
  await tab.shows("#preview .refusal", "peice");
  here.write("mine.rhai", CHESS);
  await tab.lacks("#preview .refusal");
  await tab.press("Cancel");
  await tab.lacks("#problem");
  await tab.play("e7 e5");
});

test("an edit may drop an option that was set, or shrink the board under a position", async (t) => {
  const here = site(t);
  here.write("mine.rhai", `${CHESS}game.option("speed", 1, "How fast");`);
  const tab = await here.serve("mine.rhai");
  await tab.type("set speed 2");
  await tab.shows("#rules .changed", "speed");
  here.write("mine.rhai", `${CHESS}game.piece("N", "centaur", "KN");`);
  await tab.holds("b1", /centaur/);
  await tab.shows("#problem", "speed=2");

  await tab.type("fen 7k/8/8/8/8/8/7P/K7 w");
  await tab.holds("h8", /black king/);
  here.write("mine.rhai", `${CHESS}game.board(6, 6);\ngame.armies(["RNQKNR", "PPPPPP"]);`);
  await tab.lacks("[data-square=h8]");
  await tab.shows("#problem", "position that was set up");
});

test("an error goes once it is mended, and so does a lost connection", async (t) => {
  const here = site(t);
  here.write("mine.rhai", `${CHESS}game.on("turn end", "broken", |pos| { throw "oops" });`);
  const tab = await here.serve("mine.rhai");
  await tab.click("e2", "e4");
  await tab.shows("#message", "oops");
  here.write("mine.rhai", CHESS);
  await tab.lacks("#problem");
  await tab.lacks("#message:not(:empty)");

  await here.stop();
  await tab.shows("#connection", "Reconnecting");
  await tab.press("Undo");
  await tab.shows("#message", "no connection");
  await here.restart("mine.rhai");
  await tab.lacks("#message:not(:empty)");
  await tab.lacks("#connection:not(:empty)");
});

test("warnings about a script and about a position are shown", async (t) => {
  const here = site(t);
  here.write("mine.rhai", `${CHESS}rank(4);\n`);
  const tab = await here.serve("mine.rhai");
  await tab.shows("#problem .warning summary", "mine.rhai:2");
  here.write("mine.rhai", CHESS);
  await tab.lacks("#problem");
  await tab.type("fen 4k3/8/8/8/8/8/4R3/4K3 w");
  await tab.shows("#problem .warning", /check/);
});
