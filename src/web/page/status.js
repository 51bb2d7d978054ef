// The line that says how the game stands, and the buttons that depend on it.

import { button, capital, find, write } from "./dom.js";
import { tint } from "./players.js";

/** @import { Interim, Shared, View } from "./protocol.js" */

/**
 * @param {Shared} shared
 * @param {View} view The position shown.
 * @param {boolean} isPast Whether the game has gone on since.
 * @param {Interim | null} interim The ending that is shown in its place.
 */
export function showStatus({ sheet, view: now, history, play, ticks }, view, isPast, interim) {
  const clock = ticks === null || isPast ? "" : ` · ${(ticks / 10).toFixed(1)} s`;
  const status = find("#status");
  write(status, capital(interim?.text ?? (play.isPaused && !isPast ? "paused" : view.status) + clock));
  status.className = interim || !view.turn ? "over" : play.thinking && !isPast ? "thinking" : "";
  tint(status, sheet.sides.find(({ side }) => side === view.turn && !interim));
  status.ariaLive = view.turn === "both" && !interim ? "off" : "polite";

  const runsAlone = now.turn === "both" || Object.values(play.engines).every(Boolean);
  const waitsToRun = play.isHeld || now.turn === "chance" || now.offers.some(({ side }) => play.engines[side]);
  button("run").hidden = isPast || now.turn === null || !(runsAlone || (waitsToRun && !play.running));
  write(button("run"), play.running ? "Pause" : now.ply === 0 && !play.isPaused ? "Start" : "Go on");
  button("resume").hidden = !isPast;
  button("first").disabled = button("back").disabled = view.ply === 0;
  button("forward").disabled = button("last").disabled = !isPast;
  button("redo").disabled = !history.canRedo;
}
