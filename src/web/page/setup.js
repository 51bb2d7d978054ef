// The dialog for a new game: a variant, its modifiers and its options, with a look at the result.

import { visit } from "./address.js";
import { listVariants } from "./chooser.js";
import { button, find, make, picture } from "./dom.js";
import { showGames } from "./games.js";
import { refill, rulesSheet } from "./sheet.js";

/** @import { Choice, GameOption, Shared } from "./protocol.js" */
/** @import { Server } from "./server.js" */

/** @type {Choice} */
const ORTHODOX = { base: "chess", modifiers: [], settings: [] };

/**
 * @param {Server} server
 * @param {Partial<Shared>} shared The tab's game, from which the choice starts.
 */
export async function chooseGame(server, { game, sheet }) {
  const present = sheet?.choice ?? ORTHODOX;
  const [catalog, games] = await Promise.all([server.ask("catalog", { game: game ?? null }), server.ask("games", {})]);
  const dialog = find("#setup", HTMLDialogElement);
  const [variants, preview, start] = [find("#variants", HTMLSelectElement), find("#preview"), button("start")];
  const boxes = catalog.modifiers.map(({ name }) =>
    make("input", { type: "checkbox", value: name, checked: present.modifiers.includes(name) }));
  const isOffered = catalog.variants.some(({ name }) => name === present.base);
  const settings = new Map(isOffered ? present.settings : []);
  /** @type {GameOption[]} */
  let options = [];
  let latest = 0;
  let isStarting = false;

  /** @returns {Choice} */
  const choice = () => ({
    base: variants.value,
    modifiers: boxes.filter(({ checked }) => checked).map(({ value }) => value),
    settings: [...settings],
  });

  /** @param {unknown} error */
  const refuse = (error) => {
    preview.querySelector(".refusal")?.remove();
    preview.prepend(make("pre", { className: "refusal", role: "alert" }, /** @type {Error} */ (error).message));
    [preview.scrollTop, start.disabled] = [0, true];
  };

  /** @param {boolean} isAnotherGame */
  const describe = async (isAnotherGame) => {
    const asked = ++latest;
    try {
      const { sheet, svg } = await server.ask("describe", choice());
      if (asked !== latest) return;
      const set = (/** @type {string} */ name, /** @type {string} */ value) => {
        settings.set(name, value);
        describe(false);
      };
      ({ options } = sheet);
      refill(preview, [picture(svg), ...rulesSheet(sheet, set)]);
      if (isAnotherGame) preview.scrollTop = 0;
      start.disabled = false;
    } catch (error) {
      if (asked !== latest) return;
      if (isAnotherGame) preview.replaceChildren();
      refuse(error);
    }
  };

  const search = find("#search", HTMLInputElement);
  search.value = "";
  listVariants(variants, catalog.variants, "");
  variants.value = isOffered ? present.base : ORTHODOX.base;
  search.oninput = () => {
    const before = variants.value;
    listVariants(variants, catalog.variants, search.value);
    if (variants.value !== before) variants.dispatchEvent(new Event("change", { bubbles: true }));
  };
  search.onkeydown = ({ key }) => void (key === "ArrowDown" && variants.focus());
  find("#modifiers").replaceChildren(
    make("legend", {}, "Modifiers"),
    ...catalog.modifiers.map(({ title, summary }, index) => make("label", { title: summary }, boxes[index], title)),
  );
  find("#choices").onchange = ({ target }) => {
    if (target === search) return;
    // A modifier's options go with it.
    const leaving = boxes.find((box) => box === target && !box.checked)?.value;
    for (const { name, script } of options) if (script === leaving) settings.delete(name);
    if (target === variants) settings.clear();
    describe(true);
  };
  showGames(server, games, game);
  find("#setup form").onsubmit = (event) => {
    event.preventDefault();
    if (isStarting) return;
    isStarting = true;
    server.ask("start", choice()).then(visit, (error) => {
      isStarting = false;
      refuse(error);
    });
  };
  // The cause of a refusal may be gone once a script is saved or the server is back.
  const retry = () => void (start.disabled && describe(false));
  addEventListener("notices", retry);
  dialog.onclose = () => removeEventListener("notices", retry);
  variants.onkeydown = ({ key }) => void (key === "Enter" && start.click());
  dialog.showModal();
  await describe(true);
}
