// Ties the buttons, the keys and the prompt to the tab's game.

import { button, complain, download, find, say } from "./dom.js";
import { deliberate } from "./gesture.js";
import { openFile } from "./open.js";
import { Panels } from "./panels.js";
import { chooseGame } from "./setup.js";
import { follow, receive, share } from "./share.js";
import { Tab } from "./tab.js";

const SETTLING_MS = 1500;

document.body.inert = true;
const tab = new Tab();
const { server } = tab;
const panels = new Panels(tab);
receive(tab);
const line = find("#prompt input", HTMLInputElement);
const file = find("#file", HTMLInputElement);

/** @import { ExternalCommand } from "./protocol.js" */

/** @type {Record<string, () => unknown>} What each button does, by its id. */
const BUTTONS = {
  new: () => {
    // A script that is stuck must not stand in the way.
    const settled = Promise.race([panels.settle(), new Promise((resolve) => setTimeout(resolve, SETTLING_MS))]);
    return settled.then(() => chooseGame(server, tab.shared));
  },
  reopen: () => server.ask("reopen", { game: tab.shared.game }),
  open: () => file.click(),
  save: async () => download(await (tab.shared.view ? server.command("save", {}) : server.ask("rescue", { game: tab.shared.game }))),
  picture: async () => download(await server.command("picture", { ply: tab.ply, near: tab.near })),
  help: () => find("#keys", HTMLDialogElement).showModal(),
  run: () => server.command("run", { running: !tab.shared.play.isRunning }),
  resume: () => obey(`/branch ${tab.ply}`),
  first: () => tab.look(0),
  back: () => tab.step(-1),
  forward: () => tab.step(1),
  last: () => tab.look(Infinity),
  undo: () => obey("/undo"),
  redo: () => obey("/redo"),
  hint: () => obey("/hint", "Hint: "),
  resign: () => confirm("Resign this game?") && obey("/resign"),
  draw: () => obey("/draw"),
  flip: () => tab.flip(),
  restart: () => obey("/new"),
  share: async () => share(tab, await panels.settle()),
};

/** The buttons for which a double click counts once. */
const SINGLE = ["new", "share", "save", "picture", "run", "resume", "restart", "draw"];

/** @type {Record<string, string>} The button that each key presses. */
const KEYS = {
  ArrowLeft: "back",
  ArrowRight: "forward",
  Home: "first",
  End: "last",
  u: "undo",
  r: "redo",
  f: "flip",
  h: "hint",
  n: "new",
  p: "run",
  "?": "help",
};

/**
 * Runs a line of the REPL's language, and does the part of it that only the page can.
 * @param {string} text
 * @param {string} [heading] It goes before the answer.
 */
async function obey(text, heading) {
  // A link may be longer than a line.
  const request = /^\S*#v\d/.test(text) ? /** @type {ExternalCommand} */ ({ do: "load", with: text }) : await tab.run(text, { heading });
  switch (request?.do) {
    case "load":
      return follow(server, request.with);
    case "append":
      return panels.append(request.with);
    case "suggest":
      return tab.suggest(request.with);
    case "check":
    case "playtest":
    case "balance":
    case "puzzles":
    case "solve":
    case "endgame":
    case "practise":
      return panels.useTool(request.do, request.with);
    case "edit":
      return panels.edit();
    case "resume":
      return BUTTONS.new();
    case "flip":
    case "open":
    case "save":
    case "share":
      return BUTTONS[request.do]();
  }
}

/** @param {() => unknown} task */
async function attempt(task) {
  try {
    await task();
  } catch (error) {
    complain(error);
  }
}

for (const [id, task] of Object.entries(BUTTONS)) {
  const press = () => attempt(task);
  button(id).onclick = SINGLE.includes(id) ? deliberate(press) : press;
}

for (const cancel of document.querySelectorAll("dialog .cancel")) {
  cancel.addEventListener("click", () => cancel.closest("dialog")?.close());
}

// A page that the browser kept for its Back button has lost its connection, and may be half way through a choice.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

file.onchange = () => {
  const [chosen] = file.files ?? [];
  if (chosen) attempt(() => openFile(server, chosen).finally(() => (file.value = "")));
};

find("#prompt").onsubmit = (event) => {
  event.preventDefault();
  const text = line.value.trim();
  if (!text) return;
  line.value = "";
  say("");
  attempt(() => obey(text).catch((error) => {
    // The line comes back to be corrected, unless the next one has been begun.
    line.value ||= text;
    throw error;
  }));
};

/** @param {EventTarget | null} target */
const isTyping = (target) => target instanceof Element && target.closest("input, select, textarea, .cm-editor") !== null;

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  if (event.defaultPrevented && isTyping(target)) return;
  if (key === "Escape") return void (tab.board.cancel() || (target instanceof HTMLElement && target.blur()));
  if (isTyping(target)) return;
  const id = KEYS[key.length === 1 ? key.toLowerCase() : key];
  if (key === "/") {
    line.focus();
  } else if (key.toLowerCase() === "b") {
    find("#board").focus();
  } else if (key.toLowerCase() === "e") {
    attempt(() => panels.edit());
  } else if (!id) {
    return;
  } else if (button(id).checkVisibility()) {
    button(id).click();
  }
  event.preventDefault();
});
