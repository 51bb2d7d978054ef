// The piece designer. It gathers the squares that are picked, and the kernel spells and draws the piece.

import { button, capital, find, make, picture, write } from "./dom.js";
import { base64 } from "./open.js";

/** @import { Reach } from "./protocol.js" */
/** @import { Tab } from "./tab.js" */

const RADIUS = 3;
/** A PNG picture is scaled down to so many pixels a side, which keeps links short. */
const PIXELS = 160;
const MAX_PICTURE_BYTES = 128 << 10;
const MAX_PHOTO_BYTES = 20 << 20;
const SIGNS = { both: "●", moves: "○", captures: "×" };

/**
 * @param {Tab} tab
 * @param {string[]} catalogue
 * @param {(lines: string) => void} add
 */
export function designPiece({ server, shared: { sheet } }, catalogue, add) {
  const [dialog, form] = [find("#designer", HTMLDialogElement), find("#designer form", HTMLFormElement)];
  const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
  /** @type {Map<string, Reach>} */
  const reaches = new Map();
  let [image, latest] = ["", 0];
  const refuse = (/** @type {Error} */ error) => {
    write(find("#designer .lines"), capital(error.message));
    button("add-it").disabled = true;
  };

  const refresh = async () => {
    const asked = ++latest;
    for (const [key, cell] of cells) {
      const reach = reaches.get(key);
      Object.assign(cell, { ariaPressed: `${Boolean(reach)}`, className: reach?.rides ? "rides" : "" });
      write(cell, reach ? SIGNS[reach.only ?? "both"] : "");
    }
    const [known, isNew] = [field("known").value, !field("replaces").value];
    find("#designer .new").hidden = !isNew;
    const letter = field("replaces").value || field("letter").value.trim().toUpperCase();
    const name = known || field("name").value.trim() || field("name").placeholder;
    try {
      const { line, figure } = await server.ask("design", { letter, name, reaches: known ? null : [...reaches.values()] });
      if (asked !== latest) return;
      const call = (/** @type {string} */ word, /** @type {string} */ text) => text && `game.${word}(${JSON.stringify(letter)}, ${JSON.stringify(text)});`;
      const lines = [line, call("put", isNew ? field("squares").value.trim() : ""), call("picture", image)].filter(Boolean).join("\n");
      write(find("#designer .lines"), lines.replace(/base64,[^"]*/, "…"));
      find("#designer figure").replaceChildren(...(figure ? [picture(figure.svg), ...figure.notes.map((note) => make("small", {}, note))] : []));
      button("add-it").disabled = false;
      form.onsubmit = () => add(lines);
    } catch (error) {
      if (asked !== latest) return;
      find("#designer figure").replaceChildren();
      refuse(/** @type {Error} */ (error));
    }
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
  const kinds = sheet.pieces.map(({ kind, diagrams }) => new Option(`the ${diagrams[0].name}`, kind, false, kind === "Q"));
  field("replaces").replaceChildren(new Option("no other piece", ""), ...kinds);
  field("known").replaceChildren(new Option("a piece of my own", ""), ...catalogue.map((name) => new Option(name)));
  field("letter").value = [..."ACDEFGHIJLMOSTUVWXYZ"].find((letter) => sheet.pieces.every(({ kind }) => kind !== letter)) ?? "";
  const names = sheet.pieces.map(({ diagrams }) => diagrams[0].name);
  field("name").placeholder = names.includes("my piece") ? `my piece ${names.length}-${field("letter").value}` : "my piece";
  form.oninput = async ({ target }) => {
    if (target === field("name")) field("known").value = "";
    if (target === field("known")) [field("name").value] = [field("known").value, reaches.clear()];
    try {
      if (target === field("picture")) image = await dataUrl(field("picture").files?.[0]);
      refresh();
    } catch (error) {
      [field("picture").value, image] = ["", ""];
      refuse(/** @type {Error} */ (error));
    }
  };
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
