// Opens a record or a script from the player's disk. If a record holds several games, the player picks one.

import { visit } from "./address.js";
import { button, find, make, write } from "./dom.js";

/** @import { Server } from "./server.js" */

/** The largest saved game. In base 64, it just fits in one message. */
const MAX_FILE_BYTES = 35 << 20;

/**
 * @param {Server} server
 * @param {File} file
 */
export async function openFile(server, file) {
  if (file.size > MAX_FILE_BYTES) throw new Error(`${file.name} is larger than the 35 MiB that Open takes.`);
  // The server tells the encoding, so it gets the bytes.
  const upload = { name: file.name, bytes: await base64(file) };
  const opened = await server.ask("open", { ...upload, number: null });
  if (typeof opened === "number") return visit(opened, /\.rhai$/i.test(file.name) ? "edit" : null);
  pick(file.name, opened, async (number) => visit(Number(await server.ask("open", { ...upload, number }))));
}

/** @param {Blob} file */
export async function base64(file) {
  const reader = new FileReader();
  await new Promise((resolve, reject) => {
    reader.onload = resolve;
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
  return `${reader.result}`.replace(/^data:[^,]*,?/, "");
}

/**
 * @param {string} name
 * @param {string[]} titles
 * @param {(number: number) => Promise<void>} open Takes the number of a game, counted from 1.
 */
function pick(name, titles, open) {
  const [dialog, list] = [find("#picker", HTMLDialogElement), find("#picker select", HTMLSelectElement)];
  const [search, refusal, submit] = [find("#picker input", HTMLInputElement), find("#picker pre"), button("pick")];
  const options = titles.map((title, index) => make("option", { value: `${index + 1}` }, `${index + 1}. ${title}`));
  const fill = () => {
    const wanted = search.value.trim().toLowerCase();
    list.replaceChildren();
    for (const option of options) if (option.text.toLowerCase().includes(wanted)) list.append(option);
    list.selectedIndex = 0;
    choose();
  };
  const choose = () => {
    refusal.hidden = true;
    submit.disabled = !list.value;
  };
  write(find("#picker h2"), `${name} holds ${titles.length} games`);
  Object.assign(search, { value: "", oninput: fill });
  Object.assign(list, { onchange: choose, ondblclick: () => submit.click() });
  list.onkeydown = ({ key }) => void (key === "Enter" && submit.click());
  find("#picker form").onsubmit = (event) => {
    event.preventDefault();
    submit.disabled = true;
    open(Number(list.value)).then(() => dialog.close(), (error) => {
      Object.assign(refusal, { hidden: false, textContent: error.message });
      submit.disabled = false;
    });
  };
  fill();
  dialog.showModal();
}
