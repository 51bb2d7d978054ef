// Builds the studio as a folder of static files: `target/studio`, or the one that is named after the command.
// Further arguments go to Cargo.

import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

import zopfli from "@gfx/zopfli";
import binaryen from "binaryen";
import { build } from "esbuild";

import { ROOT, cargo, metadata } from "./cargo.js";
import { licences } from "./licences.js";

const [PAGE, STUDIO] = [join(ROOT, "src/web/page"), join(ROOT, "src/web/studio")];
const TARGET = "wasm32-unknown-unknown";
/** As `STACK_SIZE` in `src/host/thread.rs`. */
const STACK_BYTES = 16 << 20;
/** The page may reach no other site, and run no script but its own. */
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src blob:; " +
  "style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; form-action 'none'";

const read = (/** @type {string[]} */ ...path) => readFileSync(join(...path), "utf8");

const { target_directory } = metadata(TARGET);
const [named, ...flags] = process.argv.slice(2);
const folder = resolve(process.env.INIT_CWD ?? ".", named ?? join(target_directory, "studio"));

function kernel() {
  const library = spawnSync("rustc", ["--print=target-libdir", `--target=${TARGET}`], { encoding: "utf8" }).stdout;
  if (!existsSync(library.trim())) spawnSync("rustup", ["target", "add", TARGET], { stdio: "inherit" });
  // A folder of its own lets this build run beside a native one.
  const built = join(target_directory, "wasm");
  cargo("rustc", "--locked", "--lib", "--no-default-features", "--crate-type=cdylib", `--target=${TARGET}`, "--profile=studio",
    `--target-dir=${built}`, ...flags, "--", "--cfg=studio", "-Ctarget-feature=+simd128",
    "-Clink-arg=--strip-all", "-Clink-arg=--compress-relocations", `-Clink-arg=-zstack-size=${STACK_BYTES}`);
  // This is gzip, a twentieth smaller than zlib makes it.
  return zopfli.gzipAsync(deduplicated(readFileSync(join(built, TARGET, "studio/heterodox.wasm"))), { numiterations: 3 });
}

/** The linker keeps each copy of a function that generic code has made twice. @param {Uint8Array} wasm */
function deduplicated(wasm) {
  const module = binaryen.readBinary(wasm);
  const { SIMD128, BulkMemory, BulkMemoryOpt, SignExt, NontrappingFPToInt, MutableGlobals } = binaryen.Features;
  module.setFeatures(SIMD128 | BulkMemory | BulkMemoryOpt | SignExt | NontrappingFPToInt | MutableGlobals);
  module.runPasses(["duplicate-function-elimination", "remove-unused-module-elements", "reorder-locals", "memory-packing"]);
  return module.emitBinary();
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

/** @type {Record<string, string | Uint8Array>} */
const files = {
  "kernel.wasm.bin": await kernel(),
  "main.js": await bundle({ entryPoints: [join(PAGE, "main.js")], format: "esm", plugins: [backEnd] }),
  "worker.js": await bundle({ entryPoints: [join(STUDIO, "worker.js")] }),
  "style.css": read(PAGE, "style.css") + read(PAGE, "workshop.css"),
  "icon.svg": read(PAGE, "icon.svg"),
  "licences.txt": licences(TARGET, "--no-default-features"),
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
