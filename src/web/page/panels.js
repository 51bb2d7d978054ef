// The panel's tabs. The editor is only fetched when it is first shown.

import { recall, remember } from "./address.js";
import { button, complain, find } from "./dom.js";
import { offerTools } from "./tools.js";

/** @import { Editor } from "./editor.js" */
/** @import { Tab } from "./tab.js" */

const PANELS = ["game", "rules", "edit", "tools"];

export class Panels {
  /** @type {Promise<Editor> | null} */
  #editor = null;
  #shown = "game";
  #tools;
  #tab;

  /** @param {Tab} tab */
  constructor(tab) {
    this.#tab = tab;
    this.#tools = offerTools(tab, () => this.settle());
    for (const panel of PANELS) button(`${panel}-tab`).onclick = () => this.#choose(panel);
    find("#edit").addEventListener("input", () => remember("panel", "edit"));
    tab.watchers.push(() => {
      const { view, game, guest, isClosed } = tab.shared;
      for (const id of ["edit-tab", "tools-tab"]) button(id).hidden = game === undefined || guest !== undefined || isClosed;
      // A script that does not load, or takes long to, leaves nothing to show but itself.
      const wanted = view || !tab.isBare ? recall("panel") : "edit";
      const panel = PANELS.find((panel) => panel === wanted && !button(`${panel}-tab`).hidden) ?? "game";
      if (panel !== this.#shown) this.#show(panel);
    });
  }

  async edit() {
    if (button("edit-tab").hidden) return;
    this.#choose("edit");
    await (await this.#editor)?.focus();
  }

  /** @param {string} lines They go at the end of the script. */
  async append(lines) {
    this.#choose("edit");
    await (await this.#editor)?.add(lines);
  }

  /**
   * @param {"check" | "playtest" | "balance" | "puzzles" | "solve" | "endgame" | "practise"} name
   * @param {string} argument
   */
  async useTool(name, argument) {
    this.#choose("tools");
    await this.#tools(name, argument);
  }

  /** Waits until the game has the editor's text, and tells whether it took it. */
  async settle() {
    return (await (await this.#editor)?.settle()) ?? true;
  }

  /** @param {string} panel */
  #choose(panel) {
    remember("panel", panel === "game" ? null : panel);
    this.#show(panel);
  }

  /** @param {string} shown */
  #show(shown) {
    this.#shown = shown;
    for (const panel of PANELS) {
      find(`#${panel}`).hidden = panel !== shown;
      button(`${panel}-tab`).ariaSelected = `${panel === shown}`;
    }
    document.body.classList.toggle("working", shown === "edit" || shown === "tools");
    // Above the board, each passing error would move the text that is being typed.
    if (shown === "edit") find("#edit").append(find("#problem"));
    else find("main").before(find("#problem"));
    if (shown === "edit") {
      this.#editor ??= import("./editor.js").then(({ Editor }) => new Editor(this.#tab));
      this.#editor.catch(complain);
    }
    dispatchEvent(new Event("resize"));
  }
}
