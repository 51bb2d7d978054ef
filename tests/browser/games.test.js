// Starting, listing and closing games, and finding them again after the server has stopped.

import assert from "node:assert/strict";
import { test } from "node:test";

import { CHESS, sites } from "./harness.js";

/** @import { WebSocketRoute } from "playwright-core" */

const site = sites();

test("a new game is chosen with its modifiers and options", async (t) => {
  const tab = await site(t).serve("chess", "--moves", "d4");
  const { page } = tab;
  await tab.press("New game");
  await page.getByLabel("Variant").selectOption("hecatomb");
  await page.locator("#preview [name=piece]").selectOption("rook");
  await page.check("[value=atomic][type=checkbox]");
  await page.check("[value=bandersnatch]");
  await tab.shows("#preview .refusal", /atomic/i);
  assert(await page.isDisabled("#start"));
  await page.uncheck("[value=bandersnatch]");
  await page.locator("#preview .refusal").waitFor({ state: "detached" });
  await page.click("#start");
  await tab.shows("#title", /Hecatomb.*Atomic/);
  await tab.holds("d4", /white rook/);

  await page.getByRole("tab", { name: "Rules" }).click();
  await tab.shows("#rules", "Kevin Maroney");
  await page.locator("#rules figure", { hasText: "Rook" }).locator("svg").first().waitFor();
  await tab.press("New game");
  await page.getByRole("link", { name: "1. Chess" }).click();
  await tab.shows("#history", "d4");
});

test("neither a reload nor a dropped connection loses the game", async (t) => {
  const here = site(t);
  const other = await here.serve("chess");
  /** @type {WebSocketRoute[]} */
  const sockets = [];
  const tab = await here.open("?game=1&side=white", (page) =>
    page.routeWebSocket(/socket/, (socket) => void sockets.push(socket.connectToServer())));
  await tab.play("e2 e4");
  await sockets[0].close();
  await other.shows("#history", "e4");
  await other.play("c7 c5");
  await tab.holds("c5", /black pawn/);
  await tab.page.reload();
  await tab.shows("#history", "c5");
  await tab.play("g1 f3");
  assert.equal(await tab.page.getByLabel("Black", { exact: true }).inputValue(), "tab");
});

test("after a restart both tabs have their game, their seats and the script on disk", async (t) => {
  const here = site(t);
  here.write("mine.rhai", CHESS);
  await here.serve("mine.rhai");
  const [white, black] = [await here.open("?game=1&side=white"), await here.open("?game=1&side=black")];
  await white.play("e2 e4");
  await here.stop();
  await black.shows("#connection", "Reconnecting");
  await here.restart("shogi");
  await black.lacks("#connection:not(:empty)");
  await black.play("c7 c5");
  await white.holds("c5", /black pawn/);
  assert.equal(await white.page.getByLabel("Black", { exact: true }).inputValue(), "tab");
  here.write("mine.rhai", `${CHESS}game.piece("N", "centaur", "KN");`);
  await white.holds("b1", /centaur/);
});

test("the list tells games apart, and a closed game can be reopened", async (t) => {
  const here = site(t);
  const first = await here.serve("chess", "--moves", "d4 d5");
  const tab = await here.open();
  await tab.press("New game");
  await tab.page.locator("#start").dblclick();
  await tab.page.waitForURL(/game=2/);
  await tab.play("e2 e4");
  await tab.press("New game");
  await tab.shows("#games li", /2\. Chess.*e4 · black to move/);
  await tab.shows("#games li", /1\. Chess.*d4 d5 · white to move/);
  assert.equal(await tab.page.locator("#games li").count(), 2);

  await tab.press("Close game 1");
  await tab.shows("#games h3", "Closed");
  await first.shows("#problem", "Game 1 is closed");
  assert.equal(await first.page.textContent("#connection"), "");
  await first.press("Reopen this game");
  await first.lacks("#problem");
  await first.shows("#history", "d5");
  await first.play("c2 c4");
  assert.deepEqual(await first.history(), ["d4", "d5", "c4"]);
});

test("an unknown address shows no other game, and a new one can be started from it", async (t) => {
  const here = site(t);
  await here.serve("chess", "--moves", "e4");
  const tab = await here.open("?game=7");
  await tab.shows("#problem", "there is no game 7");
  assert.equal(await tab.page.locator("#board svg").count(), 0);
  await tab.press("New game");
  await tab.press("Start");
  await tab.play("d2 d4");
});
