import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { assertMatches, assertNear, bake, flarewick } from "../../tests/support.js";
import { Editor, eventually } from "./support.js";

const isFiery = (red, green, blue) => red > 200 && red > blue + 60;
const isRed = (red, green, blue) => red > 200 && green < 60 && blue < 60;

// Seen from 10 m, the view is 10 m high where z is 0: tan(53.13deg / 2) is 0.5.
const camera = "camera { position = vec3(0, 0, 10); fov = 53.13deg }\n";
const open = (t, text, files = {}) => Editor.open(t, { files: { "effect.flwk": text, ...files } });
const button = (editor, name) => editor.page.getByRole("button", { name, exact: true });

/** Where the red is, in metres from the middle of the view. */
async function redPlace(editor) {
  const pixels = await editor.pixels();
  const { x, y } = pixels.find(isRed);
  return [((x - 0.5) * 10 * pixels.width) / pixels.height, (0.5 - y) * 10];
}

async function pixelsPerMetre(editor) {
  return (await editor.page.locator(".viewport-picture").boundingBox()).height / 10;
}

test("the explosion looks as it bakes, bloom and all, with its counts and its overdraw", async (t) => {
  const editor = await Editor.open(t, { example: "explosion" });
  assert.ok((await editor.pixels()).find(isFiery).share < 0.01);
  await editor.seek(0.3);
  await editor.smoothEdges();
  assert.ok((await editor.pixels()).find(isFiery).share > 0.05);
  const { width, height, data, channels } = await editor.pixels();
  const shown = new Uint8Array(width * height * 4).map((_, i) => data[(i >> 2) * channels + Math.min(i % 4, 2)]);
  assertMatches(
    shown,
    await bake(join(editor.folder, editor.file), 0.3, `${width}x${height}`, "--background", "#14151a"),
  );
  await button(editor, "Cost of each block").click();
  await editor.page.getByRole("row", { name: /^debris 16 / }).waitFor();
  await editor.shot("costs");
  await button(editor, "Overdraw").click();
  assert.deepEqual((await editor.pixels()).at(0.02, 0.02), [0, 0, 0]);
  await editor.shot("overdraw");
});

test("a button is explained on hover and on focus", async (t) => {
  const editor = await open(t, "");
  const tip = editor.page.getByRole("tooltip");
  await button(editor, "Overdraw").hover();
  assert.match(await tip.textContent(), /^OverdrawO$/i);
  await button(editor, "Overdraw").click();
  await tip.waitFor({ state: "detached" });
  await editor.page.keyboard.press("Tab");
  assert.match(await tip.textContent(), /^Cost of each block/);
  await editor.shot("tooltip");
  await editor.page.keyboard.press("Escape");
  await tip.waitFor({ state: "detached" });
});

test("backgrounds, the sphere, and the camera", async (t) => {
  const editor = await open(t, `${camera}object card { position = vec3(2, 1, 0); color = #f00 }\n`);
  const backgrounds = { Light: [0xd8, 0xdb, 0xe2], Checker: [0x2b, 0x2d, 0x34], Dark: [0x14, 0x15, 0x1a] };
  for (const [name, color] of Object.entries(backgrounds)) {
    await button(editor, "Background").click();
    await editor.page.getByRole("menuitemcheckbox", { name }).click();
    assertNear((await editor.pixels()).at(0.01, 0.01), color, 1);
  }

  // From the ground's level, the grid is a wall with a line at each metre.
  await button(editor, "Grid of 1 m").click();
  const ruled = await editor.pixels();
  const brightest = (y) => Math.max(...[-1, 0, 1].map((row) => ruled.at(0.43, y + row / ruled.height)[0]));
  assert.ok(brightest(0.3) > 0x14 + 4 && brightest(0.35) <= 0x14 + 1);
  await editor.shot("grid");
  await button(editor, "Grid of 1 m").click();
  await button(editor, "Sphere of 1 m").click();
  const pixels = await editor.pixels();
  const ball = pixels.find((red, green) => green > 50).share;
  assertNear([(ball * pixels.width * 100) / pixels.height], [Math.PI / 4], 0.06);

  const picture = editor.page.locator(".viewport-picture");
  const scale = await pixelsPerMetre(editor);
  await editor.page.keyboard.down("Shift");
  await editor.drag(picture, -3 * scale, 0);
  await editor.page.keyboard.up("Shift");
  assertNear(await redPlace(editor), [-1, 1], 0.05);
  await editor.page.keyboard.press("f");
  assertNear(await redPlace(editor), [2, 1], 0.05);
  // A drag as long as the view is high is half a turn.
  await editor.drag(picture, 10 * scale, 0);
  assertNear(await redPlace(editor), [-2, 1], 0.05);
});

test("a handle moves an object in one undo step, and compiles no shader", async (t) => {
  const text = `${camera}object card {\n  position = vec3(1, 1, 0) // here\n  color = #f00\n}\n`;
  const editor = await open(t, text);
  const scale = await pixelsPerMetre(editor);
  const compiles = await editor.compiles();
  await editor.page.keyboard.down("Control");
  await editor.drag(button(editor, "Move card"), -3 * scale, -scale, 8);
  await editor.settle();
  await editor.drag(editor.page.getByLabel("Move along Y"), 40, 0.5 * scale);
  await editor.page.keyboard.up("Control");
  assertNear(await redPlace(editor), [-2, 1.5], 0.05);
  assert.equal(await editor.save(), text.replace("1, 1, 0", "-2, 1.5, 0"));
  assert.equal(await editor.compiles(), compiles);
  await editor.shot("handles");

  await editor.page.keyboard.press("Control+z");
  assert.equal(await editor.save(), text.replace("1, 1, 0", "-2, 2, 0"));
  await editor.page.keyboard.press("Control+z");
  assert.equal(await editor.save(), text);
});

test("handles move emitters and plays, also by keyboard", async (t) => {
  const text = `${camera}emitter dots { burst = 1; color = #f00 }\nplay other = "other.flwk" { position = vec3(0, 3, 0) }\n`;
  const editor = await open(t, text, { "other.flwk": "object card { color = #00f }\n" });
  await editor.seek(0.5);
  const scale = await pixelsPerMetre(editor);
  await editor.page.keyboard.down("Control");
  await editor.drag(button(editor, "Move dots"), 2 * scale, 0);
  await editor.page.keyboard.up("Control");
  assertNear(await redPlace(editor), [2, 0], 0.05);
  await button(editor, "Move other").click();
  await editor.page.keyboard.press("ArrowLeft");
  assert.equal(
    await editor.save(),
    text.replace("color", "origin = vec3(2, 0, 0); color").replace("0, 3, 0", "-0.1, 3, 0"),
  );
});

test("it plays, and draws nothing while it is paused", async (t) => {
  const editor = await open(
    t,
    `${camera}duration = 600\nobject card { position = vec3(min(time * 9, 3), 0, 0); color = #f00 }`,
  );
  await editor.page.keyboard.press("Space");
  await eventually(async () => assertNear(await redPlace(editor), [3, 0], 0.05));
  await editor.page.keyboard.press("Space");
  await editor.settle();
  const clears = () => editor.page.evaluate(() => globalThis.glCalls.clear);
  const before = await clears();
  await editor.settle();
  await editor.settle();
  assert.ok(before > 0);
  assert.equal(await clears(), before);
});

test("mesh files are drawn, and a changed one is picked up", async (t) => {
  const triangle = (x) => `v ${x - 1} -1 0\nv ${x + 1} -1 0\nv ${x} 2 0\nf 1 2 3\n`;
  const text = `${camera}mesh shard = "shard.obj"\nobject a { mesh = shard; color = #f00 }\n`;
  const editor = await open(t, text, { "shard.obj": triangle(2) });
  assertNear(await redPlace(editor), [2, 0], 0.05);
  editor.write(triangle(-3), "shard.obj");
  await eventually(async () => assertNear(await redPlace(editor), [-3, 0], 0.05));
});

for (const format of ["gif", "webm"]) {
  test(`a reference clip in ${format} follows the playhead`, async (t) => {
    const clip = "duration = 2\nlayer all { color = time < 1 ? #f00 : #00f }\n";
    const editor = await open(t, "duration = 2\n", { "clip.flwk": clip });
    const path = join(editor.folder, `clip.${format}`);
    await flarewick("render", join(editor.folder, "clip.flwk"), "--size", "64x64", "--fps", 10, "-o", path);
    await button(editor, "Reference clip").click();
    const choosing = editor.page.waitForEvent("filechooser");
    await button(editor, "Choose a clip…").click();
    await (await choosing).setFiles(path);

    const shows = (color) =>
      eventually(async () => {
        const pixels = await editor.pixels(editor.page.getByRole("img", { name: "The reference clip" }));
        assertNear(pixels.at(0.5, 0.6), color, 40);
      });
    await editor.page.getByLabel("Begins at").fill("1");
    await shows([0, 0, 255]);
    await editor.shot("reference");
    await editor.page.getByLabel("Begins at").fill("0");
    await editor.seek(1);
    await shows([0, 0, 255]);
    await editor.seek(0.95);
    await shows([255, 0, 0]);
  });
}
