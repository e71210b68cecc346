import assert from "node:assert/strict";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { assertNear } from "../../tests/support.js";
import { Editor, eventually } from "./support.js";

const [RED, GREEN, BLUE] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];

const sky = (color) => `// The sky.\nlayer sky {\n  color = ${color}\n}\n`;
const open = (t, text = sky("#f00"), files = {}) => Editor.open(t, { files: { "effect.flwk": text, ...files } });
const code = (editor) => editor.pane("Text").locator(".cm-content");
const button = (editor, name) => editor.page.getByRole("button", { name });

function shows(editor, color) {
  return eventually(async () => assertNear((await editor.pixels()).at(0.5, 0.2), color, 2));
}

/** Clicks the line that holds `place`, and types over its last `count` characters. */
async function retype(editor, place, count, text) {
  const { keyboard } = editor.page;
  await code(editor).locator(".cm-line", { hasText: place }).click();
  await keyboard.press("End");
  for (let i = 0; i < count; i++) {
    await keyboard.press("Shift+ArrowLeft");
  }
  await keyboard.insertText(text);
}

test("a user breaks the text, sees the error and undoes it, and survives an outside edit and a reload", async (t) => {
  const editor = await open(t);
  const { page } = editor;
  await shows(editor, RED);

  await retype(editor, "color", 4, "vec3(0, tme, 0)");
  await button(editor, /1 error, line 3: .*tme/).waitFor();
  await page.locator(".cm-lintRange-error", { hasText: "tme" }).hover();
  await button(editor, "Use time").waitFor();
  await editor.shot("error");
  await shows(editor, RED);
  await page.keyboard.press("Control+z");
  await page.getByText("No errors").waitFor();
  assert.equal(await editor.save(), sky("#f00"));

  editor.write(sky("#0f0"));
  await shows(editor, GREEN);

  await retype(editor, "color", 3, "00f");
  await shows(editor, BLUE);
  await page.reload();
  await page.getByText("Restored your unsaved changes").waitFor();
  await shows(editor, BLUE);
  assert.equal(editor.read(), sky("#0f0"));
  assert.equal(await editor.save(), sky("#00f"));

  editor.write(sky("#f00"));
  await page.reload();
  await shows(editor, RED);
});

test("a clash shows both versions, and nothing is written until the user chooses", async (t) => {
  const editor = await open(t);
  const { page } = editor;
  await retype(editor, "color", 3, "00f");
  editor.write(sky("#0f0"));
  await button(editor, "Compare…").waitFor();
  await page.keyboard.press("Control+s");
  assert.match(await page.getByRole("textbox", { name: "The file" }).innerText(), /#0f0/);
  assert.match(await page.getByRole("textbox", { name: "Yours" }).innerText(), /#00f/);
  await editor.shot("clash");
  await button(editor, "Decide later").click();

  await page.reload();
  await shows(editor, BLUE);
  assert.equal(editor.read(), sky("#0f0"));
  await button(editor, "Compare…").click();
  await button(editor, "Use the file").click();
  await shows(editor, GREEN);
  await page.keyboard.press("Control+z");
  await shows(editor, BLUE);

  editor.write(sky("#ff0"));
  await button(editor, "Compare…").click();
  await button(editor, "Save yours over it").click();
  await eventually(() => assert.equal(editor.read(), sky("#00f")));
});

test("a crashed tab's text comes back, but an open tab keeps its own", async (t) => {
  const editor = await open(t);
  const first = editor.page;
  await retype(editor, "color", 3, "00f");
  await shows(editor, BLUE);
  await editor.newTab();
  await shows(editor, RED);
  await editor.page.close();

  const crashing = first.waitForEvent("crash");
  (await editor.context.newCDPSession(first)).send("Page.crash").catch(() => undefined);
  await crashing;
  await editor.newTab();
  await shows(editor, BLUE);
  assert.equal(await editor.save(), sky("#00f"));
});

test("a deleted file and a stopped server lose nothing", async (t) => {
  const editor = await open(t);
  rmSync(join(editor.folder, editor.file));
  await editor.page.getByText("has been deleted").waitFor();
  assert.equal(await editor.save(), sky("#f00"));

  await retype(editor, "color", 3, "00f");
  await editor.stopServer();
  await editor.page.keyboard.press("Control+s");
  await editor.page.getByText("Cannot save effect.flwk").waitFor();
  await editor.page.getByText("nothing can be saved").waitFor();
  await editor.shot("offline");
  await editor.page.close();
  await editor.serve("--port", new URL(editor.address).port);
  await editor.newTab();
  assert.equal(await editor.save(), sky("#00f"));
});

test("unsaved text comes back on another port, and a save leaves no draft", async (t) => {
  const editor = await open(t);
  await retype(editor, "color", 3, "00f");
  await eventually(() => {
    const draft = readdirSync(editor.folder).find((name) => name.endsWith(".draft"));
    assert.match(editor.read(draft ?? "none"), /#00f/);
  });
  await editor.page.close();
  const first = editor.server;
  await editor.serve(); // while the first still holds its port
  first.kill();
  await editor.newTab();
  await editor.page.getByText("Restored your unsaved changes").waitFor();
  assert.equal(editor.read(), sky("#f00"));
  assert.equal(await editor.save(), sky("#00f"));
  await eventually(() => assert.deepEqual(readdirSync(editor.folder), ["effect.flwk"]));
});

test("a byte order mark, line ends and emoji survive edits and formatting", async (t) => {
  const windows = (text) => `\uFEFF// 🔥 <b>hot</b>\n${text}`.replaceAll("\n", "\r\n");
  const editor = await open(t, windows(sky("#f00")));
  await retype(editor, "color", 3, "00f\n      alpha=1");
  await editor.choose("Edit", "Format the text");
  assert.equal(await editor.save(), windows(sky("#00f\n  alpha = 1")));
});

test("lines typed at the end of a long text change nothing else", async (t) => {
  const text = sky("#f00") + "// A line.\n".repeat(300);
  const editor = await open(t, text);
  await code(editor).click();
  await editor.page.keyboard.press("Control+End");
  await editor.page.keyboard.insertText("\nlet a = 1");
  await editor.page.keyboard.type("\n\nlet b = 22");
  await editor.page.keyboard.press("Backspace");
  assert.equal(await editor.save(), `${text}\nlet a = 1\n\nlet b = 2`);
});

test("a new file is typed with completion and hover docs, and made by the first save", async (t) => {
  const editor = await Editor.open(t);
  const { page } = editor;
  await page.keyboard.press("Escape");
  await editor.shot("empty");
  await code(editor).click();
  await page.keyboard.type("emitter a {\nvelo");
  await page.getByRole("option", { name: /velocity/ }).waitFor();
  await editor.shot("completion");
  await page.getByRole("option", { name: /velocity/ }).click();
  await page.keyboard.insertText(" = vec3(1)");
  assert.equal(await editor.save(), "emitter a {\n  velocity = vec3(1)\n}");
  await code(editor).locator(".token-property").hover();
  await page.getByText("Its velocity at birth").waitFor();
  await editor.shot("hover");
});

test("an imported file opens, plays as it is typed, and is saved", async (t) => {
  const editor = await open(t, `import "tint.flwk"\n${sky("tint")}`, { "tint.flwk": "let tint = #f00\n" });
  await code(editor)
    .getByText("tint", { exact: true })
    .click({ modifiers: ["Control"] });
  await retype(editor, "let tint", 3, "0f0");
  await shows(editor, GREEN);
  await editor.save();
  assert.equal(editor.read("tint.flwk"), "let tint = #0f0\n");

  // The two files share one history.
  await editor.page.getByRole("tab", { name: "effect.flwk" }).click();
  await retype(editor, "color", 0, " + #00f");
  await shows(editor, [0, 255, 255]);
  for (const [keys, color] of [
    ["z", GREEN],
    ["z", RED],
    ["y", GREEN],
    ["y", [0, 255, 255]],
  ]) {
    await editor.page.keyboard.press(`Control+${keys}`);
    await shows(editor, color);
  }
});

test("dragging a param or any other number compiles no shader, and a new formula does", async (t) => {
  const text = `param depth = 0.15 in 0..1\n${sky("vec3(step(uv.y, depth), step(uv.y, 0.17), 0)")}`;
  const editor = await open(t, text);
  const { keyboard } = editor.page;
  await shows(editor, [0, 0, 0]);
  const compiles = await editor.compiles();
  await keyboard.down("Alt");
  await editor.drag(code(editor).getByText("0.15"), 40, 0, 10);
  await shows(editor, RED);
  await editor.drag(code(editor).getByText("0.17"), 80, 0, 10);
  await keyboard.up("Alt");
  await shows(editor, [255, 255, 0]);
  assert.equal(await editor.compiles(), compiles);
  assert.equal(await editor.save(), text.replace("0.15", "0.25").replace("0.17", "0.37"));
  await keyboard.press("Control+z");
  await shows(editor, RED);

  await retype(editor, "color", 0, " + sin(uv.x)");
  await editor.settle();
  assert.ok((await editor.compiles()) > compiles);
});

test("another effect of the folder opens, and the first one's edits wait", async (t) => {
  const editor = await open(t, sky("#f00"), { "more/other.flwk": sky("#0f0") });
  const { keyboard } = editor.page;
  await retype(editor, "color", 3, "00f");
  await keyboard.press("Control+o");
  await button(editor, "more/other.flwk").waitFor();
  await editor.shot("open");
  await button(editor, "more/other.flwk").click();
  await shows(editor, GREEN);
  assert.equal(await editor.save(), sky("#00f"));
  await keyboard.press("F1");
  await editor.page.getByRole("dialog", { name: "Keyboard shortcuts" }).waitFor();
  await editor.shot("shortcuts");
  await keyboard.press("Escape");
  await keyboard.press("Alt+w");
  await editor.shot("wide");
});
