// Finding a variant in the dialog for a new game.

import assert from "node:assert/strict";
import { test } from "node:test";

import { sites } from "./harness.js";

const site = sites();

test("the variants are listed by family, and a search picks one", async (t) => {
  const tab = await site(t).serve();
  await tab.press("New game");
  await tab.shows('#variants optgroup[label="Shogi"] option', "Kyoto Shogi");
  await tab.page.fill("#search", "misere");
  await tab.shows("#variants option:checked", "Misère");
  await tab.page.fill("#search", "no such game");
  await tab.shows('#variants optgroup[label="No game has these words"] option:checked', "Misère");
  await tab.page.fill("#search", "korean");
  assert.deepEqual(await tab.page.locator("#variants option").allTextContents(), ["Janggi"]);
  await tab.shows("#preview", "diagonal lines in the palaces");
  await tab.page.press("#search", "Enter");
  await tab.shows("#title", "Janggi");
});
