// Starts the real server and a real browser, and plays on the page as a person would.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, before } from "node:test";

import { chromium } from "playwright-core";

/** @import { TestContext } from "node:test" */
/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */

export const ROOT = resolve(import.meta.dirname, "../..");
const BINARY = process.env.HETERODOX ?? join(ROOT, "target/release/heterodox");
export const STUDIO = process.env.STUDIO ?? join(ROOT, "target/studio");
/** @type {Record<string, string>} As plain a web host as there is. */
const MEDIA_TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export const CHESS = 'game.extend("chess");\n';
/** @type {BrowserContextOptions} */
export const PHONE = { viewport: { width: 390, height: 740 }, hasTouch: true, isMobile: true };

/** @param {string} name */
export function onPath(name) {
  const folders = [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin"];
  const path = folders.map((folder) => resolve(folder, name)).find(existsSync);
  assert(path, `${name} is not on PATH`);
  return path;
}

/** The headless shell runs these tests much faster than the whole browser does. */
export function launch() {
  const executablePath = onPath(process.env.CHROMIUM ?? "chromium-headless-shell");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** A folder of the user's, with a server running in it. */
export class Site {
  folder = mkdtempSync(join(tmpdir(), "heterodox-"));
  url = "";
  /** @type {BrowserContextOptions} What the next tab is opened on. */
  device = { viewport: { width: 1280, height: 800 } };
  #options = { cwd: this.folder, env: { ...process.env, HETERODOX_STATE: join(this.folder, ".state") } };
  /** @type {(() => unknown)[]} */
  #cleanUps = [() => rmSync(this.folder, { recursive: true }), () => this.#stop()];
  #stop = async () => {};
  /** @type {string[]} Errors in the page, and requests to anywhere else. */
  #mishaps = [];
  #browser;

  /** @param {Browser | null} browser The one that {@link open} uses. */
  constructor(browser) {
    this.#browser = browser;
  }

  /**
   * @param {string} name
   * @param {string | Buffer} content
   */
  write(name, content) {
    writeFileSync(join(this.folder, name), content);
    return join(this.folder, name);
  }

  /** @param {string[]} args What a command prints. */
  run(...args) {
    return execFileSync(BINARY, args, { ...this.#options, encoding: "utf8" });
  }

  /** @param {string[]} args Starts the server, and opens a tab on it. */
  async serve(...args) {
    await this.start(...args);
    return this.open();
  }

  /** @param {string[]} args Starts the server. */
  start(...args) {
    return this.#start("--port", "0", ...args);
  }

  /** @param {string} lines What the REPL prints for them. */
  repl(lines) {
    return execFileSync(BINARY, [], { ...this.#options, encoding: "utf8", input: lines, stdio: "pipe" });
  }

  /** Puts the studio's files on a web server, deep below its root. */
  async host() {
    const path = "/some/where/";
    const server = createServer(({ url = "" }, response) => {
      const name = url.split("?")[0].slice(path.length) || "index.html";
      if (!url.startsWith(path) || !existsSync(join(STUDIO, name))) return void response.writeHead(404).end();
      response.writeHead(200, { "content-type": MEDIA_TYPES[extname(name)] ?? "application/octet-stream" });
      response.end(readFileSync(join(STUDIO, name)));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    this.#stop = async () => void server.close().closeAllConnections();
    this.url = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}${path}`;
  }

  /** Hosts the studio, and opens it in a fresh profile. */
  async studio() {
    await this.host();
    return this.open();
  }

  stop() {
    return this.#stop();
  }

  /** @param {string[]} args Kills the server, and starts another at the same address. */
  async restart(...args) {
    await this.#stop();
    await this.#start("--port", new URL(this.url).port, ...args);
  }

  /** @param {string[]} args */
  async #start(...args) {
    const server = spawn(BINARY, ["serve", ...args], this.#options);
    const ended = once(server, "close");
    this.#stop = async () => {
      server.kill("SIGKILL");
      await ended;
    };
    let errors = "";
    server.stderr.on("data", (text) => (errors += text));
    [this.url] = await Promise.race([once(createInterface(server.stdout), "line"), ended.then(() => [null])]);
    assert(this.url, errors);
  }

  /**
   * Opens a tab in a fresh profile, or beside another tab in its profile.
   * @param {string} query What follows the site's address, or a whole address.
   * @param {(page: Page) => Promise<unknown>} [prepare]
   * @param {Tab} [neighbour]
   */
  async open(query = "", prepare, neighbour) {
    const address = new URL(query, this.url);
    const own = address.protocol === "file:" ? /^(file|blob|data):/ : new RegExp(`^(data:|(blob:)?${address.origin}/)`);
    assert(this.#browser);
    const profile = neighbour?.page.context() ?? await this.#browser.newContext(this.device);
    const page = await profile.newPage();
    this.#cleanUps.push(() => profile.close());
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => this.#mishaps.push(error.message));
    page.on("console", (line) => {
      const isReconnecting = line.text().startsWith("WebSocket connection");
      if (line.type() === "error" && !isReconnecting) this.#mishaps.push(line.text());
    });
    page.on("request", (request) => own.test(request.url()) || this.#mishaps.push(request.url()));
    await prepare?.(page);
    await page.goto(address.href);
    await page.waitForSelector(address.hash ? "#refused, #board svg >> visible=true" : "#board svg, #problem > *, .cm-line");
    if (address.hash && !(await page.isVisible("#refused"))) {
      await page.waitForURL((url) => !url.hash);
      await page.waitForSelector("#board svg");
    }
    return new Tab(page);
  }

  async close() {
    for (const cleanUp of this.#cleanUps.reverse()) await cleanUp();
    assert.deepEqual(this.#mishaps, []);
  }
}

/** Gives a file's tests one browser, and each a site that is closed after it. */
export function sites() {
  /** @type {Browser} */
  let browser;
  before(async () => {
    browser = await launch();
  });
  after(() => browser.close());
  return (/** @type {TestContext} */ test) => {
    const site = new Site(browser);
    test.after(() => site.close());
    return site;
  };
}

export class Tab {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /** @param {string} spot A square, or a kind in a hand as in `white@N`. */
  async middle(spot) {
    // In one step, as the picture may be replaced at any moment.
    const middle = await this.page.waitForFunction((spot) => {
      const box = document.querySelector(`[data-square="${spot}"], [data-hand="${spot}"]`)?.getBoundingClientRect();
      return box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    }, spot);
    return /** @type {{x: number, y: number}} */ (await middle.jsonValue());
  }

  /** @param {string[]} spots */
  async click(...spots) {
    for (const spot of spots) {
      const { x, y } = await this.middle(spot);
      await this.page.mouse.click(x, y);
    }
  }

  /** @param {string[]} spots */
  async tap(...spots) {
    for (const spot of spots) {
      const { x, y } = await this.middle(spot);
      await this.page.touchscreen.tap(x, y);
    }
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  async drag(from, to) {
    const [start, end] = [await this.middle(from), await this.middle(to)];
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down();
    await this.page.mouse.move(end.x, end.y, { steps: 3 });
    await this.page.mouse.up();
  }

  /** @param {string} name */
  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  /** @param {string} name */
  choose(name) {
    return this.page.getByRole("menuitem", { name, exact: true }).click();
  }

  /** @param {string} line */
  async type(line) {
    await this.page.fill("#prompt input", line);
    await this.page.keyboard.press("Enter");
  }

  /** Waits until the server has dealt with all that the page has sent, to show that something did not happen. */
  async settle() {
    await this.type("why a1a1");
    await this.shows("#message", "a1a1");
  }

  /** @param {Site} site Opens the same address in another tab of the same profile. */
  twin(site) {
    return site.open(this.page.url(), undefined, this);
  }

  /**
   * @param {string} side
   * @param {string} player
   */
  seat(side, player) {
    return this.page.getByLabel(side, { exact: true }).selectOption(player);
  }

  /** @param {"Game" | "Rules" | "Edit" | "Tools"} name */
  turnTo(name) {
    return this.page.getByRole("tab", { name }).click();
  }

  /** @param {string} text Replaces all that the editor has. */
  async write(text) {
    await this.page.click(".cm-content");
    await this.page.keyboard.press("Control+a");
    await this.page.keyboard.insertText(text);
  }

  async script() {
    await this.page.waitForSelector(".cm-line");
    return (await this.page.locator(".cm-line").allTextContents()).join("\n");
  }

  /** Presses Share, and gives the link. */
  async share() {
    await this.press("Share");
    await this.page.waitForSelector("#sharing[open]");
    const link = await this.page.inputValue("#link");
    await this.page.keyboard.press("Escape");
    return link;
  }

  /** @param {() => Promise<unknown>} gesture Starts one of the tools, and gives what it prints. */
  async tool(gesture) {
    await this.page.evaluate(() => document.querySelector("#log")?.replaceChildren());
    await gesture();
    await this.page.waitForSelector("#busy", { state: "hidden", timeout: 300_000 });
    return (await this.page.locator("#log > :not(.echo)").allTextContents()).join("\n");
  }

  /** @param {string} selector Waits until nothing of the sort can be seen. */
  lacks(selector) {
    return this.page.locator(selector).first().waitFor({ state: "hidden" });
  }

  /** @param {string[]} selectors Each must lie wholly in the window. */
  async fits(...selectors) {
    const { width, height } = this.page.viewportSize() ?? { width: 0, height: 0 };
    for (const selector of selectors) {
      const box = await this.page.locator(selector).boundingBox();
      const isInside = box && box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height;
      assert(isInside && box.width >= 24, `${selector} is at ${JSON.stringify(box)} in ${width}x${height}`);
    }
  }

  /** @param {() => Promise<unknown>} gesture Does something, and waits until it is in the list of actions. */
  async act(gesture) {
    const count = await this.page.locator("#history button").count();
    await gesture();
    await this.page.locator("#history button").nth(count).waitFor({ state: "attached" });
  }

  /** @param {string[]} moves Each is the spots to click, as in `e2 e4`. */
  async play(...moves) {
    for (const move of moves) await this.act(() => this.click(...move.split(" ")));
  }

  /**
   * Waits until an element's text fits.
   * @param {string} selector
   * @param {string | RegExp} text
   */
  async shows(selector, text) {
    const elements = this.page.locator(selector);
    await elements.filter({ hasText: text }).first().waitFor({ state: "attached" }).catch(async () => {
      assert.fail(`${selector} shows ${JSON.stringify(await elements.allTextContents())}, not ${text}`);
    });
  }

  /**
   * Waits until the board describes a square so.
   * @param {string} square
   * @param {RegExp | null} contents
   */
  holds(square, contents) {
    return this.shows(`[data-square="${square}"] title`, contents ?? new RegExp(`^${square}$`));
  }

  /** The squares that have a mark, by default that of the selected piece's targets. */
  async marked(mark = "target") {
    const marks = this.page.locator(`.overlay .${mark}`);
    return (await marks.evaluateAll((all) => all.map((mark) => mark.getAttribute("data-mark")))).sort();
  }

  history() {
    return this.page.locator("#history button").allTextContents();
  }

  /** @param {string} name Presses a button, and gives the path of the file that it saves. */
  async download(name) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return file.path();
  }
}
