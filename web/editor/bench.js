// Types into an example again and again in `flarewick edit`, paused at 0.5 s, and prints the milliseconds from each
// keystroke until GL has finished the viewport's new frame, as lines of "sample FIGURE".
// Usage: node bench.js EXAMPLE number|structure
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";

import { flarewick } from "../tests/support.js";
import { Editor } from "./tests/support.js";

const [example, kind] = process.argv.slice(2);
// It starts empty, so each new formula is compiled, as a user's is.
const cache = (process.env.MESA_SHADER_CACHE_DIR = mkdtempSync(`${tmpdir()}/flarewick-cache-`));
process.on("exit", () => rmSync(cache, { recursive: true }));

/** In the page. */
function timeNextEdit() {
  const viewport = document.querySelector(".viewport");
  const gl = viewport.querySelector("canvas").getContext("webgl2");
  globalThis.timing = new Promise((resolve) => {
    const timeFrom = async ({ timeStamp }) => {
      const clears = globalThis.glCalls.clear;
      // Nothing is shown sooner than the browser's next frame, with all the panes in it.
      do {
        await new Promise(requestAnimationFrame);
      } while (globalThis.glCalls.clear === clears || viewport.ariaBusy !== "false");
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      resolve(performance.now() - timeStamp);
    };
    addEventListener("beforeinput", timeFrom, { capture: true, once: true });
  });
}

const file = `${example}.flwk`;
await Editor.during({ file, files: { [file]: "" } }, async (editor) => {
  const { page } = editor;
  const copy = String(await flarewick("new", example, `${editor.folder}/copy`)).trim();
  await editor.choose("File", "Open…");
  await page.getByRole("button", { name: `copy/${file}`, exact: true }).click();
  await page.getByRole("heading", { name: copy.slice(editor.folder.length + 1) }).waitFor();
  await editor.seek(0.5);

  await editor.pane("Text").locator(".cm-content").click();
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText("\nobject edited { facing = camera; color = uv.x * 0.5 }");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  for (let i = 1; i <= 9; i++) {
    // As in bench/reload. A screenshot here would have the GPU process repaint the page during the edit.
    await page.waitForTimeout(500);
    await page.evaluate(timeNextEdit);
    await page.keyboard.insertText(kind === "number" ? String(i) : ` + sin(uv.y * ${i + 1})`);
    console.log("sample", await page.evaluate(() => globalThis.timing));
  }
  await page.getByText("No errors").waitFor();
});
