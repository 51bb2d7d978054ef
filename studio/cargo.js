// Runs Cargo in the project's root.

import { spawnSync } from "node:child_process";
import { resolve } from "node:path";

export const ROOT = resolve(import.meta.dirname, "..");

/** @param {string[]} args Gives what it prints. If it fails, it has said why, and the program ends. */
export function cargo(...args) {
  const { status, stdout, error } = spawnSync("cargo", args, { cwd: ROOT, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"], maxBuffer: 1 << 28 });
  if (status === 0) return stdout;
  if (error) console.error(`Cargo did not run: ${error.message}`);
  process.exit(1);
}

/**
 * @param {string} target
 * @returns {{target_directory: string, packages: {name: string, version: string, license: string, manifest_path: string}[]}}
 */
export const metadata = (target) => JSON.parse(cargo("metadata", "--locked", "--format-version=1", `--filter-platform=${target}`));
