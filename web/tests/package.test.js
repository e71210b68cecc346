// A new project, outside the checkout, that has only the tarball.
import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";

import { assertMatches, bake, root, run, screenshot, Site } from "./support.js";

const site = await Site.open({ alone: true, swiftShader: true });
afterEach(() => site.check());
after(() => site.close());

const web = join(root, "web");
const inProject = { cwd: site.scratch };
const tarball = await run("npm", ["pack", "--silent", "--ignore-scripts", "--pack-destination", site.scratch], {
  cwd: web,
});
site.write("package.json", '{ "type": "module" }');
await run("npm", ["install", "--offline", "--no-audit", `./${String(tarball).trim()}`], inProject);
cpSync(join(root, "examples/explosion"), join(site.scratch, "explosion"), { recursive: true });

const manual = readFileSync(join(root, "docs/web.md"), "utf8");
const samples = (language) =>
  [...manual.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"))].map((match) => match[1]);
const heading = '<!doctype html><link rel="icon" href="data:,"><body style="margin: 0; background: black">';

/** Waits for a page's player to start by itself, and gives its picture at a time. */
async function playerAt(time, path) {
  const page = await site.page(path);
  const player = page.locator("flarewick-player");
  await page.waitForFunction(() => document.querySelector("flarewick-player").currentTime > 0);
  await player.evaluate(async (element, time) => {
    element.pause();
    element.currentTime = time;
    await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  }, time);
  const picture = await screenshot(player);
  await page.close();
  return picture;
}

test("the manual's page draws the explosion", async () => {
  site.write("index.html", heading + samples("html")[0]);
  assertMatches(
    await playerAt(0.6, "/index.html"),
    await bake(join(site.scratch, "explosion/explosion.flwk"), 0.6, "300x300", "--background", "000000"),
  );
});

test("the tutorial's page draws its wisp", async () => {
  const listing = (...which) => run(join(root, "scripts/listing"), ["tutorial", ...which]);
  const wisp = site.write("wisp.flwk", await listing("flwk", "4"));
  site.write("wisp.html", (await listing("html", "1")) + '<link rel="icon" href="data:,">');
  cpSync(join(web, "dist"), join(site.scratch, "flarewick"), { recursive: true });
  assertMatches(
    await playerAt(2.6, "/wisp.html"),
    await bake(wisp, 0.6, "300x300", "--background", "14121c", "--set", "tint=#ff4500"),
  );
});

test("the manual's code fits the package's types", async () => {
  const files = samples("ts").map((code, i) => site.write(`sample${i}.ts`, code));
  assert.ok(files.length > 1);
  const compilerOptions = {
    strict: true,
    noEmit: true,
    lib: ["es2022", "dom"],
    module: "nodenext",
    target: "es2022",
    types: [],
    paths: { three: [join(web, "node_modules/@types/three/index.d.ts")] },
  };
  site.write("tsconfig.json", JSON.stringify({ files, compilerOptions }));
  const complaints = await run(join(web, "node_modules/.bin/tsc"), [], inProject).catch((error) => error.stdout);
  assert.equal(String(complaints), "");
});

test("Node can import it, and compile effects", async () => {
  const script = `import "flarewick/player";
    import { Effect, init } from "flarewick";
    import { readFileSync } from "node:fs";
    await init(readFileSync("node_modules/flarewick/dist/flarewick.wasm"));
    console.log(String((await Effect.compile("duration = 3")).duration));`;
  assert.equal(String(await run(process.execPath, [site.write("server.js", script)], inProject)), "3\n");
});

test("its version is the library's, and its lockfile names no registry", () => {
  const { version } = JSON.parse(readFileSync(join(web, "package.json"), "utf8"));
  assert.ok(readFileSync(join(root, "include/flarewick/types.h"), "utf8").includes(`FLWK_VERSION "${version}"`));
  assert.doesNotMatch(readFileSync(join(web, "package-lock.json"), "utf8"), /"resolved"/);
});
