// The editor's buttons. The lobby works out each new text, and gives it only if it loads and means what was asked.

import { designPiece } from "./designer.js";
import { button, complain, find, make, spans } from "./dom.js";
import { arrangePosition } from "./position.js";

/** @import { Editor } from "./editor.js" */
/** @import { Amended, Amendment, Reference } from "./protocol.js" */
/** @import { Tab } from "./tab.js" */

/**
 * The script as it was when a button was pressed.
 * @typedef {object} Workbench
 * @property {{game: number, name: string, text: string}} script
 * @property {(amendment: Amendment) => Promise<Amended>} amend
 * @property {(amended: Amended) => Promise<void>} take Puts the new text into the editor.
 * @property {(amended: Amended) => Promise<void>} begin The same, and starts a game under it. Undo brings back the one so far.
 */

/**
 * @param {Tab} tab
 * @param {Editor} editor
 * @param {Reference} reference
 */
export function offerButtons(tab, editor, reference) {
  /** @returns {Workbench} */
  const workbench = () => {
    const script = { game: tab.shared.game, ...editor.script };
    return {
      script,
      amend: (amendment) => tab.server.ask("amend", { ...script, amendment }),
      take: async ({ text }) => void (await editor.replace(script.text, text)),
      begin: async ({ text }) => void ((await editor.replace(script.text, text)) && (await tab.run("/new"))),
    };
  };
  /** @type {Record<string, (bench: Workbench) => unknown>} */
  const dialogs = {
    "add-piece": (bench) => designPiece(tab.shared.sheet, reference.pieces, bench),
    "add-rule": (bench) => chooseRule(tab, bench),
    arrange: (bench) => arrangePosition(tab, bench),
  };
  const enable = () => {
    for (const id of Object.keys(dialogs)) button(id).disabled = !tab.shared.view;
  };
  enable();
  tab.watchers.push(enable);
  // A dialog shows the game's pieces, so the game has to have the latest text first.
  for (const [id, open] of Object.entries(dialogs)) button(id).onclick = () => editor.settle().then(workbench).then(open).catch(complain);

  const copies = find("#copies", HTMLSelectElement);
  copies.append(new Option("an empty board", ""), ...reference.variants.map((name) => new Option(name)));
  const copy = async () => {
    const name = copies.value || null;
    copies.selectedIndex = 0;
    const bench = workbench();
    const amended = await bench.amend({ copy: name });
    if (!editor.hasWork || confirm("Replace your script? Ctrl-Z in the editor brings it back.")) await bench.begin(amended);
  };
  copies.onchange = () => copy().catch(complain);
}

/**
 * @param {Tab} tab
 * @param {Workbench} bench
 */
async function chooseRule({ server }, { script, take }) {
  const [dialog, list, status] = [find("#ruling", HTMLDialogElement), find("#ideas"), find("#ruling [role=status]")];
  const ideas = await server.ask("ideas", script);
  list.replaceChildren(...ideas.map(({ sentence, amended }) =>
    make("button", { onclick: () => take(amended).catch(complain) }, sentence, make("code", { ariaHidden: "true" }, amended.lines))));
  status.replaceChildren(...spans(ideas.length > 0
    ? "Each is a line for the script. Change it or delete it there, and the Rules tab follows."
    : "None of the ready-made rules fits the pieces on this board. To write your own, type `game.` in the script."));
  dialog.showModal();
}
