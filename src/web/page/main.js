// Ties the buttons, the keys and the prompt to the tab's game.

import { button, complain, download, find, say } from "./dom.js";
import { deliberate } from "./gesture.js";
import { openFile } from "./open.js";
import { Panels } from "./panels.js";
import { chooseGame } from "./setup.js";
import { follow, receive, share } from "./share.js";
import { Tab } from "./tab.js";

document.body.inert = true;
const tab = new Tab();
const { server } = tab;
const panels = new Panels(tab);
receive(tab);
const line = find("#prompt input", HTMLInputElement);
const file = find("#file", HTMLInputElement);

/** @type {Record<string, () => unknown>} What each button does, by its id. */
const BUTTONS = {
  new: () => chooseGame(server, tab.shared),
  reopen: () => server.ask("reopen", { game: Number(tab.shared.game) }).then(() => server.rejoin()),
  open: () => file.click(),
  save: async () => download(await server.ask("save", {})),
  picture: async () => download(await server.ask("picture", { ply: tab.ply, near: tab.near })),
  help: () => find("#keys", HTMLDialogElement).showModal(),
  run: () => server.ask("run", { running: !tab.shared.play.running }),
  resume: () => server.ask("seek", { ply: tab.ply }),
  first: () => tab.look(0),
  back: () => tab.step(-1),
  forward: () => tab.step(1),
  last: () => tab.look(Infinity),
  undo: () => server.ask("undo", {}),
  redo: () => server.ask("redo", {}),
  hint: () => tab.hint(),
  flip: () => tab.flip(),
  restart: () => server.ask("restart", {}),
  share: async () => share(tab, await panels.settle()),
};

/** The buttons for which a double click counts once. */
const SINGLE = ["new", "share", "save", "picture", "run", "resume", "restart"];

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

/** @param {string} text A line from the prompt. None of its words names a file. */
async function obey(text) {
  const [word, ...words] = text.split(/\s+/);
  const rest = words.join(" ");
  switch (word) {
    case "why":
      return tab.why(rest);
    case "go":
      return tab.go();
    case "fen":
      return rest ? server.ask("setup", { fen: rest }) : say(await server.ask("fen", { ply: tab.ply }));
    case "set":
      return server.ask("set", { name: words[0] ?? "", value: words.slice(1).join(" ") });
    case "undo":
    case "redo":
    case "flip":
    case "hint":
    case "help":
    case "restart":
      return BUTTONS[word]();
    default:
      return /#v\d/.test(word) ? follow(server, text) : tab.play(text);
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
