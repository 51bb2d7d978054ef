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

test("no two parts of the page have the same id", async (t) => {
  const tab = await site(t).serve("chess");
  const ids = await tab.page.locator("[id]:not(svg *)").evaluateAll((parts) => parts.map(({ id }) => id));
  assert.deepEqual(ids.filter((id, index) => ids.indexOf(id) !== index), []);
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

for (const [name, device] of Object.entries({ "in a narrow window": { viewport: { width: 700, height: 900 } }, "on a phone": PHONE })) {
  test(`${name}, a refusal is in sight below the clocks, and the rules have room`, async (t) => {
    const here = site(t);
    here.device = device;
    const tab = await here.serve("crazyhouse", "--fen", "4r1k1/8/8/8/8/8/4B3/4K3[Nn] w");
    await tab.page.selectOption("#clock", "5+3");
    await tab.shows("#clocks", "5:00");
    await tab.page.evaluate(() => scrollTo(0, 0));
    await tab.click("e2", "d3");
    await tab.shows("#message", "rook on e8");
    await tab.fits("#status", "#clocks", "#message", "[data-square=e8]");
    const isUncovered = await tab.page.locator("#message").evaluate((message) => {
      const { left, top, bottom } = message.getBoundingClientRect();
      return [top + 2, bottom - 2].every((y) => message.contains(document.elementFromPoint(left + 9, y)));
    });
    assert(isUncovered);

    await tab.turnTo("Rules");
    await tab.page.evaluate(() => new Promise(requestAnimationFrame));
    await tab.fits("#rules");
    const box = await tab.page.locator("#rules").boundingBox();
    assert(box && box.width >= 350 && box.height >= 350, JSON.stringify(box));
  });
}
