// Games without turns.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { sites } from "./harness.js";

const site = sites();

test("two tabs play Kung-Fu, and the record replays", async (t) => {
  const here = site(t);
  const white = await here.serve("chess+kungfu", "--set", "cooldown=600");
  await white.seat("Black", "Another tab");
  const link = await white.page.getByRole("link", { name: "Open it" }).getAttribute("href");
  const black = await here.open(new URL(link ?? "").search);

  await black.play("e7 e5", "f7 f6");
  await white.shows("#history", "f6");
  await white.play("e2 e4");
  await black.page.locator("[data-piece=e4] .timer").waitFor();
  await white.click("e4", "d5");
  await white.shows("#message", "not legal");
  await black.click("d2", "d4");
  await black.shows("#message", "another tab plays white");

  await white.turnTo("Rules");
  await white.page.fill("[name=cooldown]", "1");
  await white.page.keyboard.press("Enter");
  await white.turnTo("Game");
  await white.press("Go on");
  await white.play("d1 h5");
  await black.play("g7 g5");
  await white.shows("#history", "g5");
  await white.page.locator("[data-piece=h5] .timer").waitFor({ state: "detached" });
  await white.act(() => white.drag("h5", "e8"));
  await black.shows("#status", "white wins");

  await white.type("fen");
  await white.shows("#message", "/");
  const shown = await white.page.textContent("#message");
  const saved = await white.download("Save");
  assert.match(readFileSync(saved, "utf8"), /wait:\d+/);
  const { fen, result } = JSON.parse(here.run("replay", saved, "--json"));
  assert.deepEqual([fen, result], [shown, "1-0"]);
});

test("the engine plays Kung-Fu without waiting for a turn", async (t) => {
  const tab = await site(t).serve("chess+kungfu");
  await tab.seat("Black", "Engine, level 4");
  await tab.press("Start");
  await tab.page.locator("#history li > div:last-child button").nth(1).waitFor();
});

test("a resting piece says for how long, and a move does not end a pause", async (t) => {
  const here = site(t);
  await here.serve("chess+kungfu", "--set", "cooldown=600");
  const [white, black] = [await here.open("?game=1&side=white"), await here.open("?game=1&side=black")];
  await white.play("e2 e4");
  await white.shows("[data-piece=e4] text", /^\d+s$/);
  await white.click("e4", "e5");
  await white.shows("#message", /resting for another \d+\.\d s/);

  await white.press("Pause");
  await black.shows("#status", "Paused");
  await black.click("d7", "d5");
  await black.shows("#message", "the game is paused");
  assert.deepEqual(await black.history(), ["e4"]);
  await white.press("Go on");
  await black.lacks("#message:not(:empty)");
  await black.play("d7 d5");
});
