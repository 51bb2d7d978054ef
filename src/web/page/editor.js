// The editor beside the board. After each pause in typing, the game goes on under the new text.

import { offerButtons } from "./buttons.js";
import * as cm from "./codemirror.js";
import { button, complain, download, find, say, write } from "./dom.js";
import { Draft } from "./draft.js";
import { base64 } from "./open.js";
import { rhai } from "./rhai.js";
import { keepingStatus, onKeepingChange } from "./storage.js";

/** @import { Reference, Script } from "./protocol.js" */
/** @import { Tab } from "./tab.js" */

const PAUSE_MS = 450;
/** Marks a change that comes from the game or the disk, and not from the designer. */
const FROM_OUTSIDE = cm.Annotation.define();

export class Editor {
  /** @type {Map<string, Draft>} By the script's name. */
  #drafts = new Map();
  /** @type {Draft | null} */
  #draft = null;
  /** @type {Reference} */
  #reference = { functions: [], pieces: [], variants: [] };
  /** It joins the page only with a script in it, so that nothing is typed in vain. */
  #view = new cm.EditorView();
  #files = find("#files", HTMLSelectElement);
  #timer = 0;
  /** @type {Promise<unknown>} Reading and writing take turns, so that no text that is read is older than one that was written. */
  #queue = Promise.resolve();
  #tab;

  /** @param {Tab} tab */
  constructor(tab) {
    this.#tab = tab;
    tab.watchers.push(({ edition, notices }) => {
      // A new connection has every part, and may follow one that lost a text.
      if (edition !== undefined) this.#exchange().catch(complain);
      if (notices) this.#mark();
    });
    button("download").onclick = () =>
      this.#draft && download({ name: this.#draft.script.name.replace(/.*[\\/]/, ""), text: this.#draft.text });
    button("give-way").onclick = () => {
      this.#draft?.giveWay();
      this.#exchange().catch(complain);
    };
    button("keep-both").onclick = () => this.#keepBoth().catch(complain);
    this.#files.onchange = () => this.#exchange().catch(complain);
    onKeepingChange(() => this.#report());
    this.#exchange().catch(complain);
    tab.server.ask("reference", {}).then((reference) => {
      this.#reference = reference;
      offerButtons(tab, this, reference);
    }, complain);
  }

  get script() {
    return { name: this.#draft?.script.name ?? "", text: this.#view.state.doc.toString() };
  }

  /** Whether the text is more than what any game's script begins with. */
  get hasWork() {
    return this.#draft?.script.home !== "nowhere" || !this.#draft.isSaved;
  }

  async focus() {
    await this.#queue;
    this.#view.focus();
  }

  /** Sends what has been typed, and tells whether the game has it now. */
  async settle() {
    try {
      await this.#exchange();
      const isTaken = await this.#tab.server.command("settle", {});
      return isTaken && [...this.#drafts.values()].every(({ isSaved }) => isSaved);
    } catch (error) {
      complain(error);
      return false;
    }
  }

  /** Writes the text that has been typed, and reads the scripts as they are by now. */
  #exchange() {
    clearTimeout(this.#timer);
    const done = this.#queue.then(async () => {
      const { server, shared: { game, isClosed } } = this.#tab;
      if (game === undefined || isClosed) return;
      do {
        for (const draft of this.#drafts.values()) await draft.send();
        this.#follow(await server.ask("scripts", { game }));
      } while ([...this.#drafts.values()].some((draft) => draft.isTakenOver));
    });
    this.#queue = done.catch(() => this.#report());
    return done;
  }

  /** Makes a game of its own from the text in the editor, which then takes the other text. */
  async #keepBoth() {
    const draft = this.#draft;
    if (!draft) return;
    const name = draft.script.name.replace(/.*[\\/]/, "");
    const game = await this.#tab.server.ask("open", { name, bytes: await base64(new Blob([draft.text])), number: null });
    draft.giveWay();
    await this.#exchange();
    say(`Your text is now the script of game ${game}, which “New game” lists.`);
  }

  /** @param {Script[]} scripts What the game has now. */
  #follow(scripts) {
    const { server, shared } = this.#tab;
    for (const script of scripts) {
      const known = this.#drafts.get(script.name);
      if (known) known.follow(script);
      else this.#drafts.set(script.name, new Draft(server, shared, script));
    }
    const name = scripts.find(({ name }) => name === this.#files.value)?.name ?? scripts[0]?.name;
    this.#files.replaceChildren(...scripts.map((script) => new Option(script.name, script.name, false, script.name === name)));
    this.#files.hidden = scripts.length < 2;
    const draft = this.#drafts.get(name);
    if (draft && draft !== this.#draft) this.#open(draft);
    this.#show();
  }

  /** @param {Draft} draft */
  #open(draft) {
    this.#draft = draft;
    const listener = cm.EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (!docChanged || transactions.some((it) => it.annotation(FROM_OUTSIDE))) return;
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.settle(), PAUSE_MS);
      draft.change(state.doc.toString());
      this.#report();
    });
    const save = () => {
      this.settle();
      return true;
    };
    const extensions = [
      cm.lineNumbers(),
      cm.history(),
      cm.bracketMatching(),
      cm.closeBrackets(),
      cm.lintGutter(),
      cm.EditorView.lineWrapping,
      cm.EditorView.contentAttributes.of({ "aria-label": "Script" }),
      cm.keymap.of([
        { key: "Tab", run: cm.acceptCompletion },
        { key: "Mod-s", run: save },
        ...cm.closeBracketsKeymap, ...cm.defaultKeymap, ...cm.historyKeymap, ...cm.searchKeymap, ...cm.lintKeymap,
      ]),
      rhai(() => this.#reference),
      listener,
    ];
    this.#view.setState(cm.EditorState.create({ doc: draft.text, extensions }));
    if (!this.#view.dom.isConnected) find("#text").append(this.#view.dom);
    this.#mark();
  }

  /** Brings the editor into line with its draft. */
  #show() {
    const { doc } = this.#view.state;
    if (this.#draft && this.#draft.text !== doc.toString()) {
      this.#view.dispatch({ changes: { from: 0, to: doc.length, insert: this.#draft.text }, annotations: FROM_OUTSIDE.of(true) });
    }
    this.#report();
  }

  #report() {
    if (!this.#draft) return;
    const { script: { name, home }, isSaved, isInConflict } = this.#draft;
    const place = home === "disk" ? `Saved in ${name}.` : this.#tab.server.studio ? keepingStatus() : "Kept with this game.";
    const fresh = "Invent a game: change this one with these buttons or by typing, and the board follows. Then press Share.";
    write(find("#saved"), !isSaved ? "The game does not have this text yet." : home === "nowhere" ? "" : place);
    write(find("#guide"), home === "nowhere" && isSaved ? fresh : "");
    write(find("#conflict p"), `${home === "disk" ? "This file has changed on disk" : "Another tab has changed this script"}, so your text has not replaced it.`);
    find("#conflict").hidden = !isInConflict;
  }

  /** Marks the errors and the warnings at their lines. */
  #mark() {
    const { state } = this.#view;
    const diagnostics = (this.#tab.shared.notices ?? []).flatMap(({ mark, tone }) => {
      if (!mark || mark.file !== this.#draft?.script.name) return [];
      const line = state.doc.line(Math.min(Math.max(mark.line, 1), state.doc.lines));
      // A column counts characters, of which some take two units.
      const at = line.from + [...line.text].slice(0, Math.max(mark.column - 1, 0)).join("").length;
      const { from, to } = state.wordAt(at) ?? { from: at, to: Math.min(at + 1, line.to) };
      return { from, to, message: mark.message, severity: /** @type {"error" | "warning"} */ (tone === "error" ? tone : "warning") };
    });
    this.#view.dispatch(cm.setDiagnostics(state, diagnostics));
  }

  /**
   * Changes the text in one step of the editor's history, and tells whether the game has taken it.
   * @param {string} was The text that the new one was made from.
   * @param {string} text
   */
  replace(was, text) {
    if (was !== this.script.text) throw new Error("The script has changed meanwhile, so nothing was added to it. Please try again.");
    let from = 0;
    while (from < was.length && was[from] === text[from]) from++;
    from = was.slice(0, from).lastIndexOf("\n") + 1;
    const changes = { from, to: was.length, insert: text.slice(from) };
    this.#view.dispatch({ changes, selection: { anchor: from }, scrollIntoView: true, userEvent: "input.button" });
    return this.settle();
  }

  /** @param {string} lines They go at the end of the script, before any files that are packed after it. */
  async add(lines) {
    await this.#queue;
    const text = this.#view.state.doc.toString();
    const from = text.split(/^\/\/\/\/ file: /m)[0].trimEnd().length;
    const insert = `\n\n${lines}${text[from] === "\n" ? "" : "\n"}`;
    this.#view.dispatch({ changes: { from, insert }, selection: { anchor: from + 2 + lines.length }, scrollIntoView: true });
    return this.settle();
  }
}
