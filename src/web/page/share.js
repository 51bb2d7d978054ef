// Links: making one for the game at hand, opening one that was sent, and inviting a guest.

import { sharedLink } from "./address.js";
import { button, capital, download, find, write } from "./dom.js";

/** @import { Side } from "./protocol.js" */
/** @import { Server } from "./server.js" */
/** @import { Tab } from "./tab.js" */

/** Some messengers cut a longer link. */
const LONG_LINK = 4000;
const PUZZLE_NOTE = "The link holds the rules and the puzzle, without its solution.";
const LOCAL_NOTE = "Its address is on this computer. A friend can paste it into the prompt of any Heterodox page.";
const IS_LOCAL = /^http:\/\/(127\.|localhost)/;

/**
 * The same link, at the address where this page knows that it opens.
 * @param {Tab} tab
 * @param {string} made
 */
export function addressed({ server, shared }, made) {
  // A server that knows of no studio names its usual port, and may have another.
  const own = server.studio?.address ?? (IS_LOCAL.test(made) && !shared.guest ? `${location.origin}/` : null);
  return own ? own + made.slice(made.indexOf("#")) : made;
}

/**
 * @param {Tab} tab
 * @param {boolean} isCurrent Whether the game has the rules that the editor shows.
 */
export async function share(tab, isCurrent) {
  const { server, shared } = tab;
  const link = addressed(tab, await server.command("share", {}));
  const notes = [
    isCurrent ? "" : "Your script has an error, so this link has the last rules that worked.",
    shared.play.isPuzzle ? PUZZLE_NOTE : "The link holds the rules and the moves so far. Whoever opens it can play at once, and send a link back, which continues this game.",
    IS_LOCAL.test(link) ? LOCAL_NOTE : "",
    link.length > LONG_LINK ? "It is long, and some messengers may cut it. If so, send a file instead." : "",
  ];
  show(`Share ${shared.sheet.title}`, link, notes);
  const onePage = server.studio?.onePage;
  if (!onePage) return;
  const name = `${shared.sheet.title.replace(/[^\p{L}\p{N}]+/gu, "-")}.html`;
  button("one-page").hidden = false;
  button("one-page").onclick = () =>
    onePage(link).then((text) => download({ name, text }), (error) => write(find("#sharing [role=status]"), error.message));
}

/** @type {(task: string, link: string) => void} */
export const sharePuzzle = (task, link) => show(task, link, [PUZZLE_NOTE, IS_LOCAL.test(link) ? LOCAL_NOTE : ""]);

/**
 * @param {Tab} tab
 * @param {Side} side
 */
export async function invite({ server, shared }, side) {
  const link = `${shared.guestAddress}?seat=${await server.command("invite", { side })}`;
  const name = capital(shared.sheet.sides.find((named) => named.side === side)?.name ?? side);
  show(`Invite a guest to play ${name}`, link, ["Whoever has this link plays that side, and sees what it sees. It still works after a restart."]);
}

/**
 * @param {string} title
 * @param {string} link
 * @param {string[]} notes
 */
function show(title, link, notes) {
  const [field, status] = [find("#link", HTMLInputElement), find("#sharing [role=status]")];
  write(find("#sharing h2"), title);
  write(find("#sharing p"), notes.filter(Boolean).join(" "));
  write(status, "");
  field.value = link;
  button("one-page").hidden = true;
  button("copy-link").onclick = async () => {
    field.select();
    // Only a page on this computer or under HTTPS has the newer way to copy.
    const isCopied = await (navigator.clipboard?.writeText(link).then(() => true, () => false) ?? document.execCommand("copy"));
    write(status, isCopied ? "Copied." : "The link is selected, for you to copy.");
  };
  find("#sharing", HTMLDialogElement).showModal();
}

/**
 * Starts a game that is named as at the prompt, or opens a link. A link to a game that is here continues that game.
 * @param {Server} server
 * @param {string} name
 */
export async function follow(server, name) {
  const known = await server.ask("games", {});
  const game = await server.ask("load", { name });
  const isReceived = name.includes("#v") && known.every(({ id }) => id !== game);
  const address = `?game=${game}${isReceived ? "&panel=rules" : ""}`;
  // Going back must not open it again.
  if (sharedLink()) location.replace(address);
  else location.assign(address);
}

/** @param {Tab} tab Opens the link in the address. */
export function receive(tab) {
  const { server } = tab;
  const open = () => {
    const link = sharedLink();
    if (!link) return;
    follow(server, link).catch((error) => {
      write(find("#refused pre"), capital(error.message));
      find("#refused", HTMLDialogElement).showModal();
      history.replaceState(null, "", location.href.split("#")[0]);
      if (!tab.shared.view) server.rejoin();
    });
  };
  addEventListener("hashchange", open);
  let isFirst = true;
  tab.watchers.push(() => {
    if (isFirst) open();
    isFirst = false;
  });
}
