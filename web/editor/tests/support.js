// Opens the real `flarewick edit` on a temporary folder, in a headless Chromium that may load nothing else.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as pause } from "node:timers/promises";

import { decode } from "fast-png";

import { launchBrowser, root } from "../../tests/support.js";

const PATIENCE = 30_000;

/** Tries `check` until it stops throwing, and gives its result. */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE; ; await pause(50)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) {
        throw error;
      }
    }
  }
}

/** What is on the screen. */
export class Pixels {
  constructor(png) {
    Object.assign(this, decode(png));
  }

  /** [red, green, blue] at a place given in shares of the width and height, from the top left. */
  at(x = 0.5, y = 0.5) {
    const start = (Math.floor(y * this.height) * this.width + Math.floor(x * this.width)) * this.channels;
    return [...this.data.subarray(start, start + 3)];
  }

  /** The share of pixels for which `test(red, green, blue)` holds, and their centre, as `at` takes it. */
  find(test) {
    const { data, channels, width, height } = this;
    let [count, x, y] = [0, 0, 0];
    for (let i = 0; i < width * height; i++) {
      if (test(data[i * channels], data[i * channels + 1], data[i * channels + 2])) {
        count++;
        x += (i % width) + 0.5;
        y += Math.floor(i / width) + 0.5;
      }
    }
    return { share: count / (width * height), x: x / count / width, y: y / count / height };
  }
}

export class Editor {
  folder = mkdtempSync(join(tmpdir(), "flarewick-editor-"));
  #complaints = [];

  /**
   * Opens `file` in a folder that holds `files` (contents by path), or a copy of an `example`. When the test `t` ends,
   * it cleans up, and fails the test for any exception, GL error or outside request. It starts paused at time 0, as it
   * does for anyone who prefers reduced motion.
   */
  static async open(t, { example, files = {}, file = `${example ?? "effect"}.flwk`, ...options } = {}) {
    const editor = Object.assign(new this(), { file });
    t.after(() => editor.#close());
    if (example) {
      cpSync(join(root, "examples", example), editor.folder, { recursive: true });
    }
    Object.entries(files).forEach(([path, content]) => editor.write(content, path));
    await editor.serve();
    const settings = { viewport: { width: 1366, height: 768 }, reducedMotion: "reduce", ...options };
    editor.browser = await launchBrowser();
    editor.context = await editor.browser.newContext(settings);
    editor.context.setDefaultTimeout(PATIENCE);
    editor.context.on("request", (request) => {
      if (!/^(data|blob):/.test(request.url()) && !request.url().startsWith(editor.address)) {
        editor.#complaints.push(`a request for ${request.url()}`);
      }
    });
    await editor.context.addInitScript(() => {
      // So that a pixel is the effect's or the background's.
      localStorage["flarewick viewport"] ??= JSON.stringify({ state: { grid: false }, version: 0 });
      const { prototype } = WebGL2RenderingContext;
      globalThis.glCalls = {};
      for (const name of ["compileShader", "clear"]) {
        const real = prototype[name];
        globalThis.glCalls[name] = 0;
        prototype[name] = function (...parameters) {
          globalThis.glCalls[name]++;
          real.apply(this, parameters);
        };
      }
    });
    await editor.newTab();
    return editor;
  }

  /** For a script that is no test: opens the editor, does `work` with it, and cleans up. */
  static async during(options, work) {
    const cleanUps = [];
    try {
      await work(await this.open({ after: (cleanUp) => cleanUps.push(cleanUp) }, options));
    } finally {
      await Promise.all(cleanUps.map((cleanUp) => cleanUp()));
    }
  }

  async serve(...flags) {
    const words = ["edit", join(this.folder, this.file), "--no-browser", ...flags];
    this.server = spawn(join(root, "build/flarewick"), words, { stdio: ["ignore", "pipe", "inherit"] });
    for await (const line of createInterface(this.server.stdout)) {
      this.address = line;
      return;
    }
    assert.fail("flarewick edit did not start");
  }

  async stopServer() {
    if (this.server?.kill()) {
      await once(this.server, "exit");
    }
  }

  /** Opens the editor in another tab, which becomes `page`. */
  async newTab() {
    this.page = await this.context.newPage();
    this.page.on("pageerror", (error) => this.#complaints.push(error.stack));
    this.page.on("console", (message) => {
      // Chromium reports GL errors as warnings. A missing file and a clash are answers, and no faults.
      if (/error|warning/.test(message.type()) && !/Failed to load resource|GPU stall/.test(message.text())) {
        this.#complaints.push(message.text());
      }
    });
    await this.page.goto(this.address);
    await this.settle();
  }

  async #close() {
    await this.browser?.close();
    await this.stopServer();
    rmSync(this.folder, { recursive: true });
    assert.deepEqual(this.#complaints, []);
  }

  /** "Outline", "Inspector", "Viewport", "Timeline", or the view that is showing. */
  pane(name) {
    return this.page.getByRole("region", { name, exact: true });
  }

  /** Shows "Text", "Graph", "Shader" or "Brush", and gives its pane. */
  async show(name) {
    await this.page.getByRole("tab", { name, exact: true }).click();
    return this.pane(name);
  }

  /** Playwright's `fill` would race CodeMirror for the selection. */
  async replaceText(text) {
    await this.pane("Text").getByRole("textbox").click();
    await this.page.keyboard.press("Control+a");
    await this.page.keyboard.insertText(text);
  }

  /** Chooses from a menu of the top bar. */
  async choose(menu, item) {
    await this.page.getByRole("banner").getByRole("button", { name: menu, exact: true }).click();
    await this.page.getByRole("menu").getByText(item, { exact: true }).click();
  }

  /** Waits until the viewport shows the present text, with every file that it names. */
  async settle() {
    await this.page.locator(".viewport[aria-busy=false]").waitFor({ state: "attached" });
    await this.page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
    });
  }

  /** As they are for a user with a GPU. */
  async smoothEdges() {
    const button = this.page.getByRole("button", { name: "Smooth edges" });
    if ((await button.getAttribute("aria-pressed")) !== "true") {
      await button.click();
    }
  }

  /** Pauses, and moves the playhead. */
  async seek(seconds) {
    const field = this.page.getByRole("textbox", { name: "Playhead" });
    await field.fill(String(seconds));
    await field.press("Enter");
  }

  /** The viewport's picture without its handles and figures, or what a locator shows. */
  async pixels(locator = this.page.locator(".viewport-picture")) {
    await this.settle();
    return new Pixels(await locator.screenshot({ style: ".viewport-overlay { visibility: hidden }" }));
  }

  /** Drags from a locator's centre, by so many pixels. */
  async drag(locator, x, y, steps = 5) {
    const box = await locator.boundingBox();
    const from = [box.x + box.width / 2, box.y + box.height / 2];
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(from[0] + x, from[1] + y, { steps });
    await this.page.mouse.up();
  }

  /** How many shaders the page has compiled. */
  compiles() {
    return this.page.evaluate(() => globalThis.glCalls.compileShader);
  }

  /** Presses Ctrl+S, waits, and gives the file's text. */
  async save() {
    await this.page.keyboard.press("Control+s");
    await this.page.getByRole("banner").getByText("Saved", { exact: true }).waitFor();
    return this.read();
  }

  read(path = this.file) {
    return readFileSync(join(this.folder, path), "utf8");
  }

  /** As another program would. */
  write(content, path = this.file) {
    mkdirSync(dirname(join(this.folder, path)), { recursive: true });
    writeFileSync(join(this.folder, path), content);
  }

  /** Where SHOTS names a folder, puts a picture of the whole page there. */
  async shot(name) {
    if (process.env.SHOTS) {
      await this.settle();
      await this.page.screenshot({ path: join(process.env.SHOTS, `${name}.png`) });
    }
  }
}
