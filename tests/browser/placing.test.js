// Actions that are no move from one square to another: placements, and what a piece does where it stands.

import assert from "node:assert/strict";
import { test } from "node:test";

import { CHESS, sites } from "./harness.js";

const site = sites();

test("the duck's squares are marked, a wrong click leaves them so, and the duck is no hole", async (t) => {
  const tab = await site(t).serve("duck");
  await tab.play("e2 e4");
  assert.equal((await tab.marked()).length, 32);
  await tab.click("d2");
  await tab.shows("#message", "d2 is not legal");
  assert.deepEqual([(await tab.marked()).length, await tab.marked("selected")], [32, []]);
  await tab.play("d5");
  await tab.holds("d5", /duck/);
  assert.equal(await tab.page.locator("#board .hole").count(), 0);
});

test("a wrong click keeps the kind that is being placed in hand", async (t) => {
  const tab = await site(t).serve("placement");
  for (const wrong of ["e5", "e2", "e7", "black@Q"]) {
    await tab.click("white@Q", wrong);
    assert.deepEqual(await tab.marked("selected"), ["white@Q"], wrong);
  }
  await tab.play("d1");
  await tab.holds("d1", /white queen/);
});

test("a click on a stone hides no square of a placement", async (t) => {
  const tab = await site(t).serve("flipello");
  const targets = await tab.marked();
  for (const stone of ["d4", "e4", "d5", "e5"]) {
    await tab.click(stone);
    assert.deepEqual(await tab.marked(), targets, stone);
  }
  await tab.play(`${targets[0]}`);
});

test("an arrow is shot by a click on its square, with or without the amazon, or by a drag", async (t) => {
  const tab = await site(t).serve("amazons");
  await tab.play("d1 d5");
  await tab.click("b2");
  await tab.shows("#message", "not legal");
  await tab.play("a2", "a7 b7", "b7 b9", "g1 g5");
  await tab.act(() => tab.drag("g5", "g8"));
  for (const square of ["a2", "b9", "g8"]) await tab.holds(square, /hole/);
});

test("a stone of Ataxx grows by the gesture with which it jumps, or by a click beside it", async (t) => {
  const tab = await site(t).serve("ataxx");
  await tab.click("g1");
  assert.deepEqual(await tab.marked(), ["e1", "e2", "e3", "f1", "f2", "f3", "g2", "g3"]);
  await tab.play("f2");
  await tab.act(() => tab.drag("a1", "b2"));
  await tab.play("b6", "g7 e5");
  assert.deepEqual((await tab.history()).map((text) => text.includes("@")), [true, true, true, false]);
});

test("a refused move drops no piece of the same kind", async (t) => {
  const tab = await site(t).serve("crazyhouse", "--fen", "4k3/8/8/8/8/8/4P3/4K3[P] w");
  await tab.drag("e2", "d3");
  await tab.shows("#message", "e2d3 is not legal");
  assert.deepEqual(await tab.history(), []);
});

test("a wall in place of a move is confirmed first", async (t) => {
  const here = site(t);
  here.write("mine.rhai", `import "lib/walls" as walls;\n${CHESS}walls::or_move(game, everywhere());`);
  const tab = await here.serve("mine.rhai");
  await tab.act(() => tab.click("e5").then(() => tab.choose("Wall")));
  await tab.holds("e5", /hole/);
  await tab.play("d7 d5");
  await tab.holds("d5", /black pawn/);
});

for (const [game, fen, square, button] of [
  ["ultima", "7k/8/8/3i4/3P4/8/8/K7 w", "d4", "d4: remove"],
  ["sittuyin", "7k/8/8/3P4/8/8/8/KR6[] w", "d5", "d5: general"],
]) {
  test(`putting a piece down does nothing in ${game}, where a button acts in place`, async (t) => {
    const tab = await site(t).serve(game, "--fen", fen);
    const { mouse } = tab.page;
    await tab.click(square, square);
    assert.deepEqual(await tab.marked("selected"), []);
    await tab.click(square);
    const { x, y } = await tab.middle(square);
    await mouse.down();
    await mouse.move(x + 90, y);
    await mouse.move(x, y);
    await mouse.up();
    await tab.page.keyboard.press("Escape");
    await tab.settle();
    assert.deepEqual(await tab.history(), []);
    await tab.act(() => tab.press(button));
  });
}

test("an action with an amount asks for it", async (t) => {
  const here = site(t);
  const bet = 'game.variable("stake", #{ label: "stake" }); game.action("bet", #{ amount: true, tag: "bet", effect: add("stake", amount()) });';
  here.write("mine.rhai", CHESS + bet);
  const tab = await here.serve("mine.rhai");
  tab.page.once("dialog", (dialog) => dialog.accept("12"));
  await tab.press("Bet");
  await tab.shows("#legend", "Stake: 12");
});
