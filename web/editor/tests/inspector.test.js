import assert from "node:assert/strict";
import { test } from "node:test";

import { encode } from "fast-png";

import { Editor, eventually } from "./support.js";

/** Opens a text, with short ways to the two panes. */
async function open(t, text, files = {}) {
  const editor = await Editor.open(t, { files: { "effect.flwk": text, ...files } });
  const { page } = editor;
  const control = (role, name) => editor.pane("Inspector").getByRole(role, { name, exact: true });
  return {
    editor,
    page,
    control,
    row: (name) => editor.pane("Outline").getByRole("treeitem", { name, exact: true }),
    popped: (name) => page.getByRole("dialog").getByRole("button", { name, exact: true }),
    choose: (name) => page.getByRole("menuitem", { name, exact: true }).click(),
    type: async (locator, words) => (await locator.fill(words), locator.press("Enter")),
    shows: (color) => eventually(async () => assert.deepEqual((await editor.pixels()).at(0.5, 0.1), color)),
  };
}

const plainPng = (...color) => encode({ width: 1, height: 1, channels: 3, data: Uint8Array.from(color) });

async function dropFile(target, name, bytes) {
  const makeTransfer = ([name, bytes]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(bytes)], name));
    return transfer;
  };
  await target.dispatchEvent("drop", {
    dataTransfer: await target.page().evaluateHandle(makeTransfer, [name, [...bytes]]),
  });
}

test("the outline adds, renames, duplicates, reorders and deletes", async (t) => {
  const red = "// <b>Red</b>\nlayer red { color = tint }\n";
  const { editor, page, row, choose, type, shows } = await open(
    t,
    `param tint = #f00\n\n${red}\nlayer blue { color = #00f }\n`,
  );
  await shows([0, 0, 255]);
  await row("blue").dragTo(row("red"), { targetPosition: { x: 60, y: 2 } });
  await shows([255, 0, 0]);
  await row("red").click();
  await editor.pane("Inspector").getByText("<b>Red</b>").waitFor();
  await page.keyboard.press("Alt+ArrowUp");
  await shows([0, 0, 255]);

  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Control+d");
  assert.equal((await editor.save()).match(/color = #00f/g).length, 2);
  await page.keyboard.press("Delete");
  await page.keyboard.press("Delete");
  await shows([255, 0, 0]);

  await row("tint").click({ button: "right" });
  await choose("Rename");
  await type(page.getByRole("textbox", { name: "New name" }), "paint");
  await editor.pane("Outline").getByRole("button", { name: "Add" }).click();
  await choose("Marker");
  await type(editor.pane("Inspector").getByRole("spinbutton", { name: "time" }), "0.25");
  assert.equal(await editor.save(), `param paint = #f00\nmarker cue = 0.25\n\n${red.replace("tint", "paint")}`);
});

test("each form of value has a control that changes only its own text", async (t) => {
  const emitter = (...lines) =>
    `material m(k: float, j = 2) { color = k * j }\n\nemitter a {\n  ${lines.join("\n  ")}\n}\n`;
  const before = emitter(
    "rate = 20 // few",
    "life = random(1, 2)",
    "gravity = vec3(0, -1.50, 0)",
    "size = 0.5 * age",
    "blend = add",
    "material = m(k: 1)",
  );
  const { editor, page, row, control, choose, type } = await open(t, before);
  await row("a").click();
  await editor.drag(control("spinbutton", "rate"), 30, 0);
  assert.equal(await editor.save(), before.replace("20", "25"));
  await page.keyboard.press("Control+z");
  assert.equal(await editor.save(), before);

  await type(control("spinbutton", "life to"), "3");
  await type(control("spinbutton", "gravity x"), "4");
  await control("spinbutton", "size term 1").press("ArrowUp");
  await control("combobox", "blend").selectOption("multiply");
  await control("button", "Set material j").click();
  await control("button", "Set drag").click();
  await type(control("spinbutton", "drag"), "1 + 1");
  await control("group", "drag formula").press("Enter");
  await type(control("textbox", "drag expression"), "2 +");
  await type(control("textbox", "drag expression"), "nonsense");
  await control("group", "drag")
    .getByText(/'nonsense'/)
    .waitFor();
  await control("button", "More for drag").click();
  await choose("Type an expression");
  await type(control("textbox", "drag expression"), "pi");
  await control("button", "More for rate").click();
  await choose("Reset");
  const lines = [
    "life = random(1, 3)",
    "gravity = vec3(4, -1.50, 0)",
    "drag = pi",
    "size = 0.51 * age",
    "blend = multiply",
    "material = m(k: 1, j: 2)",
  ];
  assert.equal(await editor.save(), emitter(...lines));
});

test("keys of curves and gradients are added, moved, eased and deleted", async (t) => {
  const layer = (color, alpha) => `layer a {\n  color = ${color}\n  alpha = 2 * curve(time, ${alpha})\n}\n`;
  const { editor, page, row, control, popped, type, shows } = await open(
    t,
    layer("gradient(uv.y, #f00, #f00)", "0: 1, 1: 0"),
  );
  await row("a").click();
  await control("button", "alpha key 2").click();
  await control("button", "alpha easing").click();
  await popped("ease_in").click();
  await control("button", "Add a key to alpha").click();
  // ease_in is t * t.
  assert.match(await editor.save(), /0: 1, 0\.5: 0\.75, 1: 0 ease_in/);
  await control("button", "alpha key 2").press("ArrowRight");
  assert.match(await editor.save(), /0\.51: 0\.75/);
  await page.keyboard.press("Delete");

  await control("group", "color gradient").dblclick();
  await editor.drag(
    control("button", "color key 2"),
    -(await control("group", "color gradient").boundingBox()).width * 0.3,
    0,
  );
  await control("button", "color key colour").click();
  await type(page.getByRole("textbox", { name: "Hex" }), "00f");
  await page.getByRole("slider", { name: "Hue" }).fill("120");
  await page.keyboard.press("Escape");
  await control("button", "color key 1").click();
  await page.keyboard.press("Delete");
  await shows([0, 255, 0]);
  assert.equal(await editor.save(), layer("gradient(uv.y, 0.2: #00ff00, 1: #f00)", "0: 1, 1: 0 ease_in"));
});

test("a param's slider plays live, compiles no shader, and writes once", async (t) => {
  const before =
    'import "inner.flwk"\nparam glow = 0.5 in 0..1\nlayer a { color = vec3(glow, 0, blue) }\nplay p = "inner.flwk"\n';
  const { editor, page, row, control, type, shows } = await open(t, before, {
    "inner.flwk": "param blue = 0 in 0..1\n",
  });
  const compiles = await editor.compiles();
  await control("slider", "glow").hover();
  await page.mouse.down();
  await page.mouse.move(600, (await control("slider", "glow").boundingBox()).y, { steps: 3 });
  await shows([255, 0, 0]);
  await page.mouse.up();
  await control("slider", "blue").press("End");
  await shows([255, 0, 255]);
  assert.equal(await editor.compiles(), compiles);
  assert.equal(await editor.save(), before.replace("0.5", "1"));
  assert.equal(editor.read("inner.flwk"), "param blue = 1 in 0..1\n");

  await row("p").click();
  await control("button", "Set blue").click();
  await type(control("spinbutton", "blue"), "0.25");
  assert.match(await editor.save(), /play p = "inner.flwk" \{ blue = 0.25 \}/);
});

test("textures and meshes are dropped or picked, and no file is replaced", async (t) => {
  const blue = plainPng(0, 0, 255);
  const { editor, row, control, popped, shows } = await open(
    t,
    "layer a { color = #f00 }\nobject b { scale = 0.1 }\n",
    { "sky.png": blue },
  );
  const stored = editor.read("sky.png");
  await row("a").click();
  await dropFile(control("group", "color"), "sky.png", plainPng(0, 255, 0));
  await shows([0, 255, 0]);
  assert.equal(editor.read("sky.png"), stored);
  await editor.page.keyboard.press("Control+z");
  await shows([255, 0, 0]);
  await row("sky_2").waitFor({ state: "detached" });
  await editor.page.keyboard.press("Control+Shift+z");
  await shows([0, 255, 0]);
  await control("button", "color term 1").click();
  await popped("sky.png").click();
  await shows([0, 0, 255]);
  await row("sky_2").dragTo(control("button", "color term 1"));
  await shows([0, 255, 0]);

  await row("b").click();
  await control("button", "mesh").click();
  await popped("torus").click();
  assert.match(await editor.save(), /mesh = torus/);
  await dropFile(control("button", "mesh"), "my rock.obj", Buffer.from("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));
  await row("my_rock").waitFor();
  assert.match(await editor.save(), /mesh my_rock = "my rock.obj"[^]*mesh = my_rock/);
  await dropFile(control("button", "mesh"), "notes.txt", Buffer.from("words"));
  await editor.page.getByText(/Cannot add notes.txt/).waitFor();
});

test("a backdrop's steps and palette are edited", async (t) => {
  const text =
    "map p { size = 4; color = index_grey(1, 16) }\nbackdrop b {\n  picture = p\n}\nlayer a { color = sample(b, uv).rgb }\n";
  const { editor, page, row, control, type, shows } = await open(t, text);
  await row("b").click();
  await control("button", "Make a palette").click();
  await control("button", "palette 1 colour").click();
  await type(page.getByRole("textbox", { name: "Hex" }), "#ff00ff");
  await page.keyboard.press("Escape");
  await shows([255, 0, 255]);

  await control("button", "Set distortion").click();
  await control("button", "Add a step to distortion").click();
  await control("combobox", "distortion step 2").selectOption("vertical");
  await type(control("spinbutton", "distortion step 2 speed"), "5");
  await control("button", "Move distortion step 2 up").click();
  const steps =
    "vertical(amplitude: 2048, frequency: 512, speed: 5), horizontal(amplitude: 2048, frequency: 512, speed: 2)";
  assert.ok((await editor.save()).includes(`distortion = sequence(${steps})`), editor.read());
});

test("an effect is built from nothing through the menus, and has no errors", async (t) => {
  const { editor, page, control, choose, popped } = await open(t, "", { "other.flwk": "param k = 1\n" });
  const add = async (kind) => {
    await editor.pane("Outline").getByRole("button", { name: "Add" }).click();
    await choose(kind);
  };
  const convert = async (name, form) => {
    await control("button", `More for ${name}`).click();
    await choose(form);
  };
  await control("button", "Set duration").click();
  await control("checkbox", "loop").click();
  await add("Backdrop");
  await add("Param");
  await control("combobox", "type").selectOption("color");
  await add("Another effect…");
  await popped("other.flwk").click();
  await add("Object");
  await control("button", "Set scale").click();
  await convert("scale", "Make it a curve");
  await add("Emitter");
  await convert("rate", "Make it random");
  await convert("color", "Make it a gradient");
  await control("button", "draw").click();
  await popped("stretched").click();
  const text = await editor.save();
  const lines = [
    "loop = true",
    "param amount = #ffffff",
    'play other = "other.flwk"',
    "scale = curve(progress, 0: 1, 1: 1)",
    "rate = random(22.5, 37.5)",
    "color = gradient(progress, #ffb347, #ffb347)",
    "draw = stretched(k: 0.5)",
  ];
  assert.deepEqual(
    lines.filter((line) => !text.includes(line)),
    [],
  );
  await page.getByText("No errors").waitFor();
});
