// Times the web runtime and the editor in headless Chromium, and prints milliseconds as lines of "sample FIGURE".
// Usage: node bench.js start|first-draw|script|draw|editor FILE INSTANCES, or node bench.js size, for kilobytes
import { readdirSync, readFileSync } from "node:fs";
import { brotliCompressSync } from "node:zlib";

import { Editor } from "./editor/tests/support.js";
import { root, Site } from "./tests/support.js";

/** In the page. */
async function measure({ job, source, count }) {
  const time = async (work) => {
    const start = performance.now();
    await work();
    return performance.now() - start;
  };
  let instance;
  const start = await time(async () => (instance = await kit.play(source, { time: 0.3 })));
  if (job === "start") {
    return [start];
  }
  const { gl, renderer } = await kit.host(1280, 720);
  const { world, effect } = instance;
  for (let seed = 1; seed < count; seed++) {
    const radius = 3 * Math.sqrt(seed);
    world.spawn(effect, { seed, time: 0.3, at: [radius * Math.cos(seed * 2.4), radius * Math.sin(seed * 2.4), -80] });
  }
  const samples = [];
  while (samples.length < (job === "first-draw" ? 1 : 9)) {
    const script = await time(() => {
      gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
      world.advance(1 / 60);
      renderer.draw(world, instance.camera(1280, 720));
    });
    const driver = await time(() => kit.pixel(gl, 0, 0));
    samples.push(job === "script" ? script : script + driver);
  }
  return samples;
}

async function timeRuntime(settings) {
  const site = await Site.open();
  try {
    const samples = await (await site.page()).evaluate(measure, settings);
    site.check();
    samples.forEach((sample) => console.log("sample", sample));
  } finally {
    await site.close();
  }
}

/** From asking for the page until its viewport has drawn the effect. */
function timeEditor(source) {
  return Editor.during({ files: { "effect.flwk": source } }, async ({ page }) => {
    const canvas = page.locator('.viewport[aria-busy="false"] canvas').first();
    const sample = await canvas.evaluate((element) => {
      const gl = element.getContext("webgl2");
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      return performance.now();
    });
    console.log("sample", sample);
  });
}

const [job, path, count] = process.argv.slice(2);
if (job === "size") {
  const names = readdirSync(`${root}/web/dist`).filter((name) => /\.(js|wasm)$/.test(name));
  const sizes = names.map((name) => brotliCompressSync(readFileSync(`${root}/web/dist/${name}`)).length);
  console.log("sample", sizes.reduce((sum, size) => sum + size) / 1000);
} else if (job === "editor") {
  await timeEditor(readFileSync(path, "utf8"));
} else {
  // A comment's leading slash would make the text pass for an address.
  await timeRuntime({ job, source: `\n${readFileSync(path, "utf8")}`, count: Number(count) });
}
