// Builds the WebAssembly modules of CMakeLists.txt, and gathers the licences of what is bundled with them.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

const source = fileURLToPath(new URL(".", import.meta.url));

export function run(program, ...parameters) {
  // Debian's emscripten finds its own modules only with Debian's Node.
  const env = { NODE_PATH: "/usr/share/nodejs", ...process.env };
  const { status, error, stdout, stderr } = spawnSync(program, parameters, { env, encoding: "utf8" });
  if (status !== 0) {
    console.error(error ? `Cannot run ${program}. 'make deps' installs what the build needs.` : stdout + stderr);
    process.exit(1);
  }
}

/** Gives the module's path. `optimization` is the compiler's flag for what does not run on every frame. */
export function buildModule(target, name, optimization) {
  const folder = fileURLToPath(new URL(`../build/web/${name}`, import.meta.url));
  if (!existsSync(`${folder}/build.ninja`)) {
    run("emcmake", "cmake", "-S", source, "-B", folder, "-G", "Ninja", `-DFLWK_OPTIMIZATION=${optimization}`);
  }
  run("cmake", "--build", folder, "--target", target);
  return `${folder}/${name}.wasm`;
}

/** Our own, and those of the packages in which these files lie. */
export function licencesOf(paths) {
  const folders = paths.flatMap((path) => /[^\0]*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  const notices = ["..", ...new Set(folders.sort())].map((path) => {
    const folder = resolve(source, path);
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    const text = file
      ? readFileSync(`${folder}/${file}`, "utf8")
      : `Licence: ${JSON.parse(readFileSync(`${folder}/package.json`, "utf8")).license}\n`;
    return `${path === ".." ? "flarewick" : path.split("node_modules/").at(-1)}\n\n${text}`;
  });
  return notices.join("\n\n");
}
