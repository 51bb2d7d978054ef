// The tools: check, playtests, balance, puzzles, proofs, learning, the rule sheet and, in the studio, tests.
// One runs at a time, and can be stopped.

import { button, complain, download, find, make, write } from "./dom.js";
import { problem } from "./notices.js";
import { addressed, sharePuzzle } from "./share.js";
import { keep, load } from "./storage.js";

/** @import { Details, Found, Result, Tool } from "./protocol.js" */
/** @import { Tab } from "./tab.js" */

const MAX_GAMES = 100_000;
/** The log keeps so many entries. */
const ENTRIES = 200;
const PROGRESS_MS = 250;

/**
 * Fills a list anew, and keeps its choice if that is still there.
 * @param {HTMLSelectElement} list
 * @param {string} plain The words for choosing nothing.
 * @param {string[]} choices Each is a word and then a name, as in `without castling`.
 */
function offer(list, plain, choices) {
  const { value } = list;
  list.replaceChildren(make("option", { value: "" }, plain), ...choices.map((value) => make("option", { value }, value)));
  list.value = choices.includes(value) ? value : "";
}

/** @type {(list: HTMLSelectElement, word: string) => string[]} The name that is chosen after this word, if one is. */
const chosen = ({ value }, word) => (value.startsWith(`${word} `) ? [value.slice(word.length + 1)] : []);

/**
 * @param {Tab} tab
 * @param {() => Promise<boolean>} settle Hands the game the editor's text, and tells whether it loads.
 * @returns {(name: string, argument?: string) => Promise<void>} Runs a tool.
 */
export function offerTools(tab, settle) {
  const { server } = tab;
  const [log, progress] = [find("#log"), find("#tools progress", HTMLProgressElement)];
  const [games, level] = [find("#tool-games", HTMLInputElement), find("#tool-level", HTMLSelectElement)];
  const [untilClear, compare] = [find("#tool-clear", HTMLInputElement), find("#tool-compare", HTMLSelectElement)];
  const [moves, theme] = [find("#tool-moves", HTMLInputElement), find("#tool-theme", HTMLSelectElement)];
  const lines = find("#test-lines", HTMLTextAreaElement);
  let script = "my-game.rhai";
  const readName = async () => {
    const [{ name }] = await server.ask("scripts", { game: tab.shared.game });
    script = name.replace(/.*[\\/]/, "");
    return script;
  };
  /** @type {<Name extends Tool["do"]>(name: Name, details: Details<Tool, Name>) => Promise<Result<Found, Name>>} */
  const use = async (name, details) => {
    const tool = /** @type {Tool} */ (/** @type {unknown} */ ({ do: name, ...details }));
    return /** @type {any} */ ((await server.ask("use", { game: tab.shared.game, tool })).value);
  };
  const key = (/** @type {string} */ what) => `${what}:${tab.shared.game}`;

  /** @param {(HTMLElement | string)[]} entries */
  const print = (...entries) => {
    const added = entries.filter(Boolean).map((entry) => (typeof entry === "string" ? make("pre", {}, entry) : entry));
    log.append(...added);
    while (log.childElementCount > ENTRIES) log.firstChild?.remove();
    if (added[0]) log.scrollTop = added[0].offsetTop - 30;
  };
  const refusal = (/** @type {string | null} */ text) => (text ? make("pre", { className: "refusal" }, text) : "");
  /** @type {(label: string, ending: string, text: string) => HTMLElement} */
  const file = (label, ending, text) =>
    make("button", { onclick: () => download({ name: script.replace(/\.rhai$/i, ending), text }) }, label);
  const count = (/** @type {string} */ text) => {
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= MAX_GAMES) return Number(text);
    throw new Error(`The number of games runs from 1 to ${MAX_GAMES}, and cannot be “${text}”.`);
  };

  /** @type {Map<HTMLElement, string>} The mark on each playtest in the log, with the rules that it tested. */
  const tested = new Map();
  /** @type {(text: string, settings: unknown) => string} */
  const rulesOf = (text, settings) => JSON.stringify([text, settings]);
  const markStale = async () => {
    if (tested.size === 0) return;
    const [{ text }] = await server.ask("scripts", { game: tab.shared.game });
    for (const [mark, rules] of tested) {
      if (mark.isConnected) write(mark, rules === rulesOf(text, tab.shared.sheet?.choice.settings) ? "" : " It has changed since.");
      else tested.delete(mark);
    }
  };
  tab.watchers.push(({ edition, sheet }) => {
    if (edition !== undefined || sheet) markStale().catch(complain);
    if (!sheet) return;
    const listed = sheet.options.filter(({ choices, value }) => choices.length > 0 || typeof value !== "string");
    const rules = [...new Set(sheet.rulings.map(({ name }) => name))];
    offer(compare, "the rules as they are", [...listed.map(({ name }) => `vary ${name}`), ...rules.map((name) => `without ${name}`)]);
    offer(theme, "any piece or rule", [...sheet.pieces.map(({ diagrams: [{ name }] }) => `piece ${name}`), ...rules.map((name) => `rule ${name}`)]);
  });

  /** @param {[string, string[]]} practice A task, and the lines that set it up. */
  const practise = async ([task, setting]) => {
    for (const line of setting) await tab.run(line);
    print(task);
  };

  /** @type {Record<string, (argument: string) => Promise<void>>} */
  const TOOLS = {
    async check(wanted) {
      const { notices, summary } = await use("check", { games: count(wanted || games.value) });
      print(...notices.map(problem), summary);
    },
    async playtest(wanted) {
      const many = untilClear.checked && !wanted ? null : count(wanted || games.value);
      const { title, choice: { settings } } = tab.shared.sheet;
      const time = new Date().toLocaleTimeString([], { timeStyle: "short" });
      const [[vary = null], without] = [chosen(compare, "vary"), chosen(compare, "without")];
      const { text, page, script: source } = await use("playtest", { games: many, level: Number(level.value), vary, without });
      const mark = make("b");
      const options = settings.map(([name, value]) => `, with ${name} = ${value}`).join("");
      const summary = make("summary", {}, `Tested: the script of “${title}” as it was at ${time}${options}.`, mark);
      print(make("details", { className: "tested" }, summary, make("pre", {}, source.replace(/base64,[^"]*/g, "…"))),
        file("Save the report with its charts", "-playtest.html", page), text);
      tested.set(mark, rulesOf(source, settings));
      await markStale();
    },
    async balance(wanted) {
      print(await use("balance", { games: count(wanted || games.value), level: Number(level.value), vary: chosen(compare, "vary") }));
    },
    async puzzles(wanted) {
      if (!moves.value || !moves.checkValidity()) throw new Error(`A puzzle has ${moves.min} to ${moves.max} moves.`);
      const [[piece = null], [rule = null]] = [chosen(theme, "piece"), chosen(theme, "rule")];
      const wish = { moves: Number(moves.value), piece, rule };
      const { puzzles, pgn, shortfall } = await use("puzzles", { games: wanted ? count(wanted) : null, level: Number(level.value), wish });
      const rows = puzzles.map(({ task, link }, index) => {
        const [title, href] = [`Puzzle ${index + 1}: ${task}`, addressed(tab, link)];
        const solve = make("a", { href: location.pathname + href.slice(href.indexOf("#")), target: "_blank" }, title);
        return make("div", { className: "puzzle" }, solve, " ", make("button", { onclick: () => sharePuzzle(title, href) }, "Share"));
      });
      print(...rows, pgn && file("Save them with their solutions", "-puzzles.pgn", pgn), shortfall ?? "");
    },
    problem: () => TOOLS.solve(find("#tool-stipulation", HTMLInputElement).value),
    async solve(stipulation) {
      print(await use("solve", { stipulation }));
    },
    async endgame(pieces) {
      const { text, practice } = await use("endgame", { pieces: pieces || find("#tool-pieces", HTMLInputElement).value });
      print(text, practice ? make("button", { onclick: () => practise(practice).catch(complain) }, "Practise it against perfect defence") : "");
    },
    async practise(pieces) {
      const { text, practice } = await use("endgame", { pieces });
      if (practice) await practise(practice);
      else print(text);
    },
    async learn() {
      const seconds = find("#tool-seconds", HTMLInputElement);
      if (!seconds.value || !seconds.checkValidity()) throw new Error(`The engine learns for ${seconds.min} to ${seconds.max} seconds at a time.`);
      print(await use("learn", { seconds: Number(seconds.value) }));
    },
    async sheet() {
      download({ name: script.replace(/\.rhai$/i, "-rules.html"), text: await use("sheet", {}) });
    },
    async test() {
      const [text, snapshot] = [lines.value, load(key("snapshot"))];
      const { printed, file: snap, errors, difference } = await use("test", { name: script, text, snapshot });
      const isNew = snapshot === null || difference !== null;
      const accept = make("button", { hidden: !isNew || errors.length > 0 }, "Accept this output");
      accept.onclick = () => {
        keep(key("snapshot"), printed);
        accept.remove();
      };
      const verdict = errors.length > 0 || difference ? "The test fails." : isNew ? "No output has been accepted yet." : "The test passes.";
      print(verdict, ...errors.map(refusal), difference ?? "", printed,
        make("div", {}, accept, " ", file("Save .test", ".test", text), " ", file("Save .snap", ".snap", snap)));
    },
  };

  /** @param {Promise<unknown>} work Shows how far it has come, until it ends. */
  const follow = async (work) => {
    const ended = work.then(() => true, () => true);
    const wait = () => new Promise((resolve) => setTimeout(resolve, PROGRESS_MS, false));
    while (!(await Promise.race([ended, wait()]))) {
      const now = await server.ask("progress", {}).catch(() => null);
      if (!now?.total) continue;
      [progress.max, progress.value] = [now.total, now.done];
      write(find("#tool-count"), `${now.done}/${now.total} ${now.words}`);
    }
    await work;
  };

  /** @type {(name: string, argument?: string) => Promise<void>} */
  const run = async (name, argument = "") => {
    if (!find("#busy").hidden) throw new Error("Another tool is running. Stop it first.");
    const controls = [...find("#tools").querySelectorAll("button")].filter(({ dataset }) => dataset.tool);
    for (const control of controls) control.disabled = true;
    progress.removeAttribute("value");
    write(find("#tool-count"), "");
    find("#busy").hidden = false;
    print(make("pre", { className: "echo" }, `> ${name} ${argument}`));
    try {
      if (!(await settle())) print(refusal("Your script has an error, so this uses the last rules that worked."));
      await readName();
      await follow(TOOLS[name](argument));
    } catch (error) {
      print(refusal(/** @type {Error} */ (error).message));
    }
    for (const control of controls) control.disabled = false;
    find("#busy").hidden = true;
  };

  for (const control of find("#tools").querySelectorAll("button")) {
    const { tool } = control.dataset;
    if (tool) control.onclick = () => run(tool);
  }
  const stop = () => void (find("#busy").hidden || server.ask("stop", {}).catch(complain));
  button("stop").onclick = stop;
  addEventListener("pagehide", stop);
  find("#test").hidden = !server.studio;
  find("#test").ontoggle = async () => {
    lines.value = load(key("test")) ?? `load ${await readName()}\nactions\nperft 2\n`;
  };
  lines.oninput = () => {
    // A test is work, which a built-in game would not be listed for.
    if (load(key("test")) === null) server.command("keep", {}).catch(complain);
    keep(key("test"), lines.value);
  };
  return run;
}
