// The dialog that bakes, packs and exports.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Editor, eventually, Pixels } from "./support.js";

const red = "duration = 1\nlayer sky { color = #f00 }\n";

async function openDialog(editor, side = "16") {
  await editor.page.getByRole("banner").getByRole("button", { name: "Export" }).click();
  const dialog = editor.page.getByRole("dialog");
  await dialog.getByLabel("Width").fill(side);
  await dialog.getByLabel("Height").fill(side);
  return dialog;
}

const press = (dialog, name) => dialog.getByRole("button", { name, exact: true }).click();
const bytesOf = (editor, path) => readFileSync(join(editor.folder, path));

const signatures = { WebP: /^RIFF[^]{4}WEBP/, APNG: /^.PNG[^]*acTL/, MP4: /^[^]{4}ftyp/, WebM: /^[^]{4,64}webm/ };

/** In the page: how long the browser finds an image or a video to be, and its first and last colours. */
async function playBack(element) {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const colorOf = (picture) => (pen.drawImage(picture, 0, 0), [...pen.getImageData(0, 0, 1, 1).data.slice(0, 3)]);
  const next = (type) => new Promise((resolve) => element.addEventListener(type, resolve, { once: true }));
  const colors = [];
  if (element instanceof HTMLVideoElement) {
    await element.play();
    element.pause();
    for (const time of [0.1, 0.9]) {
      element.currentTime = time;
      await next("seeked");
      colors.push(colorOf(element));
    }
    return { seconds: element.duration, colors };
  }
  await element.decode();
  const data = await (await fetch(element.src)).arrayBuffer();
  const decoder = new ImageDecoder({ data, type: element.src.includes(".webp") ? "image/webp" : "image/png" });
  await decoder.tracks.ready;
  let seconds;
  for (const frameIndex of [0, decoder.tracks.selectedTrack.frameCount - 1]) {
    const { image } = await decoder.decode({ frameIndex });
    colors.push(colorOf(image));
    seconds = (image.timestamp + image.duration) / 1e6;
    image.close();
  }
  return { seconds, colors };
}

async function type(editor, text) {
  await editor.replaceText(text);
  await editor.settle();
}

test("it bakes the unsaved text, shows the result, and asks before it replaces any file", async (t) => {
  const editor = await Editor.open(t, { files: { "effect.flwk": red, "effect.json": "mine" } });
  await type(editor, red.replace("#f00", "#00f"));
  const dialog = await openDialog(editor);
  await press(dialog, "Bake");
  const link = dialog.getByRole("link", { name: "Download effect.gif" });
  const [download] = await Promise.all([editor.page.waitForEvent("download"), link.click()]);
  assert.deepEqual(readFileSync(await download.path()), bytesOf(editor, "effect.gif"));
  assert.deepEqual((await editor.pixels(dialog.getByRole("img", { name: "The result" }))).at(), [0, 0, 255]);
  assert.equal(editor.read(), red);

  editor.write("mine", "effect.gif");
  await press(dialog, "Bake");
  await press(dialog, "Keep");
  assert.equal(editor.read("effect.gif"), "mine");

  await dialog.getByLabel("Format").selectOption("Sprite sheet");
  await dialog.getByLabel("Frame rate").fill("6");
  await dialog.getByLabel("Columns").fill("3");
  await dialog.getByLabel("Padding").fill("0");
  await press(dialog, "Bake");
  await dialog.getByText("effect.json already exists").waitFor();
  assert.equal(editor.read("effect.json"), "mine");
  assert.ok(!existsSync(join(editor.folder, "effect.png")));
  await press(dialog, "Replace");
  await dialog.getByText("Wrote 2 files").waitFor();
  const sheet = new Pixels(bytesOf(editor, "effect.png"));
  assert.deepEqual([sheet.width, sheet.height, sheet.at()], [48, 32, [0, 0, 255]]);

  await dialog.getByRole("tab", { name: "Pack" }).click();
  await press(dialog, "Pack");
  await dialog.getByRole("link", { name: "Download effect.flwkpack" }).waitFor();
  assert.equal(bytesOf(editor, "effect.flwkpack").toString("latin1", 0, 5), "\x89FLWK");
});

test("each kind of animation and video is baked, and plays in the dialog", async (t) => {
  const text = "duration = 1\nlayer sky { color = time < 0.5 ? #f00 : #00f }\n";
  const editor = await Editor.open(t, { files: { "effect.flwk": text } });
  const dialog = await openDialog(editor, "32");
  await dialog.getByLabel("Frame rate").fill("4");
  for (const label of ["WebP", "APNG", "MP4", "WebM"]) {
    await dialog.getByLabel("Format").selectOption(label);
    await press(dialog, "Bake");
    const name = `effect.${label.toLowerCase()}`;
    await dialog.getByRole("link", { name: `Download ${name}` }).waitFor();
    assert.match(bytesOf(editor, name).toString("latin1"), signatures[label]);
    const { seconds, colors } = await dialog.locator("[alt='The result'], video").evaluate(playBack);
    assert.ok(Math.abs(seconds - 1) < 0.01, `${name} lasts ${seconds} s`);
    const expected = [255, 0, 0, 0, 0, 255];
    assert.ok(
      colors.flat().every((byte, i) => Math.abs(byte - expected[i]) < 16),
      `${name} shows ${colors}`,
    );
  }
});

test("a job shows its progress and its errors, and one that fails or is cancelled writes nothing", async (t) => {
  const editor = await Editor.open(t, { files: { "effect.flwk": red } });
  const dialog = await openDialog(editor);
  await dialog.getByLabel("Range").selectOption("From and to");
  await dialog.getByLabel("From", { exact: true }).fill("2");
  await press(dialog, "Bake");
  await dialog.getByText("--to must be later than --from").waitFor();

  await dialog.getByLabel("To", { exact: true }).fill("30002");
  await press(dialog, "Bake");
  await dialog.getByText(/Frame \d+ of 900000/).waitFor();
  await press(dialog, "Cancel");
  await dialog.getByText("Cancelled").waitFor();
  await eventually(() => assert.deepEqual(readdirSync(editor.folder), ["effect.flwk"]));
});
