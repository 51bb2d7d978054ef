// The position editor: choose a piece, and click the squares where it is to stand.

import { button, capital, complain, find, make, picture, write } from "./dom.js";

/** @import { Arrangement, Side } from "./protocol.js" */
/** @import { Tab } from "./tab.js" */

/**
 * @param {Tab} tab
 * @param {(lines: string) => Promise<boolean>} add Takes lines for the script, and tells whether they load.
 */
export async function arrangePosition({ server, shared: { sheet } }, add) {
  const [dialog, frame, turn] = [find("#position", HTMLDialogElement), find("#position figure"), find("#turn", HTMLSelectElement)];
  /** @type {Arrangement} */
  let arrangement = { cleared: false, changes: [], turn: null, begin: false };
  /** @type {[Side, string] | null} */
  let held = null;
  let pending = Promise.resolve();

  /** @param {Arrangement} wanted */
  const show = async (wanted) => {
    const answer = await server.ask("arrange", wanted);
    arrangement = wanted;
    const focused = document.activeElement?.getAttribute("data-square");
    frame.replaceChildren(picture(answer.svg));
    for (const square of frame.querySelectorAll("[data-square]")) {
      Object.assign(square, { tabIndex: 0, role: "button" });
      if (square instanceof SVGElement && square.dataset.square === focused) square.focus();
    }
    turn.value = answer.turn;
    const isFirstsTurn = answer.turn === sheet.sides[0].side;
    const problem = answer.problem ?? (isFirstsTurn ? "" : `a game starts with ${capital(sheet.sides[0].name)} to move, so this can only be tried.`);
    write(find("#position [role=status]"), capital(problem));
    button("play-position").disabled = answer.problem !== null;
    button("keep-position").disabled = problem !== "";
    button("keep-position").onclick = async () => {
      dialog.close();
      // The game so far began elsewhere. Undo brings it back.
      if (await add(answer.lines)) server.ask("restart", {}).catch(complain);
    };
    if (wanted.begin) dialog.close();
  };
  /** @param {() => Partial<Arrangement>} changed Each change waits for the one before, on which it builds. */
  const change = (changed) => {
    pending = pending.then(() => show({ ...arrangement, ...changed() }))
      .catch((error) => write(find("#position [role=status]"), capital(error.message)));
  };
  /** @param {Event} event */
  const place = ({ target }) => {
    const [square, piece] = [target instanceof Element && target.getAttribute("data-square"), held];
    if (square) change(() => ({ changes: [...arrangement.changes.filter(([other]) => other !== square), [square, piece]] }));
  };

  /** @type {(piece: typeof held, title: string, face: Node | string) => HTMLElement} */
  const choice = (piece, title, face) => make("label", { title },
    make("input", { type: "radio", name: "held", ariaLabel: title, checked: !piece, onchange: () => (held = piece) }), face);
  const pieces = sheet.sides.map(({ side, name }) => make("div", {}, ...sheet.pieces.map(({ kind, icons, diagrams }) =>
    choice([side, kind], `${capital(name)} ${diagrams[0].name}`, picture(icons[side])))));
  find("#palette").replaceChildren(...pieces, make("div", {}, choice(null, "Take a piece off", "Take off")));
  turn.replaceChildren(...sheet.sides.map(({ side, name }) => new Option(`${capital(name)} to move`, side)));
  turn.onchange = () => change(() => ({ turn: /** @type {Side} */ (turn.value) }));
  frame.onclick = place;
  frame.onkeydown = (event) => void ((event.key === "Enter" || event.key === " ") && (event.preventDefault(), place(event)));
  button("clear-position").onclick = () => change(() => ({ cleared: true, changes: [] }));
  button("play-position").onclick = () => change(() => ({ begin: true }));
  await show(arrangement);
  dialog.showModal();
}
