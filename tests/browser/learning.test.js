// Learning a game in the page, on a server and in the studio.

import assert from "node:assert/strict";
import { test } from "node:test";

import { sites } from "./harness.js";

const fresh = sites();

for (const backEnd of /** @type {const} */ (["studio", "serve"])) {
  test(`${backEnd}: the engine learns, and goes on from there after a reload`, async (t) => {
    const tab = await fresh(t)[backEnd]();
    await tab.type("load gardner");
    await tab.holds("e5", /king/);
    /** Gives the number of games that have been learnt from so far. */
    const learn = async (/** @type {number} */ seconds) => {
      await tab.turnTo("Tools");
      await tab.page.fill("#tool-seconds", `${seconds}`);
      const report = await tab.tool(() => tab.press("Learn"));
      assert.match(report, /What a piece is worth/);
      return Number(report.match(/after ([\d,]+) games of self-play/)?.[1].replaceAll(",", ""));
    };
    const first = await learn(4);
    await tab.page.reload();
    await tab.holds("e5", /king/);
    assert.ok((await learn(2)) > first);
  });
}
