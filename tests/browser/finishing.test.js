// Two people finish a game: live, in two tabs, and by link.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { sites } from "./harness.js";

const fresh = sites();

test("a host and a guest play under fog with clocks, and agree a draw", async (t) => {
  const site = fresh(t);
  const host = await site.serve("chess+fog", "--listen", "127.0.0.1:0");
  await host.page.getByLabel("Clocks").selectOption("5+3");
  await host.page.getByLabel("Name of white's player").fill("Ann");
  await host.seat("Black", "guest");
  await host.page.waitForSelector("#sharing[open]");
  const guest = await site.open(await host.page.inputValue("#link"));
  await host.page.keyboard.press("Escape");
  await host.shows("#news", "A guest has joined as Black");
  await host.play("a2 a3");
  await guest.shows("#clocks .running", /^[45]:\d\d$/);
  await guest.play("h7 h6");
  assert.deepEqual([await guest.history(), await (await site.open("?game=1")).history()], [["?", "h6"], ["a3", "?"]]);
  await host.press("Offer a draw");
  await guest.shows("#welcome", "Ann offers a draw");
  await guest.press("Accept");
  await host.shows("#status", "drawn: agreement");
  assert.match(readFileSync(await guest.download("Save"), "utf8"), /Date "2.*White "Ann".*TimeControl "300\+3".*%clk/s);
});

test("a tab that comes back through the list is asked for its side, and sees nothing before", async (t) => {
  const site = fresh(t);
  const white = await site.serve("chess+fog");
  await white.seat("Black", "tab");
  await white.page.waitForURL(/side=white/);
  await white.play("a2 a3");
  const returning = await site.open("?game=1");
  await returning.shows("#welcome", "Which side");
  assert.equal(await returning.page.locator("#board [data-piece]").count(), 0);
  await returning.press("Play Black");
  await returning.play("h7 h6");
  assert.deepEqual(await returning.history(), ["?", "h6"]);
});

test("a game goes back and forth by link until one side resigns", async (t) => {
  const site = fresh(t);
  const mine = await site.studio();
  await mine.play("e2 e4");
  const theirs = await site.open(await mine.share());
  await theirs.shows("#welcome", "You play Black");
  await theirs.play("e7 e5");
  await mine.page.goto(await theirs.share());
  await mine.shows("#welcome", "You play White");
  await mine.turnTo("Game");
  mine.page.once("dialog", (dialog) => dialog.accept());
  await mine.press("Resign");
  await mine.shows("#status", "resignation");
  await theirs.page.goto(await mine.share());
  await theirs.shows("#status", "black wins: resignation");
  for (const tab of [mine, theirs]) {
    await tab.press("New game");
    await tab.shows("#games li", "e4 e5");
    assert.equal(await tab.page.locator("#games li").count(), 1);
  }
});

test("the first screen offers a game against the engine", async (t) => {
  const tab = await fresh(t).studio();
  await tab.press("Play the engine");
  await tab.lacks("#welcome");
  await tab.click("e2", "e4");
  await tab.page.locator("#history button").nth(1).waitFor({ state: "attached" });
});
