// What is in sight, in windows of several sizes.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, sites } from "./harness.js";

const site = sites();

test("the board and its controls fit half a screen", async (t) => {
  const tab = await site(t).serve("grand-horde");
  for (const [width, height] of [[960, 1000], [720, 800], [960, 700]]) {
    await tab.page.setViewportSize({ width, height });
    await tab.page.evaluate(() => new Promise(requestAnimationFrame));
    await tab.fits("[data-square=a1]", "[data-square=p16]", "#status", "#undo", "#prompt", "#help");
  }
});

test("the status, refusals and buttons stay in sight beside the rules", async (t) => {
  const tab = await site(t).serve("chess");
  await tab.turnTo("Rules");
  await tab.click("e2", "e5");
  await tab.shows("#message", "not legal");
  await tab.fits("#rules", "#status", "#message", "#undo", "#back", "#prompt");
});

test("on a phone, Alice's boards stack, and fit with the status and the steps", async (t) => {
  const here = site(t);
  here.device = PHONE;
  const tab = await here.serve("chess+alice");
  await tab.fits("[data-square=a8]", "[data-square='h1.2']", "#status", "#back", "#undo");
  const [first, second] = [await tab.middle("a1"), await tab.middle("a8.2")];
  assert(first.x === second.x && first.y < second.y);
  await tab.act(() => tab.tap("e2", "e4"));

  await tab.turnTo("Rules");
  await tab.page.locator("#prompt").scrollIntoViewIfNeeded();
  await tab.fits("#status", "#back");
});
