// Pictures must reach GL as they are stored.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";

import { encode } from "fast-png";

import { bake, bytesOf, difference, root, run, Site } from "./support.js";

const site = await Site.open();
const page = await site.page();
afterEach(() => site.check());
after(() => site.close());
await page.evaluate(async () => (kit.viewer = await kit.Viewer.create(kit.makeCanvas(128, 32))));

/** Four panels of 32 x 32: the high bytes of RGB, their low bytes, and then alpha's two. */
const probe = (name) => `color_space = srgb
map data = "${name}"
layer panels {
  let panel = floor(uv.x * 4)
  let steps = round(sample_nearest(data, vec2(fract(uv.x * 4), uv.y)) * 65535)
  let bytes = (mod(panel, 2) == 0 ? floor(steps / 256) : mod(steps, 256)) / 255
  color = panel < 2 ? bytes.rgb : vec3(bytes.a)
}`;

async function draw(name, text = probe(name)) {
  const file = site.write("probe.flwk", text);
  const drawn = await page.evaluate(async () => {
    const failure = await kit.failure(async () => {
      const instance = await kit.play("/scratch/probe.flwk", { time: 0.5 }, { tunable: true });
      kit.viewer.draw(instance, { background: "black" });
      instance.effect.dispose();
    });
    return { error: failure.message, picture: kit.picture(kit.viewer.gl) };
  });
  return { file, error: drawn.error, picture: bytesOf(drawn.picture) };
}

/** The 16-bit RGBA of the texel that a column of the probe shows. */
function texel(picture, column) {
  const byte = (panel, channel) => picture[(panel * 32 + column) * 4 + channel];
  return [...[0, 1, 2].map((channel) => byte(0, channel) * 256 + byte(1, channel)), byte(2, 0) * 256 + byte(3, 0)];
}

test("RGB under zero alpha survives, in a PNG and in a WebP", async () => {
  const png = site.write("é 1#.png", encode({ width: 1, height: 1, data: Uint8Array.of(200, 100, 50, 0) }));
  assert.deepEqual(
    texel((await draw("é 1#.png")).picture, 0),
    [200, 100, 50, 0].map((byte) => byte * 257),
  );

  // Its encoder drops what zero alpha hides, but premultiplying by 1/255 would lose this too.
  site.write("faint.png", encode({ width: 1, height: 1, data: Uint8Array.of(200, 100, 50, 1) }));
  await run("ffmpeg", ["-i", "faint.png", "-lossless", "1", "faint.webp"], { cwd: join(png, "..") });
  assert.deepEqual(
    texel((await draw("faint.webp")).picture, 0),
    [200, 100, 50, 1].map((byte) => byte * 257),
  );
});

test("16-bit values stay distinct", async () => {
  const data = Uint16Array.of(32768, 1, 65534, 0, 32769, 2, 65535, 12345);
  site.write("deep.png", encode({ width: 2, height: 1, depth: 16, data }));
  const { picture } = await draw("deep.png");
  assert.deepEqual([...texel(picture, 0), ...texel(picture, 31)], [...data]);
});

test("an indexed PNG keeps its indices, even where two share a colour", async () => {
  const palette = [
    [0, 0, 0],
    [255, 0, 0],
    [255, 0, 0],
    [0, 0, 255],
  ];
  site.write("indexed.png", encode({ width: 1, height: 1, channels: 1, palette, data: Uint8Array.of(2) }));
  // Once the cycle has moved, index 2 is blue, and index 1 would still be red.
  const text = `color_space = srgb
    image art = "indexed.png"
    backdrop moving { picture = art; cycle = rotate(2, 3); cycle_every = 20 }
    layer a { color = sample(moving, uv) }`;
  const { picture, error } = await draw("indexed.png", text);
  assert.deepEqual([error, ...picture.subarray(0, 3)], ["", 0, 0, 255]);
});

async function assertAsNative(name, tolerance, text) {
  const { file, picture, error } = await draw(name, text);
  assert.equal(error, "");
  assert.ok(difference(picture, await bake(file, 0.5, "128x32")).mean <= tolerance, name);
}

test("EXIF orientation is ignored", async () => {
  const data = Uint8Array.from({ length: 32 * 16 }, (_, i) => (i % 32) * 8);
  const png = site.write("ramp.png", encode({ width: 32, height: 16, channels: 1, data }));
  await run("ffmpeg", ["-i", "ramp.png", "ramp.jpg"], { cwd: join(png, "..") });
  const jpeg = readFileSync(join(png, "../ramp.jpg"));
  // One entry, of tag 0x112 with the value 6: a quarter turn.
  const exif = Buffer.from(
    "ffe10022457869660000" + "4d4d002a00000008" + "0001011200030000000100060000" + "00000000",
    "hex",
  );
  site.write("turned.jpg", Buffer.concat([jpeg.subarray(0, 2), exif, jpeg.subarray(2)]));
  await assertAsNative("turned.jpg", 1);
});

test("a GIF keeps its indices, and the colour under its transparent one", async () => {
  const palette = "c86432" + "ff0000" + "ff0000" + "0000ff";
  // On a canvas of 3 x 1, a frame of 2 x 1 with indices 0 and 2. Its codes are clear, 0, 2 and end.
  const gif = (control) =>
    Buffer.from(`47494638396103000100810000${palette}${control}2c0000000002000100000202840a003b`, "hex");
  const cycling = `color_space = srgb
    image art = "indexed.gif"
    backdrop moving { picture = art; cycle = rotate(2, 3); cycle_every = 20 }
    layer a { color = sample(moving, uv) }`;
  for (const control of ["", "21f9040100000000"]) {
    site.write("indexed.gif", gif(control));
    await assertAsNative("indexed.gif", 0);
    await assertAsNative("indexed.gif", 0, cycling);
  }
  assert.deepEqual(
    texel((await draw("indexed.gif")).picture, 0),
    [200, 100, 50, 0].map((byte) => byte * 257),
  );
});

test("a damaged or oversized picture is named", async () => {
  const png = encode({ width: 8193, height: 1, data: new Uint8Array(8193 * 4) });
  const cases = [
    [png, /bad\.png.*limit is 8192/],
    [encode({ width: 9, height: 9, data: new Uint8Array(324) }).subarray(0, 50), /bad\.png.*damaged/],
    ["<html>", /bad\.png.*not a PNG/],
  ];
  for (const [bytes, message] of cases) {
    site.write("bad.png", bytes);
    assert.match((await draw("bad.png")).error, message);
  }
});

const shared = join(root, "../shared/files");
const skip = !existsSync(shared) && "../shared is absent";

test("PngSuite, palettes and a JPEG load as they do natively", { skip }, async () => {
  const kinds = /^(basn|basi|s0[1-5]n|s(0[1259]|3[39])i|tb[bgrwy]n|tm3|g25n|x[cd])/;
  const paths = [
    ...readdirSync(join(shared, "png"))
      .filter((name) => kinds.test(name))
      .map((name) => `png/${name}`),
    ...readdirSync(join(shared, "palettes"))
      .filter((name) => !name.endsWith(".png"))
      .map((name) => `palettes/${name}`),
    "jpeg/rocket.jpg",
  ];
  for (const path of paths) {
    const name = path.replace("/", "-");
    site.write(name, readFileSync(join(shared, path)));
    const { file, picture, error } = await draw(name);
    const baked = await bake(file, 0, "128x32").catch(() => null);
    assert.equal(!error, baked !== null, `${path}: ${error}`);
    assert.ok(error || difference(picture, baked).mean <= (path.endsWith(".jpg") ? 1 : 0), path);
  }
});
