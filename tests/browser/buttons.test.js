// The editor's buttons. `src/web/buttons/tests.rs` holds their texts to what was asked; these press them.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, sites } from "./harness.js";

/** @import { Tab } from "./harness.js" */

const fresh = sites();

/**
 * Puts a piece on a square in "Set up the board", and makes that the start.
 * @param {Tab} tab
 * @param {string} piece
 * @param {string} square
 */
async function startWith(tab, piece, square) {
  await tab.press("Set up the board");
  await tab.page.getByLabel(piece, { exact: true }).click();
  await tab.page.click(`#position [data-square="${square}"]`);
  await tab.press("Make it the start");
  await tab.shows(`#board [data-square="${square}"] title`, new RegExp(piece, "i"));
}

test("a new piece is in the palette at once, and a shuffled game's start is set twice", async (t) => {
  const tab = await fresh(t).serve("chess960");
  await tab.turnTo("Edit");
  await tab.press("Add a piece");
  await tab.page.getByLabel("Or choose").selectOption("camel");
  await tab.page.getByLabel("It replaces").selectOption("");
  await tab.page.getByLabel("The pawn may be promoted to it").waitFor();
  await tab.press("Add it to the script");
  await startWith(tab, "White camel", "a3");
  await startWith(tab, "Black camel", "h6");
  await tab.shows('#board [data-square="a3"] title', /camel/);
  assert.equal((await tab.script()).match(/game\.(army|remove)\(/g)?.length, 3);
  await tab.lacks("#problem > *");
});

test("a letter in use, a bad square and a start that cannot be played are refused in their dialogs", async (t) => {
  const site = fresh(t);
  site.device = PHONE;
  const tab = await site.serve("chess");
  await tab.turnTo("Edit");
  await tab.shows(".cm-content", "game.extend");
  const script = await tab.script();
  await tab.press("Add a piece");
  await tab.press("2 forward");
  await tab.page.getByLabel("It replaces").selectOption("");
  for (const [letter, squares, cause] of [["k", "", "letter of the king"], ["X", "j9", "off the board"], ["X", "e1", "king starts on e1"]]) {
    await tab.page.getByLabel("Letter").fill(letter);
    await tab.page.getByLabel("It starts on").fill(squares);
    await tab.shows("#designer .refusal", cause);
    await tab.fits("#designer .refusal");
    assert(await tab.page.isDisabled("#add-it"));
  }
  await tab.press("Cancel");

  await tab.press("Set up the board");
  await tab.page.getByLabel("White knight").click();
  await tab.page.click('#position [data-square="f6"]');
  await tab.shows("#position [role=status]", "the king on e8 is in check");
  assert(await tab.page.isDisabled("#keep-position"));
  assert.equal(await tab.script(), script);
});

test("only rules that fit are offered, and a rule's words go with its line", async (t) => {
  const tab = await fresh(t).serve("xiangqi");
  await tab.turnTo("Edit");
  await tab.shows(".cm-content", "game.extend");
  const script = await tab.script();
  await tab.press("Add a rule");
  await tab.shows("#ideas", "chariot");
  assert.doesNotMatch(await tab.page.innerText("#ideas"), /centre|queen|rook/);
  await tab.press("When the chariot captures, it is lost too.");
  await tab.shows("#rules .rulings", /ram: .*chariot/);
  await tab.shows("#rules > ul:not(.rulings)", "chariot");
  await tab.write((await tab.script()).replace(/game\.on.*/, ""));
  await tab.page.locator("#rules li", { hasText: "ram: " }).waitFor({ state: "detached" });
  assert.equal(await tab.page.locator("#rules > ul:not(.rulings)").count(), 0);
  assert.equal((await tab.script()).trim(), script.trim());
});

test("a game is made from an empty board with the buttons alone", async (t) => {
  const tab = await fresh(t).serve("chess");
  await tab.play("e2 e4");
  await tab.turnTo("Edit");
  await tab.page.selectOption("#copies", { label: "an empty board" });
  await tab.lacks('#board [data-square="h8"]');
  await tab.press("Add a piece");
  await tab.press("1 forward");
  await tab.page.getByLabel("It starts on").fill("a1");
  await tab.press("Add it to the script");
  await tab.press("Add a rule");
  await tab.press("The invention wins by reaching the centre.");
  await tab.shows("#rules .rulings", "centre");
  await tab.play("a1 a2", "a5 b5", "a2 a3", "b5 a5", "a3 b3", "a5 b5", "b3 c3");
  await tab.shows("#status", "white wins: centre");
});
