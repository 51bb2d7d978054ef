// Games that need more of the board than chess does.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { sites } from "./harness.js";

const site = sites();

test("a game of Construction uses every kind of action", async (t) => {
  const tab = await site(t).serve("construction", "--fen", "6k1/5p2/4K2N/8/p3p1pP/4P1Q1/2B5/Rp6 w");
  const corner = ["g8", "h8"];
  const blackWaits = async () => {
    await tab.play(corner.join(" "));
    corner.reverse();
  };
  /** @param {() => Promise<unknown>} gesture */
  const turn = (gesture) => tab.act(gesture).then(blackWaits);

  await turn(() => tab.click("a1", "a4"));
  await tab.holds("a4", /white Crane carrying black Tug/);
  assert.equal(await tab.page.locator("[data-piece=a4] .load").count(), 1);
  await turn(() => tab.drag("a4", "a5"));
  await turn(() => tab.press("a5: exit"));
  await tab.shows("[data-hand='white@R'] title", "limbo: 1");
  await turn(() => tab.drag("white@R", "a2"));
  await tab.holds("a2", /white Crane/);

  await turn(() => tab.click("c2", "b1"));
  await tab.holds("b1", /white Bulldozer/);
  await turn(() => tab.click("h4", "g4").then(() => tab.choose("Exit g4")));
  await tab.holds("g4", null);
  await turn(() => tab.click("e3", "e2").then(() => tab.choose("Tow e4")));
  await tab.holds("e3", /black Tug/);

  await turn(() => tab.click("g3", "f4").then(() => tab.choose("Charge")));
  await tab.holds("f4", /white charge/);
  await tab.shows("#legend", "Charge");
  await turn(() => tab.press("Detonate"));
  await tab.holds("e3", null);

  await turn(() => tab.click("e6", "f7"));
  await tab.play("h6 g8");
  await tab.holds("g8", /white Dump Truck, buried black Contractor/);
  assert.equal(await tab.page.locator("#board .mound").count(), 1);
  await tab.act(() => tab.press("Pass"));
  await tab.act(() => tab.click("f7", "g8").then(() => tab.choose("Take: buried Contractor")));
  await tab.shows("#status", "white wins: Contractor destroyed");
});

test("Double Domination grows its board and places recruits", async (t) => {
  const tab = await site(t).serve("double-domination", "--moves", "e4 e5 Qh5 Nf6 Qh4 Ng8 Qh5 Nc6 Bc4 Nd4 Nf3 Nf6 Nxd4 a6");
  await tab.play("h5 f7");
  await tab.press("Go on");
  await tab.shows("#status", "White to place a recruit");
  await tab.shows("#legend", "Rounds won: White 1, Black 0");
  assert.equal(await tab.page.locator("[data-square]").count(), 8 * 16);
  await tab.play("white@N a5");
  // The one kind that is left needs no picking up.
  await tab.play("b6");
  await tab.holds("a5", /white knight/);
  await tab.holds("b6", /white pawn/);
  await tab.play("e15 e13");

  await tab.page.keyboard.press("Home");
  await tab.page.locator("[data-square=a9]").waitFor({ state: "detached" });
});

test("the end of a round stays up with its reason and the score, and divides the list", async (t) => {
  const tab = await site(t).serve("double-domination", "--moves", "f3 e5 g4");
  await tab.seat("White", "Engine, level 1");
  // The board turns round for Black.
  await tab.settle();
  await tab.play("d8 h4");
  await tab.shows("#status", /Black wins: checkmate.*white 0, black 1/i);
  await tab.holds("h4", /black queen/);
  assert.equal(await tab.page.locator("[data-square]").count(), 64);
  await tab.act(() => tab.press("Go on"));
  assert.equal(await tab.page.locator("[data-square]").count(), 128);
  await tab.page.locator("#history .ending", { hasText: "checkmate" }).click();
  await tab.holds("h4", /black queen/);
});

test("a drawn round is announced too", async (t) => {
  const tab = await site(t).serve("double-domination", "--moves", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1");
  await tab.play("f6 g8");
  await tab.shows("#status", /Drawn: repetition/);
  await tab.press("Go on");
  await tab.play("e2 e4");
  assert.match((await tab.page.locator("#history li").allTextContents()).join("|"), /Ng8\|Drawn: repetition[^|]*\|5e4/);
});

test("a script names its sides", async (t) => {
  const tab = await site(t).serve("xiangqi");
  await tab.shows("#status", "Red to move");
  await tab.holds("e1", /red general/i);
  await tab.seat("Red", "Another tab");
  // The board turns round for Black.
  await tab.settle();
  await tab.click("a4", "a5");
  await tab.shows("#message", /another tab plays red/i);
});

test("a hole is darker than any square", async (t) => {
  const here = site(t);
  here.write("ice.rhai", readFileSync(new URL("../../examples/thin-ice.rhai", import.meta.url)));
  const tab = await here.serve("ice.rhai");
  await tab.holds("a4", /hole/);
  const fill = await tab.page.locator("#board .hole rect").first().evaluate((hole) => getComputedStyle(hole).fill);
  assert(fill.match(/\d+/g)?.every((channel) => Number(channel) < 80), fill);
});

test("burying and lifting are written as such", async (t) => {
  const tab = await site(t).serve("construction", "--fen", "6k1/8/8/p2p4/8/2N5/8/R5K1 w", "--moves", "c3d5 g8h8 a1a5");
  assert.match((await tab.history()).join(" "), /bury.*lift/);
});

test("a piece in Alice passes to the other board", async (t) => {
  const tab = await site(t).serve("chess+alice");
  await tab.click("g1");
  assert.deepEqual(await tab.marked(), ["f3", "h3"]);
  await tab.play("f3");
  await tab.holds("f3.2", /white knight/);
  await tab.holds("f3", null);
  // Where it will end up is as good a target as where it moves.
  await tab.play("e7 e5.2", "f3.2 e5.2");
  await tab.holds("e5", /white knight/);
});

test("a set-up is chosen from a list that can be filtered", async (t) => {
  const tab = await site(t).serve("dice-armies", "--set", "white_roll=11111111115567");
  const choice = tab.page.locator("#offers button").last();
  const id = (await choice.getAttribute("value")) ?? "";
  await tab.page.fill("#filter", id.replace("setup:", ""));
  await tab.act(() => choice.click());
  assert.deepEqual(await tab.history(), [id]);
});

test("a result by a tie-break gives the count", async (t) => {
  const tab = await site(t).serve("ataxx", "--fen", "ppppppp/ppppppp/ppppppp/PPPPPPP/PPPPPPP/PPPPPPP/PPPPPP1[Pp] w");
  await tab.play("g1");
  await tab.shows("#status", "white wins: full board; tie-break: white 28, black 21");
});
