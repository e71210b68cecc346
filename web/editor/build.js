// Builds the editor's page into dist/, which `flarewick edit` carries and any web server can serve.
import { fileURLToPath } from "node:url";

import { build } from "vite";

import { buildModule, licencesOf } from "../modules.js";

const wasm = buildModule("flarewick_editor", "editor", "-O3");

const licences = {
  name: "licences",
  generateBundle(_, bundle) {
    const paths = Object.values(bundle).flatMap(({ moduleIds = [] }) => moduleIds);
    this.emitFile({ type: "asset", fileName: "LICENSES.txt", source: licencesOf(paths) });
  },
};

await build({
  root: fileURLToPath(new URL(".", import.meta.url)),
  base: "./",
  configFile: false,
  logLevel: "warn",
  plugins: [licences],
  resolve: { alias: [{ find: /^editor\.wasm/, replacement: wasm }] },
  build: {
    target: "es2022",
    // The server's content security policy lets nothing be fetched from a data: URL.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 4000,
    minify: !process.env.READABLE,
    reportCompressedSize: false,
    // Libraries mark their modules for React's servers, which a page has no use for.
    rollupOptions: { onwarn: (warning, warn) => warning.code === "MODULE_LEVEL_DIRECTIVE" || warn(warning) },
  },
});
