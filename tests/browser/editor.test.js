// The editor and the guests of `heterodox serve`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { CHESS, sites } from "./harness.js";

const fresh = sites();

test("the editor writes the script, follows the disk, and never writes over a change there", async (t) => {
  const site = fresh(t);
  const path = site.write("mine.rhai", "game.extend(");
  const tab = await site.serve("mine.rhai");
  await tab.write(`//! One: a test.\n${CHESS}`);
  await tab.shows("#title", "One");
  assert.equal(readFileSync(path, "utf8"), `//! One: a test.\n${CHESS}`);
  await tab.play("e2 e4");

  site.write("mine.rhai", `//! Two: a test.\n${CHESS}`);
  await tab.shows(".cm-content", "Two");

  await site.stop();
  await tab.write(`//! Typed: a test.\n${CHESS}`);
  site.write("mine.rhai", `//! Three: a test.\n${CHESS}`);
  await site.restart("mine.rhai");
  await tab.page.waitForSelector("#conflict");
  await tab.page.reload();
  await tab.page.waitForSelector("#conflict");
  assert.match(await tab.script(), /Typed/);
  assert.match(readFileSync(path, "utf8"), /Three/);
  await tab.press("Drop my text");
  await tab.shows(".cm-content", "Three");
  assert.deepEqual(await tab.history(), ["e4"]);
});

test("a built-in game becomes one's own, and its link opens on the server's page", async (t) => {
  const site = fresh(t);
  const tab = await site.serve("chess+atomic");
  await tab.page.keyboard.press("e");
  assert.match(await tab.script(), /game.extend\("chess\+atomic"\)/);
  await tab.write(`${await tab.script()}game.piece("Q", "griffon");`);
  await tab.holds("d1", /griffon/);
  const link = await tab.share();
  const elsewhere = fresh(t);
  await elsewhere.start();
  const friend = await elsewhere.open(link.slice(link.indexOf("#")));
  await friend.holds("d1", /griffon/);
  assert.notEqual(new URL(friend.page.url()).searchParams.get("game"), "1");
});

test("a guest who is invited plays one side, and can only ask to take back", async (t) => {
  const site = fresh(t);
  const host = await site.serve("--listen", "127.0.0.1");
  await host.seat("Black", "guest");
  await host.page.waitForSelector("#sharing[open]");
  const guest = await site.open(await host.page.inputValue("#link"));
  await host.page.keyboard.press("Escape");
  await host.play("e2 e4");
  await guest.holds("e4", /pawn/);
  await guest.play("e7 e5");
  for (const control of ["#new", "#edit-tab", "#restart"]) await guest.lacks(control);
  await guest.press("Undo");
  await host.shows("#welcome", "Black asks to take a move back");
  await host.press("Accept");
  await guest.holds("e5", null);
});

test("the words `check` and `playtest` run their tools on the script on disk, and can be stopped", async (t) => {
  const site = fresh(t);
  site.write("mine.rhai", `${CHESS}game.piece("X", "ghost", "W");\n`);
  const tab = await site.serve("mine.rhai");
  await tab.type("check 1");
  await tab.shows("#log", "ghost");
  await tab.page.selectOption("#tool-level", "1");
  await tab.type("playtest 1");
  await tab.shows("#log .tested", "ghost");
  await tab.type("playtest 100000");
  await tab.press("Stop");
  await tab.shows("#log", "Stopped");
});
