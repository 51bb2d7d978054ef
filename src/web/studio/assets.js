// The studio's own files. They lie beside the page, or inside it once it has been saved as one page.

import { base64 } from "../page/open.js";

/** The kernel is compressed beforehand, as not every web host would do that. */
const KERNEL = "kernel.wasm.bin";
const WORKER = "worker.js";

/** The game that a saved page was made for. */
export const ownLink = document.querySelector("meta[name=heterodox-link]")?.getAttribute("content") ?? null;

/** @param {string} name */
async function asset(name) {
  const inner = document.getElementById(name)?.textContent;
  if (inner) return new Blob([Uint8Array.from(atob(inner), (character) => character.charCodeAt(0))]);
  // With the build's mark, a cache cannot mix the files of two releases.
  const response = await fetch(`${name}?${document.documentElement.dataset.build}`).catch(() => null);
  if (response?.ok) return response.blob();
  throw new Error(`The studio's file ${name} did not arrive. Its folder has to be on a web server.`);
}

/** What each worker is started from. */
export const program = (async () => {
  const [kernel, worker] = await Promise.all([asset(KERNEL), asset(WORKER)]);
  const bytes = await new Response(kernel.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  return { module: await WebAssembly.compile(bytes), url: URL.createObjectURL(new Blob([worker], { type: "text/javascript" })) };
})();

/** @param {string} link Gives the text of one file that holds the studio and this game. */
export async function onePage(link) {
  const text = async (/** @type {string} */ name) => (await asset(name)).text();
  const page = new DOMParser().parseFromString(await text("index.html"), "text/html");
  /** @type {(tag: string, properties: object) => HTMLElement} */
  const element = (tag, properties) => Object.assign(page.createElement(tag), properties);
  const inner = async (/** @type {string} */ id) => element("script", { id, type: "text/plain", text: await base64(await asset(id)) });
  for (const outer of page.querySelectorAll("link, script")) outer.remove();
  page.querySelector("meta[http-equiv]")?.setAttribute("content",
    "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:; style-src 'unsafe-inline'; img-src data:");
  page.head.append(
    element("meta", { name: "heterodox-link", content: link }),
    element("link", { rel: "icon", href: `data:image/svg+xml;base64,${await base64(await asset("icon.svg"))}` }),
    element("style", { textContent: await text("style.css") }),
  );
  page.querySelector("#licences")?.replaceWith(element("details", { id: "licences" }));
  page.querySelector("#licences")?.append(element("summary", { textContent: "Licences" }), element("pre", { textContent: await text("licences.txt") }));
  page.body.append(await inner(KERNEL), await inner(WORKER), element("script", { type: "module", text: await text("main.js") }));
  return `<!doctype html>\n${page.documentElement.outerHTML}`;
}
