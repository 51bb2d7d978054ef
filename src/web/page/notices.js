// What the server has to say about a game: errors and warnings above the board, and news beside it.

import { find, make, spans } from "./dom.js";

/** @import { Notice } from "./protocol.js" */

/** @param {Notice} notice */
export function problem({ headline, details, tone }) {
  const text = details ? [make("pre", {}, details)] : [];
  // A warning may stay for long, so it takes one line until it is opened.
  return tone === "warning" && details
    ? make("details", { className: tone }, make("summary", {}, ...spans(headline)), ...text)
    : make("div", { className: tone }, make("p", {}, ...spans(headline)), ...text);
}

/** @param {Notice[]} notices */
export function showProblems(notices) {
  const problems = notices.filter(({ tone }) => tone !== "news").map(problem);
  find("#problem").replaceChildren(...problems);
  find("#problem").hidden = problems.length === 0;
}

/** @param {Notice[]} notices */
export function showNews(notices) {
  const news = notices.filter(({ tone }) => tone === "news");
  find("#news").replaceChildren(...news.map(({ headline }) => make("p", {}, ...spans(headline))));
}
