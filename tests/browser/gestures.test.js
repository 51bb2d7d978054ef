// One gesture makes one action at most, and one that makes none is told why.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { CHESS, PHONE, ROOT, sites } from "./harness.js";

const site = sites();

test("a refused move names its rule, and a promotion asks for the piece", async (t) => {
  const tab = await site(t).serve("chess", "--fen", "4r1k1/P7/8/8/8/8/4B3/4K3 w");
  await tab.drag("e2", "d3");
  await tab.shows("#message", /e2d3 is not legal[^]*check: a side may not leave its king in check/);
  await tab.click("e2", "e8");
  await tab.shows("#message", "e2e8 is not legal");
  await tab.act(() => tab.click("a7", "a8").then(() => tab.choose("Knight")));
  await tab.holds("a8", /white knight/);
});

test("the tap that opens the choice of a promotion does not also make it", async (t) => {
  const here = site(t);
  here.device = PHONE;
  const tab = await here.serve("chess", "--fen", "8/7P/8/2k5/8/8/8/K7 w");
  await tab.tap("h7");
  const { x, y } = await tab.middle("h8");
  await tab.page.touchscreen.tap(x, y + 18);
  await tab.page.getByRole("menuitem", { name: "Rook" }).tap();
  await tab.shows("#history", "h8=");
  assert.deepEqual(await tab.history(), ["h8=R"]);
});

test("a double click on a button acts for one side only", async (t) => {
  const here = site(t);
  const laid = "d2d3 d7d6 d1d2:charge d8d7:charge";
  const tab = await here.serve("construction", "--moves", laid);
  const { mouse } = tab.page;
  /** @param {string} selector The second click comes once the other side's buttons are there. */
  const clickTwice = async (selector) => {
    await tab.page.locator(selector).first().hover();
    await tab.act(() => mouse.down().then(() => mouse.up()));
    await mouse.down({ clickCount: 2 });
    await mouse.up({ clickCount: 2 });
    await tab.settle();
  };
  await clickTwice("#offers button[value=detonate]");
  assert.equal((await tab.history()).length, 5);

  await here.restart("dice-armies", "--seed", "1");
  await tab.page.goto(here.url);
  await clickTwice("#offers button");
  assert.equal((await tab.history()).length, 1);
});

test("a piece in the opponent's tray drops none of one's own", async (t) => {
  const tab = await site(t).serve("crazyhouse", "--fen", "4k3/8/8/8/8/8/8/4K3[Nn] w");
  await tab.drag("black@N", "e4");
  await tab.shows("#message", "that piece is black's");
  await tab.click("black@N", "d4");
  await tab.settle();
  assert.deepEqual(await tab.history(), []);
});

test("a click on one's own piece shows the push onto it first, and can pick it up instead", async (t) => {
  const tab = await site(t).serve("construction");
  await tab.click("c1", "b1");
  await tab.page.locator("#board.preview").waitFor();
  await tab.holds("a1", /Dump Truck/);
  await tab.choose("Pick up b1 instead");
  await tab.holds("a1", /Crane/);
  assert.deepEqual([await tab.marked("selected"), await tab.history()], [["b1"], []]);
  await tab.act(() => tab.click("c1", "b1").then(() => tab.choose("Push")));
  await tab.lacks("#board.preview");
  await tab.holds("a1", /Dump Truck/);
});

test("a pinned pawn and castling through check are refused with the attacker's name", async (t) => {
  const tab = await site(t).serve("chess", "--fen", "8/K3P2r/8/8/8/8/8/7k w");
  await tab.drag("e7", "e8");
  await tab.shows("#message", /rook on h7/);
  await tab.type("fen 4kr2/8/8/8/8/8/8/4K2R w K");
  await tab.holds("f8", /black rook/);
  await tab.drag("e1", "g1");
  await tab.shows("#message", /rook on f8/);
});

test("castlings with one rook are told apart by the king's square", async (t) => {
  const tab = await site(t).serve("superknights2", "--fen", "5k4/10/10/10/10/10/10/10/10/5K3R[] w K");
  await tab.click("f1", "j1");
  const items = await tab.page.getByRole("menuitem").allTextContents();
  assert.deepEqual(items.sort(), ["Castle to g1", "Castle to h1", "Castle to i1"]);
});

test("a hand that has no drops cannot be picked from", async (t) => {
  const tab = await site(t).serve("dice-armies", "--set", "white_roll=11111111115567");
  await tab.click("white@P");
  await tab.shows("#message", "choose from the list");
  assert.deepEqual(await tab.marked("selected"), []);
  assert.equal(await tab.page.locator("[data-hand]:not(.idle)").count(), 0);
});

test("every victim of an action is marked", async (t) => {
  const here = site(t);
  here.write("mine.rhai", `${CHESS}game.action("sweep", #{ piece: "R", gait: "mW", takes: target().around() & enemy() });`);
  const tab = await here.serve("mine.rhai", "--fen", "4k3/8/8/2p1p3/8/3R4/8/4K3 w");
  await tab.click("d3");
  assert.deepEqual(await tab.marked("victim"), ["c5", "e5"]);
});

test("a chain of jumps is entered leg by leg, and can be called off on the way", async (t) => {
  const tab = await site(t).serve("checkers", "--fen", "1m6/8/3m1m2/8/3m4/2M5/8/8 w");
  await tab.click("c3");
  assert.deepEqual(await tab.marked(), ["e5"]);
  await tab.click("e5");
  assert.deepEqual(await tab.marked(), ["c7", "g7"]);
  await tab.click("a1");
  assert.deepEqual([await tab.marked(), await tab.history()], [[], []]);
  await tab.drag("c3", "e5");
  await tab.act(() => tab.drag("e5", "g7"));
  assert.deepEqual(await tab.history(), ["cxe5xg7"]);
});

test("a lion stops on a second click, goes back to its square, or passes by a button", async (t) => {
  const here = site(t);
  here.write("lion.rhai", `${CHESS}game.piece("L", "lion");`);
  const tab = await here.serve("lion.rhai", "--fen", "7k/8/8/8/2pp4/3L4/8/K7 w");
  await tab.act(() => tab.click("d3", "d4", "d3"));
  await tab.play("h8 g8");
  await tab.act(() => tab.click("d3", "c4", "c4"));
  await tab.play("g8 h8");
  await tab.act(() => tab.press("Pass"));
  assert.deepEqual(await tab.history(), ["Lxd4-d3", "Kg8", "Lxc4", "Kh8", "pass"]);
});

test("a blast shows its victims, and so does a capture that a rule makes afterwards", async (t) => {
  const here = site(t);
  const tab = await here.serve("atomic", "--moves", "Nf3 a6 Ne5 a5");
  await tab.click("e5");
  assert.deepEqual(await tab.marked("victim"), ["c8", "d8", "e8", "f8", "g8"]);
  const { x, y } = await tab.middle("d7");
  await tab.page.mouse.move(x, y);
  assert.deepEqual(await tab.marked("victim"), ["c8", "d8", "e8"]);

  await here.restart(join(ROOT, "tests/published/ultima.rhai"), "--fen", "7k/8/8/3p4/3W4/8/8/K7 w");
  await tab.page.goto(here.url);
  await tab.click("d4");
  assert.deepEqual(await tab.marked("victim"), ["d5"]);
});

test("the choices of a menu have names and pictures", async (t) => {
  const here = site(t);
  const tab = await here.serve("seirawan");
  const choices = () => tab.page.locator("#chooser button:has(svg)").allTextContents();
  await tab.click("b1", "c3");
  assert.deepEqual(await choices(), ["Move", "Move, with hawk on b1", "Move, with elephant on b1"]);
  await tab.choose("Move, with hawk on b1");
  await tab.holds("b1", /white hawk/);

  await here.restart("shogi", "--moves", "c3c4 g7g6");
  await tab.page.goto(here.url);
  await tab.click("b2", "h8");
  assert.deepEqual(await choices(), ["Horse", "Capture as bishop"]);
});

test("a preview shows its victims, and ends when another position is looked at", async (t) => {
  const tab = await site(t).serve("construction", "--moves", "d2d3 d7d6 d1d2:charge d8d7:charge");
  await tab.page.hover("#offers button[value=detonate]");
  await tab.page.locator("#board.preview").waitFor();
  assert.deepEqual(await tab.marked("victim"), ["c1", "c2", "d1", "d3", "e1", "e2"]);
  await tab.page.keyboard.press("ArrowLeft");
  await tab.lacks("#board.preview");
  await tab.holds("d7", null);
  await tab.holds("e1", /Contractor/);
});

test("the next side's button does not preview itself over the result of a click", async (t) => {
  const here = site(t);
  here.write("mine.rhai", `${CHESS}game.action("disarm", #{ tag: "disarm", effect: remove(own("Q")) });`);
  const tab = await here.serve("mine.rhai", "--moves", "e4 e5");
  const box = await tab.page.locator("#offers button").boundingBox();
  assert(box);
  await tab.act(() => tab.page.mouse.click(box.x + 9, box.y + 9));
  await tab.page.mouse.move(box.x + 12, box.y + 10);
  await tab.settle();
  assert.equal(await tab.page.locator("#board.preview").count(), 0);
  await tab.holds("d8", /black queen/);
  await tab.page.mouse.move(0, 0);
  await tab.page.hover("#offers button");
  await tab.holds("d8", null);
});
