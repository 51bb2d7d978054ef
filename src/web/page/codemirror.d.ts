// The types of `codemirror.js`, which `npm run codemirror` in `studio/` bundles.
export * from "../../../studio/codemirror.js";
