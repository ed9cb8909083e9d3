// @ts-check
// Cargo's runner for a test binary that is WebAssembly. It lets the tests read the files of this folder.

import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { argv, exit } from "node:process";
import { fileURLToPath } from "node:url";
import { WASI } from "node:wasi";

/** @type {string[]} */
const args = argv.slice(2);
/** @type {string} */
const folder = dirname(fileURLToPath(import.meta.url));
const wasi = new WASI({ version: "preview1", args, preopens: { [folder]: folder } });
const imports = { wasi_snapshot_preview1: wasi.wasiImport };
const { instance } = await WebAssembly.instantiate(readFileSync(args[0]), imports);
exit(wasi.start(instance));
