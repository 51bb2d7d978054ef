// The piece designer. It gathers the squares that are picked, and the lobby spells, tries and draws the piece.

import { button, capital, complain, find, make, picture, spans, write } from "./dom.js";
import { base64 } from "./open.js";

/** @import { Workbench } from "./buttons.js" */
/** @import { Reach, Sheet } from "./protocol.js" */

const RADIUS = 3;
/** A PNG picture is scaled down to so many pixels a side, which keeps links short. */
const PIXELS = 160;
const MAX_PICTURE_BYTES = 128 << 10;
const MAX_PHOTO_BYTES = 20 << 20;
const SIGNS = { both: "●", moves: "○", captures: "×" };

/**
 * @param {Sheet} sheet
 * @param {string[]} catalogue
 * @param {Workbench} bench
 */
export function designPiece({ pieces, spare }, catalogue, { amend, take }) {
  const [dialog, form] = [find("#designer", HTMLDialogElement), find("#designer form", HTMLFormElement)];
  const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
  /** @type {Map<string, Reach>} */
  const reaches = new Map();
  const status = find("#designer .lines");
  let [image, latest, pending] = ["", 0, Promise.resolve()];
  const refuse = (/** @type {Error} */ error) => {
    status.classList.add("refusal");
    status.replaceChildren(...spans(capital(error.message)));
    button("add-it").disabled = true;
  };

  /** @param {number} asked Only the latest state of the form is tried, and only its answer is shown. */
  const attempt = async (asked) => {
    if (asked !== latest) return;
    const [known, replaces] = [field("known").value, field("replaces").value || null];
    if (!known && reaches.size === 0) {
      status.classList.remove("refusal");
      find("#designer figure").replaceChildren();
      return write(status, "Pick the squares that the piece reaches, or choose a known piece.");
    }
    const [name, letter, squares] = [known || field("name").value, field("letter").value, field("squares").value];
    const piece = { name, reaches: known ? null : [...reaches.values()], replaces, letter, squares, promotes: field("promotes").checked, picture: image || null };
    const amended = await amend({ piece });
    if (asked !== latest) return;
    const { lines, figure, promoted } = amended;
    find("#promotes").hidden = !promoted;
    write(find("#promotes span"), `The ${promoted} may be promoted to it`);
    status.classList.remove("refusal");
    write(status, lines.replace(/base64,[^"]*/, "…"));
    find("#designer figure").replaceChildren(...(figure ? [picture(figure.svg), ...figure.notes.map((note) => make("small", {}, note))] : []));
    button("add-it").disabled = false;
    form.onsubmit = () => void take(amended).catch(complain);
  };

  const refresh = () => {
    const asked = ++latest;
    for (const [key, cell] of cells) {
      const reach = reaches.get(key);
      Object.assign(cell, { ariaPressed: `${Boolean(reach)}`, className: reach?.rides ? "rides" : "" });
      write(cell, reach ? SIGNS[reach.only ?? "both"] : "");
    }
    find("#designer .new").hidden = Boolean(field("replaces").value);
    button("add-it").disabled = true;
    pending = pending.then(() => attempt(asked)).catch((error) => void (asked === latest && refuse(error)));
  };

  /** @type {(files: number, ranks: number) => void} */
  const pick = (files, ranks) => {
    const only = /** @type {Reach["only"]} */ (field("only").value || null);
    const [rides, old, symmetry] = [field("rides").checked, reaches.get(`${files},${ranks}`), field("symmetry").value];
    const mirrored = [[files, ranks], [-files, ranks]];
    const turned = mirrored.flatMap(([x, y]) => [[x, y], [x, -y], [y, x], [-y, x]]);
    for (const [x, y] of symmetry === "all" ? turned : symmetry === "mirror" ? mirrored : [[files, ranks]]) {
      if (old?.only === only && old.rides === rides) reaches.delete(`${x},${y}`);
      else reaches.set(`${x},${y}`, { files: x, ranks: y, rides, only });
    }
    field("known").value = "";
    refresh();
  };

  const steps = Array.from({ length: 2 * RADIUS + 1 }, (_, index) => index - RADIUS);
  /** @type {Map<string, HTMLElement>} */
  const cells = new Map();
  find("#reaches").replaceChildren(...steps.toReversed().flatMap((ranks) => steps.map((files) => {
    if (!files && !ranks) return make("b", { ariaLabel: "The piece, which faces up" }, "▲");
    const ways = [ranks && `${Math.abs(ranks)} ${ranks > 0 ? "forward" : "back"}`, files && `${Math.abs(files)} ${files > 0 ? "right" : "left"}`];
    const cell = make("button", { type: "button", ariaLabel: ways.filter(Boolean).join(", "), onclick: () => pick(files, ranks) });
    cells.set(`${files},${ranks}`, cell);
    return cell;
  })));

  form.reset();
  find("#promotes").hidden = true;
  const kinds = [...pieces, ...spare].map(({ kind, diagrams: [{ name }] }, index) =>
    new Option(`the ${name}`, kind, false, name === "queen" && index < pieces.length));
  field("replaces").replaceChildren(new Option("no other piece", ""), ...kinds);
  field("known").replaceChildren(new Option("a piece of my own", ""), ...catalogue.map((name) => new Option(name)));
  form.oninput = async ({ target }) => {
    if (target === field("name")) field("known").value = "";
    if (target === field("known")) {
      field("name").value = field("known").value;
      reaches.clear();
    }
    try {
      if (target === field("picture")) image = await dataUrl(field("picture").files?.[0]);
      refresh();
    } catch (error) {
      [field("picture").value, image] = ["", ""];
      latest++;
      refuse(/** @type {Error} */ (error));
    }
  };
  // An answer that comes late must not reach the next piece's dialog.
  dialog.onclose = () => void latest++;
  refresh();
  dialog.showModal();
}

/** @param {File | undefined} file */
async function dataUrl(file) {
  if (!file) return "";
  const isSvg = /\.svg$/i.test(file.name);
  if (file.size > (isSvg ? MAX_PICTURE_BYTES : MAX_PHOTO_BYTES)) throw new Error(`${file.name} is larger than ${isSvg ? "128 KiB" : "20 MiB"}.`);
  const image = make("img", { src: `data:image/${isSvg ? "svg+xml" : "png"};base64,${await base64(file)}` });
  await image.decode().catch(() => Promise.reject(new Error(`${file.name} is not an SVG or PNG picture.`)));
  if (isSvg) return image.src;
  const scale = Math.min(1, PIXELS / Math.max(image.width, image.height));
  const canvas = make("canvas", { width: Math.ceil(scale * image.width), height: Math.ceil(scale * image.height) });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL();
}
