// Gathers the notices of all that is compiled in. As a program, it prints those of the binary for a target.

import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";

import { ROOT, cargo, metadata } from "./cargo.js";

const read = (/** @type {string[]} */ ...path) => readFileSync(join(...path), "utf8");

/**
 * Many packages share a text, which then stands once.
 * @param {string} target
 * @param {string[]} flags Those that choose Cargo's features.
 */
export function licences(target, ...flags) {
  const used = cargo("tree", "--locked", ...flags, `--target=${target}`, "--edges=normal,no-proc-macro", "--prefix=none");
  /** @type {Map<string, string[]>} */
  const holders = new Map();
  for (const { name, version, license, manifest_path } of metadata(target).packages) {
    if (!`\n${used}`.includes(`\n${name} v${version}`)) continue;
    const files = readdirSync(dirname(manifest_path), { withFileTypes: true })
      .filter((file) => file.isFile() && /^(licen[cs]e|copyright|notice)/i.test(file.name)).map((file) => file.name);
    // Where a package offers a choice, the shorter licence is taken.
    const chosen = files.filter((file) => !(/apache/i.test(file) && files.some((other) => /mit/i.test(other))));
    const text = chosen.map((file) => read(dirname(manifest_path), file).trim()).join("\n\n");
    holders.set(text, [...(holders.get(text) ?? []), `${name} ${version} (${license})`]);
  }
  return [
    ...[...holders].map(([text, names]) => `${names.join("\n")}\n\n${text}`),
    read(ROOT, "src/view/svg/outlines-LICENSE.txt"),
    read(ROOT, "src/web/page/codemirror.js").split("*/")[0].replace(/.*\n\n/, ""),
  ].join(`\n\n${"-".repeat(78)}\n\n`);
}

if (process.argv[1] === import.meta.filename) console.log(licences(process.argv[2]));
