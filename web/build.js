// Builds the package into dist/: the WebAssembly, the scripts, and their types.
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { brotliCompressSync, gzipSync } from "node:zlib";

import { build } from "esbuild";

import { buildModule, licencesOf, run } from "./modules.js";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));
const wasm = buildModule("flarewick_web", "flarewick", "-Oz");

rmSync("dist", { recursive: true, force: true });
run(process.execPath, "node_modules/typescript/bin/tsc");
const { metafile } = await build({
  entryPoints: ["src/index.ts", "src/player.ts", "src/three.ts"],
  absWorkingDir: process.cwd(),
  outdir: "dist",
  external: ["three"],
  format: "esm",
  bundle: true,
  splitting: true,
  minify: true,
  metafile: true,
});
copyFileSync(wasm, "dist/flarewick.wasm");

// The PNG decoder is bundled, so that a page needs no bundler or import map of its own.
writeFileSync("dist/LICENSES.txt", licencesOf(Object.keys(metafile.inputs)));

const files = ["dist/flarewick.wasm", ...Object.keys(metafile.outputs)].map((path) => readFileSync(path));
const size = (pack) => Math.round(files.reduce((sum, bytes) => sum + pack(bytes).length, 0) / 1000);
console.log(
  `web/dist: ${size((bytes) => gzipSync(bytes, { level: 9 }))} kB with gzip, ${size(brotliCompressSync)} with Brotli`,
);
