// Problems, small games and endgames, on a server and in the studio.

import assert from "node:assert/strict";
import { test } from "node:test";

import { sites } from "./harness.js";

const fresh = sites();

for (const backEnd of /** @type {const} */ (["studio", "serve"])) {
  test(`${backEnd}: a problem is solved, and an endgame is worked out and practised`, async (t) => {
    const tab = await fresh(t)[backEnd]();
    await tab.type("load gardner");
    await tab.holds("e5", /king/);
    await tab.type("fen k4/5/1K3/5/4R w - - 0 1");
    await tab.holds("e1", /rook/);
    await tab.type("solve #1");
    await tab.shows("#log", "#1 has 1 solution");
    assert.match(await tab.tool(() => tab.press("Solve")), /white wins in 1 move/);
    assert.match(await tab.tool(() => tab.press("Endgame")), /can force mate, in 10 moves at most/);

    await tab.press("Practise it against perfect defence");
    await tab.shows("#log", "Mate in 10 moves");
    await tab.type("Re5");
    await tab.page.locator("#history button").nth(1).waitFor({ state: "attached" });
    await tab.type("hint 5");
    await tab.shows("#message", "wins in 17");
  });
}
