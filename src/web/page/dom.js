// Builds the page from nodes. Text from a script or a record is only ever a text node.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {{[Name in keyof HTMLElementTagNameMap[Tag]]?: unknown}} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
export function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return element;
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {new () => T} [type]
 * @returns {T}
 */
export function find(selector, type) {
  const element = document.querySelector(selector);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`the page has no ${selector}`);
  return /** @type {T} */ (element);
}

/** @param {string} id */
export const button = (id) => find(`#${id}`, HTMLButtonElement);

/** @param {string} markup A picture that the server drew. */
export function picture(markup) {
  const svg = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
  if (!(svg instanceof SVGSVGElement)) throw new Error("the server sent a broken picture");
  return document.adoptNode(svg);
}

/**
 * Sets an element's text, unless it has it: a screen reader would say it again.
 * @param {Element} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} text Words between backticks are code. */
export const spans = (text) => text.split(/`([^`]*)`/).map((part, index) => (index % 2 ? make("code", {}, part) : part));

/** @param {{name: string, text: string}} file */
export function download({ name, text }) {
  const href = URL.createObjectURL(new Blob([text]));
  make("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/**
 * Shows the answer to what the player just did.
 * @param {string} text
 * @param {"plain" | "refusal"} tone
 */
export function say(text, tone = "plain") {
  // A line of script or a table needs its columns.
  const hasColumns = /^ *\d+ \||\S {2}\S|^ {2,}\S+ {2}/m.test(text);
  const message = Object.assign(find("#message"), { className: hasColumns ? `${tone} code` : tone });
  message.replaceChildren(...(hasColumns ? [text] : spans(text)).filter(Boolean));
}

/** @param {unknown} error */
export const complain = (error) => say(error instanceof Error ? error.message : `${error}`, "refusal");
