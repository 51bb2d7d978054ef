// The static build, as a newcomer and a friend use it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { CHESS, PHONE, sites } from "./harness.js";

const fresh = sites();

const RACE = `//! Race: the first to the far rank wins <b>at once</b>.
game.board(5, 5);
game.piece("R", "runner", "fK");
game.armies(["RRRRR"]);
game.win("home", reaches("R", rank(5)));
`;
const SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><script>alert(1)</script><circle cx="4" cy="4" r="4"/></svg>';

test("a game is written from nothing, broken, mended, played, shared and continued elsewhere", async (t) => {
  const site = fresh(t);
  const tab = await site.studio();
  await tab.write(RACE);
  await tab.shows("#title", "Race");
  await tab.play("a1 a2");

  await tab.write(RACE.replace("game.armies", "game.armys"));
  await tab.shows(".cm-lintRange-error", "armys");
  await tab.shows("#problem", "did you mean");
  await tab.page.reload();
  await tab.shows(".cm-lintRange-error", "armys");
  await tab.holds("a2", /runner/);
  await tab.write(RACE.replace("fK", "fKsW"));
  await tab.lacks("#problem");
  assert.equal((await tab.history()).length, 1);

  await tab.turnTo("Game");
  await tab.act(() => tab.seat("Black", "2"));
  const [link, played] = [await tab.share(), await tab.history()];
  assert(link.startsWith(`${site.url}#v1.`));

  const friend = await site.open(link);
  await friend.shows("#rules", "wins <b>at once</b>");
  assert.deepEqual(await friend.history(), played);
  await friend.play("a2 b2");
  const reply = await friend.share();
  await friend.act(() => friend.press("Play the engine"));
  await friend.turnTo("Edit");
  assert.equal(await friend.script(), RACE.replace("fK", "fKsW"));

  // The reply continues the designer's own game.
  const own = new URL(tab.page.url()).searchParams.get("game");
  await tab.page.goto(reply);
  await tab.shows("#news", "continues this game");
  assert.deepEqual([(await tab.history()).length, new URL(tab.page.url()).searchParams.get("game")], [3, own]);
  assert.match(site.run("actions", reply, "--json"), /"turn":"black"/);
});

test("the command line makes the same link, and the studio opens it", async (t) => {
  const site = fresh(t);
  await site.host();
  site.write("mine.rhai", RACE);
  const link = site.run("share", "mine.rhai", "--moves", "c1c2", "--seed", "18446744073709551615", "--studio", site.url).trim();
  const tab = await site.open(link);
  await tab.holds("c2", /runner/);
  assert.match(readFileSync(await tab.download("Save"), "utf8"), /Seed "18446744073709551615"/);
  await tab.act(() => tab.press("Play the engine").then(() => tab.click("a5", "a4")));

  for (const [bad, message] of [[link.slice(0, -9), "cut short"], [link.replace("#v1.", "#v7."), "later"], [link + "A".repeat(1_000_000), "too large"]]) {
    await (await site.open(bad)).shows("#refused", message);
  }
});

test("on a phone, a piece is designed, pictured and placed without typing a line", async (t) => {
  const site = fresh(t);
  site.device = PHONE;
  const tab = await site.studio();
  const touch = (/** @type {string} */ name) => tab.page.getByRole("button", { name, exact: true }).tap();
  await touch("Add a piece");
  await touch("2 forward, 1 right");
  await tab.page.getByLabel("goes on in a line").tap();
  await touch("1 forward, 1 left");
  await tab.page.getByLabel("Its picture").setInputFiles(site.write("bad.png", "not a picture"));
  await tab.shows("#designer .lines", "is not an SVG or PNG");
  await tab.page.getByLabel("Its picture").setInputFiles(site.write("dot.svg", SVG));
  await tab.shows("#designer .lines", /game.piece\("Q", "invention", "BN"\);\s+game.picture/);
  await touch("Add it to the script");
  await tab.holds("d1", /invention/);

  await touch("Set up the board");
  await tab.page.getByLabel("White invention").tap();
  await tab.page.locator('#position [data-square="e4"]').tap();
  await tab.page.waitForSelector('#position [data-piece="e4"]');
  await touch("Make it the start");
  await tab.shows('#board [data-square="e4"] title', /invention/);
  await touch("Add a rule");
  await touch("The king wins by reaching the centre.");

  const friend = await site.open(await tab.share());
  await friend.shows("#rules .rulings", /centre: .*king/);
  assert(await friend.page.locator("#board image").first().getAttribute("href").then((href) => href?.startsWith("data:image/svg+xml")));
  assert.equal(await friend.page.locator("#board script").count(), 0);
  await friend.act(() => friend.tap("e4", "f6"));
});

test("the editor completes and explains the API, and copies a built-in game", async (t) => {
  const tab = await fresh(t).studio();
  await tab.shows("#copies option", "shogi");
  await tab.write(CHESS);
  await tab.page.keyboard.type("game.forbi");
  await tab.shows(".cm-completionInfo", "game.forbid(name: string");
  tab.page.on("dialog", (dialog) => dialog.accept());
  await tab.page.selectOption("#copies", "xiangqi");
  await tab.holds("b3", /cannon/);
  assert.match(readFileSync(await tab.download("Download"), "utf8"), /^\/\/! Xiangqi/);
});

test("the tools check, playtest and test a game, and the REPL changes it", async (t) => {
  const tab = await fresh(t).studio();
  await tab.write(`${RACE}game.piece("X", "ghost", "W");\n`);
  await tab.turnTo("Tools");
  assert.match(await tab.tool(() => tab.press("Check")), /ghost.*played 20 random games/s);
  assert.match(await tab.tool(() => tab.type("playtest 4").then(() => tab.shows("#log", "playtest 4"))), /4 games/);
  await tab.shows(".tested", /the script of “Race”.*"ghost"/s);
  assert.equal(await tab.page.textContent(".tested b"), "");
  await tab.type('game.piece("Y", "camel");');
  await tab.shows(".tested b", "changed since");
  await tab.turnTo("Tools");
  assert.match(readFileSync(await tab.download("Save the report with its charts"), "utf8"), /<svg/);
  assert.match(readFileSync(await tab.download("Rule sheet"), "utf8"), /runner/);

  await tab.page.click("#test summary");
  await tab.shows("#test[open]", "Test");
  await tab.page.fill("#test-lines", "load my-game.rhai\nperft 1\n");
  assert.match(await tab.tool(() => tab.press("Run the test")), /> perft 1\n13/);
  await tab.press("Accept this output");
  assert.match(await tab.tool(() => tab.press("Run the test")), /The test passes/);
  await tab.page.fill("#test-lines", "load my-game.rhai\nexpect legal a1a3\n");
  assert.match(await tab.tool(() => tab.press("Run the test")), /The test fails/);

  await tab.type("let answer = 6;");
  await tab.type("put R c3");
  await tab.holds("c3", /runner/);
  await tab.type("answer * 7");
  await tab.shows("#message", "42");
  await tab.type("save mine");
  await tab.shows("#message", "cannot name a file");

  // The board goes on answering while a tool runs, and stopping the tool loses nothing.
  await tab.page.fill("#test-lines", "perft 30\n");
  const stopped = await tab.tool(async () => {
    await tab.press("Run the test");
    await tab.play("a1 a2");
    await tab.press("Stop");
  });
  assert.match(stopped, /Stopped/);
  await tab.type("moves");
  await tab.shows("#message", "a2");
});

test("a playtest shares its games among workers, and plays the same ones as the program", async (t) => {
  const site = fresh(t);
  const script = `${RACE}game.option("idle", false, "Does nothing");\n`;
  const tab = await site.studio();
  await tab.write(script);
  await tab.turnTo("Tools");
  await tab.page.selectOption("#tool-level", "1");
  await tab.page.selectOption("#tool-compare", "vary idle");
  const report = await tab.tool(() => tab.press("Playtest"));
  site.write("race.rhai", script);
  const own = site.run("playtest", "race.rhai", "--vary", "idle", "--games", "20", "--white", "level=1", "--black", "level=1");
  const figures = (/** @type {string} */ text) => text.slice(text.indexOf("Results")).match(/\d+\.\d/g)?.sort();
  assert.deepEqual(figures(report), figures(own));
  assert.match(report, /With idle=true/);
  assert.match(await tab.tool(() => tab.press("Balance")), /best setting found is idle=false/);

  await tab.page.fill("#tool-games", "100000");
  const stopped = await tab.tool(async () => {
    await tab.press("Playtest");
    await tab.shows("#tool-count", /^[1-9]\d*\/200000 games/);
    await tab.press("Stop");
  });
  assert.match(stopped, /Stopped/);
  assert.match(await tab.tool(() => tab.type("playtest 2").then(() => tab.shows("#log", "playtest 2"))), /4 games/);
});

test("a puzzle is found, and a friend solves it from its link", async (t) => {
  const site = fresh(t);
  const tab = await site.studio();
  // A runner with three ways forward never has just one way to win.
  await tab.write(RACE.replace("fK", "fmW fcF"));
  await tab.turnTo("Tools");
  await tab.page.selectOption("#tool-level", "1");
  await tab.page.selectOption("#tool-theme", "piece runner");
  assert.match(await tab.tool(() => tab.press("Puzzles")), /Puzzle 5: \w+ to move and win in 2/);
  const pgn = readFileSync(await tab.download("Save them with their solutions"), "utf8");
  const [key, defence, win] = pgn.match(/^\d.*/m)?.[0].split(" ").filter((word) => /^[a-zA-Z]/.test(word)) ?? [];
  await tab.page.locator(".puzzle button").first().click();

  const link = await tab.page.inputValue("#link");
  const friend = await site.open(link);
  await friend.shows("#status", "Puzzle, win in 2");
  await friend.type("hint");
  await friend.shows("#message", "give the puzzle away");
  const start = JSON.parse(site.run("actions", link, "--json"));
  const after = (/** @type {string} */ action) => site.run("actions", link, "--moves", action, "--json");
  await friend.type(start.actions.find((/** @type {string} */ id) => after(id) !== after(key)));
  await friend.shows("#message", "does not win in 2");
  await friend.type(key);
  await friend.shows("#status", "Puzzle, win in 1");
  await friend.type("moves");
  await friend.shows("#message", defence);
  await friend.type(win);
  await friend.shows("#status", "Solved!");
});

test("the engine plays in real time, and under the fog", async (t) => {
  const site = fresh(t);
  await site.host();
  for (const variant of ["chess+kungfu", "chess+fog"]) {
    const tab = await site.open(site.run("share", variant, "--studio", site.url).trim());
    await tab.press("Play the engine");
    await tab.click("e2", "e4");
    await tab.page.locator("#history button").nth(1).waitFor({ state: "attached" });
  }
});

test("one saved page plays with no server", async (t) => {
  const site = fresh(t);
  const tab = await site.studio();
  await tab.write(RACE.replace("at once", "</script>"));
  await tab.press("Share");
  const file = site.write("race.html", readFileSync(await tab.download("Save as one page")));
  await site.stop();

  const friend = await site.open(pathToFileURL(file).href);
  await friend.press("Play the engine");
  await friend.click("a1", "a2");
  await friend.page.locator("#history button").nth(1).waitFor({ state: "attached" });
  await friend.page.goto(pathToFileURL(file).href);
  await friend.shows("#title", "Race");
  assert.equal((await friend.history()).length, 2);
});

test("a script outlasts a word that loads another game, and opens even when it is broken", async (t) => {
  const site = fresh(t);
  const tab = await site.studio();
  await tab.write(RACE);
  await tab.shows("#title", "Race");
  await tab.type("load shogi");
  await tab.shows("#title", "Shogi");

  await tab.page.setInputFiles("#file", site.write("draft.rhai", "game.bord(5, 5);"));
  await tab.shows(".cm-lintRange-error", "bord");
  await tab.press("New game");
  await tab.shows("#games", "Race");
});

test("the keyboard alone sets up a position", async (t) => {
  const tab = await fresh(t).studio();
  await tab.script();
  await tab.page.focus("#arrange");
  await tab.page.keyboard.press("Enter");
  await tab.page.waitForSelector('#position [data-square="a1"]:focus');
  for (const key of ["ArrowRight", "ArrowUp", "Enter"]) await tab.page.keyboard.press(key);
  await tab.lacks('#position [data-piece="b2"]');
  await tab.page.focus("#play-position");
  await tab.page.keyboard.press("Enter");
  await tab.shows('#board [data-square="b2"] title', /^b2$/);
});

test("a browser that stores nothing still opens a link, and says that it keeps nothing", async (t) => {
  const site = fresh(t);
  await site.host();
  const block = () => void Object.defineProperty(window, "localStorage", { get: () => { throw new Error("blocked"); } });
  const tab = await site.open(site.run("share", "shogi", "--studio", site.url).trim(), (page) => page.addInitScript(block));
  await tab.shows("#problem", "not being kept");
  await tab.play("c3 c4");
});
