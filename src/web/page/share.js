// Links: making one for the game at hand, opening one that was sent, and inviting a guest.

import { recall, remember, sharedLink } from "./address.js";
import { button, capital, complain, download, find, write } from "./dom.js";

/** @import { Side } from "./protocol.js" */
/** @import { Server } from "./server.js" */
/** @import { Tab } from "./tab.js" */

/** Some messengers cut a longer link. */
const LONG_LINK = 4000;
const IS_LOCAL = /^http:\/\/(127\.|localhost)/;
const LEVEL = 2;

/**
 * @param {Tab} tab
 * @param {boolean} isCurrent Whether the game has the rules that the editor shows.
 */
export async function share({ server, shared }, isCurrent) {
  const made = await server.ask("share", {});
  // A server that knows of no studio names its usual port, and may have another.
  const own = server.studio?.address ?? (IS_LOCAL.test(made) && !shared.guest ? `${location.origin}/` : null);
  const link = own ? own + made.slice(made.indexOf("#")) : made;
  const notes = [
    isCurrent ? "" : "Your script has an error, so this link has the last rules that worked.",
    "The link holds the rules and the moves so far. Whoever opens it can play at once, and send a link back.",
    IS_LOCAL.test(link) ? "Its address is on this computer. A friend can paste it into the prompt of any Heterodox page." : "",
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

/**
 * @param {Tab} tab
 * @param {Side} side
 */
export async function invite({ server, shared }, side) {
  const link = await server.ask("invite", { game: Number(shared.game), side });
  const name = capital(shared.sheet.sides.find((named) => named.side === side)?.name ?? side);
  show(`Invite a guest to play ${name}`, link, ["Whoever has this link on your network plays that side, until the server stops."]);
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
 * Opens a link as a new game, beside those that there are.
 * @param {Server} server
 * @param {string} link
 */
export async function follow(server, link) {
  const address = `?game=${await server.ask("follow", { link })}&panel=rules&received`;
  // Going back must not open it again.
  if (sharedLink()) location.replace(address);
  else location.assign(address);
}

/** @param {Tab} tab Opens the link in the address, and then welcomes its receiver. */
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
    if (!tab.shared.view || recall("received") === null) return;
    remember("received", null);
    welcome(tab);
  });
}

/** @param {Tab} tab */
function welcome(tab) {
  const { sheet, view } = tab.shared;
  const own = sheet.sides.find(({ side }) => side === view.turn) ?? sheet.sides[0];
  const leave = () => void (find("#welcome").hidden = true);
  if (!view.turn) return;
  // With a seat, the tab faces the right way and shows nothing that is hidden from that side.
  tab.sit(own.side);
  write(find("#welcome p"), `You play ${capital(own.name)}. Make a move and press Share to send it back, or:`);
  find("#welcome").hidden = false;
  button("dismiss").onclick = leave;
  button("take-on").onclick = async () => {
    leave();
    const others = sheet.sides.filter((named) => named !== own);
    await Promise.all(others.map(({ side }) => tab.server.ask("engine", { side, level: LEVEL }))).catch(complain);
  };
}
