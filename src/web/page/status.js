// The line that says how the game stands, and the buttons that depend on it.

import { button, capital, find, make, write } from "./dom.js";
import { tint } from "./players.js";

/** @import { Clocks, Interim, Named, Shared, View } from "./protocol.js" */

/**
 * @param {Shared & {view: View}} shared
 * @param {View} view The position shown.
 * @param {boolean} isPast Whether the game has gone on since.
 * @param {Interim | null} interim The ending that is shown in its place.
 */
export function showStatus({ sheet, view: now, history, play, players, ticks, clocks }, view, isPast, interim) {
  const clock = ticks === null || isPast ? "" : ` · ${(ticks / 10).toFixed(1)} s`;
  const status = find("#status");
  write(status, capital(interim?.text ?? (play.isPaused && !isPast ? "paused" : view.status) + clock));
  status.className = interim || !view.turn ? "over" : play.isThinking && !isPast ? "thinking" : "";
  tint(status, sheet.sides.find(({ side }) => side === view.turn && !interim));
  status.ariaLive = view.turn === "both" && !interim ? "off" : "polite";

  showClocks(sheet.sides, clocks);

  const engines = players.seats.filter(({ isEngine }) => isEngine).map(({ side }) => side);
  const runsAlone = now.turn === "both" || engines.length === players.seats.length;
  const waitsToRun = play.isHeld || now.turn === "chance" || engines.some((side) => side === now.turn);
  button("run").hidden = isPast || now.turn === null || !(runsAlone || (waitsToRun && !play.isRunning));
  write(button("run"), play.isRunning ? "Pause" : now.ply === 0 && !play.isPaused ? "Start" : "Go on");
  button("resume").hidden = !isPast;
  button("first").disabled = button("back").disabled = view.ply === 0;
  button("forward").disabled = button("last").disabled = !isPast;
  button("redo").disabled = !history.canRedo;
}

/**
 * @param {Named[]} sides
 * @param {Clocks | null} clocks
 */
function showClocks(sides, clocks) {
  find("#clocks").replaceChildren(...(clocks?.faces ?? []).map(([side, time]) => {
    const named = sides.find((named) => named.side === side);
    const face = make("span", { className: side === clocks?.running ? "running" : "", title: capital(named?.name ?? side) }, time);
    tint(face, named);
    return face;
  }));
}
