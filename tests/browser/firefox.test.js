// The main paths in Firefox. Playwright drives only a build of its own, so these use Puppeteer.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { launch } from "puppeteer-core";

import { CHESS, Site, onPath } from "./harness.js";

/** @import { Browser, Page } from "puppeteer-core" */

/** @type {Browser} */
let browser;
before(async () => {
  const executablePath = onPath(process.env.FIREFOX ?? "firefox-esr");
  browser = await launch({ browser: "firefox", executablePath, defaultViewport: { width: 1280, height: 800 } });
});
after(() => browser.close());

class Tab {
  /** @type {string[]} */
  errors = [];

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    page.on("pageerror", (error) => this.errors.push(`${error}`));
  }

  /** @param {string} address It is opened in a fresh profile. */
  static async open(address) {
    const tab = new Tab(await (await browser.createBrowserContext()).newPage());
    await tab.page.goto(address);
    return tab;
  }

  /**
   * @param {string} selector
   * @param {string} text
   */
  async shows(selector, text) {
    // Opening a link loads the page again, which would end a single wait.
    for (let tries = 0; tries < 300; tries++) {
      const shown = await this.page.evaluate((selector) => document.querySelector(selector)?.textContent, selector).catch(() => null);
      if (shown?.includes(text)) return;
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
    assert.fail(`${selector} does not show ${text}`);
  }

  /**
   * Clicks with the mouse, once there is something to click. The board may be drawn anew at any moment, so this
   * holds on to no element.
   * @param {string} selector
   * @param {string} text
   */
  async click(selector, text = "") {
    await this.page.bringToFront();
    const middle = await this.page.waitForFunction((selector, text) => {
      const found = [...document.querySelectorAll(selector)].find((it) => !text || it.textContent === text);
      const box = found?.getBoundingClientRect();
      return box?.width && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    }, { polling: 100 }, selector, text);
    const { x, y } = /** @type {{x: number, y: number}} */ (await middle.jsonValue());
    await this.page.mouse.click(x, y);
  }

  /** @param {string} name */
  press(name) {
    return this.click("button", name);
  }

  /** @param {string[]} squares */
  async move(...squares) {
    for (const square of squares) await this.click(`#board [data-square="${square}"]`);
    await this.shows("#history", squares[1]);
  }

  /** Gives the link in the dialog that has been asked for, and closes that. */
  async link() {
    await this.shows("#sharing[open]", "link");
    const link = await this.page.evaluate(() => /** @type {HTMLInputElement} */ (document.querySelector("#link")).value);
    await this.page.keyboard.press("Escape");
    return link;
  }
}

test("in the studio a game is written, kept, sent by link, returned and played against the engine", async (t) => {
  const site = new Site(null);
  t.after(() => site.close());
  await site.host();
  const mine = await Tab.open(site.url);
  await mine.shows(".cm-content", "My game");
  await mine.click(".cm-line");
  await mine.page.keyboard.down("Control");
  await mine.page.keyboard.press("a");
  await mine.page.keyboard.up("Control");
  await mine.page.keyboard.type(`//! Foxes: a test.\n${CHESS}`);
  await mine.shows("#title", "Foxes");
  await mine.move("e2", "e4");
  await mine.page.reload();
  await mine.shows("#history", "e4");

  await mine.press("Share");
  const theirs = await Tab.open(await mine.link());
  await theirs.shows("#welcome", "You play Black");
  await theirs.move("e7", "e5");
  await theirs.press("Share");
  await mine.page.goto(await theirs.link());
  await mine.shows("#news", "continues this game");
  await mine.press("Play the engine");
  await mine.shows("#message", "The engine answers");
  await mine.move("g1", "f3");
  await mine.shows('#history button[value="4"]', "");
  assert.deepEqual([...mine.errors, ...theirs.errors], []);
});

test("under `serve` a guest joins, plays with clocks and accepts a draw", async (t) => {
  const site = new Site(null);
  t.after(() => site.close());
  await site.start("chess+fog", "--listen", "127.0.0.1:0");
  const host = await Tab.open(site.url);
  await host.shows("#status", "White to move");
  await host.page.select("#clock", "5+3");
  await host.page.select("#black-player", "guest");
  const guest = await Tab.open(await host.link());
  await host.shows("#news", "has joined");
  await host.move("e2", "e4");
  await guest.shows("#history", "?");
  await guest.move("e7", "e5");
  await guest.press("Offer a draw");
  await host.press("Accept");
  await guest.shows("#status", "drawn: agreement");
  assert.deepEqual([...host.errors, ...guest.errors], []);
});
