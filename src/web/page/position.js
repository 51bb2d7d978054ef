// The position editor: choose a piece, and click the squares where it is to stand.

import { button, capital, complain, find, make, picture, write } from "./dom.js";
import { ARROWS, neighbour, spotsOf } from "./surface.js";

/** @import { Arrangement, Side } from "./protocol.js" */
/** @import { Tab } from "./tab.js" */

/**
 * @param {Tab} tab
 * @param {(lines: string) => Promise<boolean>} add Takes lines for the script, and tells whether they load.
 */
export async function arrangePosition(tab, add) {
  const { server, shared: { sheet } } = tab;
  const [dialog, frame, turn] = [find("#position", HTMLDialogElement), find("#position figure"), find("#turn", HTMLSelectElement)];
  /** @type {Arrangement} */
  let arrangement = { cleared: false, changes: [], turn: null, begin: false };
  /** @type {[Side, string] | null} */
  let held = null;
  let pending = Promise.resolve();
  let cursor = "";
  const squares = () => [...frame.querySelectorAll("rect")].filter(({ dataset }) => dataset.square);

  /** @param {Arrangement} wanted */
  const show = async (wanted) => {
    const answer = await server.command("arrange", wanted);
    arrangement = wanted;
    const hadFocus = frame.contains(document.activeElement);
    frame.replaceChildren(picture(answer.svg));
    for (const square of squares()) Object.assign(square, { tabIndex: -1, role: "button" });
    // The board is one stop for Tab, and the arrow keys move within it.
    const stop = squares().find(({ dataset }) => dataset.square === cursor) ?? squares()[0];
    stop.tabIndex = 0;
    if (hadFocus) stop.focus();
    turn.value = answer.turn;
    const isFirstsTurn = answer.turn === sheet.sides[0].side;
    const problem = answer.problem ?? (isFirstsTurn ? "" : `a game starts with ${capital(sheet.sides[0].name)} to move, so this can only be tried.`);
    write(find("#position [role=status]"), capital(problem));
    button("play-position").disabled = answer.problem !== null;
    button("keep-position").disabled = problem !== "";
    button("keep-position").onclick = async () => {
      dialog.close();
      // The game so far began elsewhere. Undo brings it back.
      if (await add(answer.lines)) tab.run("/new").catch(complain);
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
    if (!square) return;
    cursor = square;
    change(() => ({ changes: [...arrangement.changes.filter(([other]) => other !== square), [square, piece]] }));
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
  frame.onkeydown = (event) => {
    const [{ key, target }, spots] = [event, spotsOf(frame)];
    const from = spots.get(target instanceof SVGElement ? target.dataset.square ?? "" : "");
    if (key === "Enter" || key === " ") place(event);
    else if (from && key in ARROWS) cursor = neighbour(spots, from, ARROWS[key]).name;
    else return;
    squares().find(({ dataset }) => dataset.square === cursor)?.focus();
    event.preventDefault();
  };
  button("clear-position").onclick = () => change(() => ({ cleared: true, changes: [] }));
  button("play-position").onclick = () => change(() => ({ begin: true }));
  await show(arrangement);
  dialog.showModal();
}
