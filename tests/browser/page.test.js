// Stepping through a game, the keyboard, the engine, and what the page says beside the board.

import assert from "node:assert/strict";
import { test } from "node:test";

import { CHESS, sites } from "./harness.js";

const site = sites();

test("the list steps through the game, and play can go on from the past", async (t) => {
  const tab = await site(t).serve("chess", "--moves", "e4 e5 Nf3");
  await tab.press("e4");
  await tab.holds("e5", null);
  await tab.page.keyboard.press("ArrowRight");
  await tab.holds("e5", /black pawn/);
  await tab.press("Play from here");
  await tab.page.getByRole("button", { name: "Nf3" }).waitFor({ state: "detached" });
  await tab.play("f2 f4");
  await tab.press("Undo");
  await tab.holds("f4", null);
  await tab.act(() => tab.press("Redo"));
  assert.deepEqual(await tab.history(), ["e4", "e5", "f4"]);
});

test("the keyboard alone plays a game", async (t) => {
  const tab = await site(t).serve("chess", "--fen", "7k/P7/8/8/8/8/8/7K w");
  const { keyboard } = tab.page;
  await keyboard.press("b");
  for (let step = 0; step < 7; step++) for (const key of ["ArrowLeft", "ArrowUp"]) await keyboard.press(key);
  await keyboard.press("ArrowDown");
  await tab.shows("#cursor", "a7: white pawn");
  for (const key of ["Enter", "ArrowUp", "Enter", "ArrowDown", "Enter"]) await keyboard.press(key);
  await tab.holds("a8", /white rook/);
  await keyboard.press("/");
  await keyboard.type("Kg7\n");
  await tab.holds("g7", /black king/);
  await keyboard.press("Escape");
  const top = await tab.page.getAttribute("[data-square=a8]", "y");
  await keyboard.press("f");
  assert.equal(await tab.page.getAttribute("[data-square=h1]", "y"), top);
});

test("the engine takes either side, and gives hints", async (t) => {
  const tab = await site(t).serve("chess", "--fen", "6k1/5ppp/8/8/8/8/8/R3K3 w");
  await tab.press("Hint");
  await tab.shows("#message", "Ra8#");
  await tab.seat("White", "Engine, level 3");
  await tab.shows("#status", "white wins: checkmate");
});

test("undo and redo lead across a restart and back, and lose neither game", async (t) => {
  const tab = await site(t).serve("chess", "--moves", "a3 a6");
  await tab.press("Restart");
  await tab.holds("a3", null);
  await tab.play("e2 e4", "e7 e5", "g1 f3");
  for (let step = 0; step < 4; step++) await tab.press("Undo");
  await tab.holds("a6", /black pawn/);
  for (let step = 0; step < 4; step++) await tab.press("Redo");
  await tab.holds("f3", /white knight/);
  assert.deepEqual(await tab.history(), ["e4", "e5", "Nf3"]);
});

test("a refusal, an explanation and a hint go with their position", async (t) => {
  const here = site(t);
  const [tab, other] = [await here.serve("chess"), await here.open()];
  await tab.click("e2", "e5");
  await tab.shows("#message", "not legal");
  await other.play("e2 e4");
  await tab.lacks("#message:not(:empty)");

  await tab.type("why e7e5");
  await tab.shows("#message", "legal");
  await tab.press("Step back");
  await tab.lacks("#message:not(:empty)");
  await tab.type("why d2d4");
  await tab.shows("#message", "d2d4 is legal");

  await other.press("Undo");
  await other.holds("e4", null);
  await tab.press("Hint");
  await tab.shows("#message", "Hint:");
  assert.equal((await tab.marked("hint")).length, 2);
  await other.type("fen 4k3/8/8/8/8/8/4P3/4K3 w");
  await tab.holds("a1", null);
  assert.deepEqual([await tab.marked("hint"), await tab.page.textContent("#message")], [[], ""]);
});

test("HTML in a script's names is shown as text", async (t) => {
  const here = site(t);
  const html = "<img src=x class=planted></title></text></svg>&lt;";
  here.write("mine.rhai", `//! ${html}: ${html}.\n//! - ${html}\n//! @by ${html}\n${CHESS}
    game.option("nasty", ["${html}", "b"], "${html}");
    game.piece("N", "${html}", "N", #{ glyph: "<b>" });
    game.hands("${html}");
    game.variable("score", #{ label: "${html}" });
    game.square_mark("spot", #{ symbol: "<", label: "${html}" });
    game.phase("move", #{ prompt: "${html}" });
    game.action("${html} act", #{ tag: "<i>", effect: [mark("spot", rank(4)), add_to_hand("N", 1)] });
    game.forbid("${html} ban", to(file("a")));`);
  const tab = await here.serve("mine.rhai");
  await tab.act(() => tab.press("<i>"));
  await tab.click("a7", "a6");
  await tab.shows("#message", html);
  await tab.press("New game");
  here.write("mine.rhai", `throw "${html}";`);
  const places = ["#title", "#status", "#legend", "#rules", "#games", "#problem", "[data-square=b1]", "[data-hand]"];
  for (const place of places) await tab.shows(place, html);
  await tab.shows("#board text", "<b>");
  assert.equal(await tab.page.locator(".planted, img, i").count(), 0);
});
