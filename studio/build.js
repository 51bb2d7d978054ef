// Builds the studio as a folder of static files: `target/studio`, or the one that is named after the command.
// Further arguments go to Cargo.

import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { gzipSync } from "node:zlib";

import { build } from "esbuild";

const ROOT = resolve(import.meta.dirname, "..");
const [PAGE, STUDIO] = [join(ROOT, "src/web/page"), join(ROOT, "src/web/studio")];
const TARGET = "wasm32-unknown-unknown";
/** As `STACK_SIZE` in `src/host/thread.rs`. */
const STACK_BYTES = 16 << 20;
/** The page may reach no other site, and run no script but its own. */
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src blob:; " +
  "style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; form-action 'none'";

/** @param {string[]} args */
function cargo(...args) {
  const { status, stdout, error } = spawnSync("cargo", args, { cwd: ROOT, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"], maxBuffer: 1 << 28 });
  if (status === 0) return stdout;
  console.error(error ? `Cargo did not run: ${error.message}` : `The studio needs Rust with its target: rustup target add ${TARGET}`);
  process.exit(1);
}

const read = (/** @type {string[]} */ ...path) => readFileSync(join(...path), "utf8");

/** @type {{target_directory: string, packages: {name: string, version: string, license: string, manifest_path: string}[]}} */
const metadata = JSON.parse(cargo("metadata", "--locked", "--format-version=1", `--filter-platform=${TARGET}`));
const [named, ...flags] = process.argv.slice(2);
const folder = resolve(process.env.INIT_CWD ?? ".", named ?? join(metadata.target_directory, "studio"));

function kernel() {
  // A folder of its own lets this build run beside a native one.
  const built = join(metadata.target_directory, "wasm");
  cargo("rustc", "--locked", "--lib", "--no-default-features", "--crate-type=cdylib", `--target=${TARGET}`, "--profile=studio",
    `--target-dir=${built}`, ...flags, "--", "--cfg=studio", "-Dwarnings", `-Clink-arg=-zstack-size=${STACK_BYTES}`);
  return gzipSync(readFileSync(join(built, TARGET, "studio/heterodox.wasm")), { level: 9 });
}

/** @param {import("esbuild").BuildOptions} options */
async function bundle(options) {
  const { outputFiles } = await build({ ...options, bundle: true, minify: true, write: false, legalComments: "none" });
  return outputFiles[0].text;
}

/** @type {import("esbuild").Plugin} This is all that tells the studio's page from the server's. */
const backEnd = {
  name: "back end",
  setup: (build) => build.onResolve({ filter: /^\.\/server\.js$/ }, () => ({ path: join(STUDIO, "server.js") })),
};

/** The notices of all that is compiled in. Many packages share a text, which then stands once. */
function licences() {
  const used = cargo("tree", "--locked", "--no-default-features", `--target=${TARGET}`, "--edges=normal,no-proc-macro", "--prefix=none");
  /** @type {Map<string, string[]>} */
  const holders = new Map();
  for (const { name, version, license, manifest_path } of metadata.packages) {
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
    read(PAGE, "codemirror.js").split("*/")[0].replace(/.*\n\n/, ""),
  ].join(`\n\n${"-".repeat(78)}\n\n`);
}

/** @type {Record<string, string | Buffer>} */
const files = {
  "kernel.wasm.bin": kernel(),
  "main.js": await bundle({ entryPoints: [join(PAGE, "main.js")], format: "esm", plugins: [backEnd] }),
  "worker.js": await bundle({ entryPoints: [join(STUDIO, "worker.js")] }),
  "style.css": read(PAGE, "style.css") + read(PAGE, "workshop.css"),
  "icon.svg": read(PAGE, "icon.svg"),
  "licences.txt": licences(),
};
const mark = Object.values(files).reduce((hash, content) => hash.update(content), createHash("sha256")).digest("hex").slice(0, 12);
files["index.html"] = read(PAGE, "index.html")
  .replace("<html ", `<html data-build="${mark}" `)
  .replace("<title>", `<meta http-equiv="Content-Security-Policy" content="${POLICY}">\n  <title>`)
  .replace(/.*workshop\.css.*\n/, "")
  .replace(/"(style\.css|main\.js)"/g, `"$1?${mark}"`)
  .replace('id="connection" role="status">', "$&Loading…")
  .replace(' id="licences" hidden', ' id="licences"');

mkdirSync(folder, { recursive: true });
for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
console.log(`The studio is in ${folder}. Put that folder on any web server.`);
