// What the editor knows of Rhai: its colours, and completion and help from the API's own metadata.

import * as cm from "./codemirror.js";
import { make, spans } from "./dom.js";

/** @import { ApiFunction, Reference } from "./protocol.js" */

const KEYWORDS = /^(as|break|catch|const|continue|do|else|export|false|fn|for|if|import|in|let|loop|private|return|switch|this|throw|true|try|until|while)$/;
const PICTURE = /data:image\/(png|svg\+xml);base64,[\w+/=]{40,}/g;

const language = cm.StreamLanguage.define({
  /** What ends the comment or the string that a line has left open. */
  startState: () => ({ until: "" }),
  token(stream, state) {
    if (!state.until) {
      if (stream.eatSpace()) return null;
      if (stream.match(/^\/\/!.*/)) return "docComment";
      if (stream.match(/^\/\/.*/)) return "comment";
      if (stream.match(/^"([^"\\]+|\\.)*"?|^'([^'\\]|\\.)'/)) return "string";
      if (stream.match(/^\d[\d_]*/)) return "number";
      if (stream.match(/^\w+/)) return KEYWORDS.test(stream.current()) ? "keyword" : stream.peek() === "(" ? "propertyName" : null;
      state.until = stream.match("/*") ? "*/" : stream.match("`") ? "`" : "";
      if (!state.until) return stream.next(), null;
    }
    const style = state.until === "`" ? "string" : "comment";
    if (!stream.skipTo(state.until)) stream.skipToEnd();
    else if (stream.match(state.until)) state.until = "";
    return style;
  },
  languageData: { commentTokens: { line: "//" } },
});

const colours = cm.HighlightStyle.define(
  /** @type {const} */ (["docComment", "comment", "string", "number", "keyword", "propertyName"])
    .map((name) => ({ tag: cm.tags[name], class: `rhai-${name}` })),
);

/** A picture's thousands of digits are shown as the picture. */
class Thumbnail extends cm.WidgetType {
  /** @param {string} src */
  constructor(src) {
    super();
    this.src = src;
  }

  /** @param {Thumbnail} other */
  eq(other) {
    return other.src === this.src;
  }

  toDOM() {
    return make("img", { src: this.src, alt: "a picture", className: "thumbnail" });
  }
}

/** @param {cm.EditorState} state */
const pictures = ({ doc }) => cm.Decoration.set([...doc.toString().matchAll(PICTURE)].map(({ 0: url, index }) =>
  cm.Decoration.replace({ widget: new Thumbnail(url) }).range(index, index + url.length)));

const thumbnails = cm.StateField.define({
  create: pictures,
  update: (old, { docChanged, state }) => (docChanged ? pictures(state) : old),
  provide: (field) => [cm.EditorView.decorations.from(field), cm.EditorView.atomicRanges.of(({ state }) => state.field(field))],
});

/**
 * The functions that can follow the text before a name.
 * @param {ApiFunction[]} functions
 * @param {string} before
 */
function fitting(functions, before) {
  const after = /\b(game\.|pos\.|\w+::)$|\.$/.exec(before)?.[0] ?? "";
  return functions.filter((candidate) => candidate.after === after);
}

/** @param {ApiFunction} function */
const help = ({ forms, about, example }) => make("div", { className: "api" },
  make("pre", {}, make("b", {}, forms.join("\n"))), make("p", {}, ...spans(about)), make("pre", {}, example));

/** @param {() => Reference} reference */
export function rhai(reference) {
  /** @param {cm.CompletionContext} context */
  const complete = ({ state, pos, explicit }) => {
    const { functions, pieces, variants } = reference();
    const before = state.sliceDoc(Math.max(state.doc.lineAt(pos).from, pos - 200), pos);
    const quoted = /game\.(extend\(|piece\("[^"]*", *)"([^"]*)$/.exec(before);
    if (quoted) {
      return { from: pos - quoted[2].length, options: (quoted[1] === "extend(" ? variants : pieces).map((label) => ({ label })) };
    }
    const word = /\w*$/.exec(before)?.[0] ?? "";
    const isCode = !/string|omment/.test(cm.syntaxTree(state).resolveInner(pos, -1).name);
    if (!isCode || /^\d/.test(word) || !(word || explicit || /([\w)]\.|::)$/.test(before))) return null;
    const start = before.slice(0, before.length - word.length);
    const options = fitting(functions, start).map((it) => ({ label: it.name, detail: it.isCalled ? "()" : "", info: () => help(it) }));
    return { from: pos - word.length, options: /[.:]$/.test(start) ? options : [{ label: "game" }, ...options], validFor: /^\w*$/ };
  };
  const hover = cm.hoverTooltip(({ state }, pos) => {
    const word = state.wordAt(pos);
    const candidates = word && fitting(reference().functions, state.sliceDoc(state.doc.lineAt(pos).from, word.from));
    const found = word && candidates?.find(({ name }) => name === state.sliceDoc(word.from, word.to));
    return found ? { pos: word.from, end: word.to, create: () => ({ dom: help(found) }) } : null;
  });
  return [language, cm.syntaxHighlighting(colours), thumbnails, cm.autocompletion({ override: [complete], icons: false }), hover];
}
