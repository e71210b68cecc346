import type { Camera } from "./camera.js";
import { readCssColor } from "./colors.js";
import { Context } from "./context.js";
import { coverAddedLight } from "./coverage.js";
import { type ColorSpace, colorSpaces } from "./effect.js";
import { startEngine } from "./engine.js";
import { FlarewickError } from "./errors.js";
import type { Pointer } from "./exports.js";
import type { Instance } from "./instance.js";
import { Painter } from "./painter.js";
import type { DrawStats } from "./world.js";

export interface ViewOptions {
  /** An opaque CSS colour, which the effect blends with. Transparent by default. */
  background?: string | null;
  /** The file's own by default. */
  camera?: Camera;
  /** Of the picture, which sits at the canvas's bottom left; the whole canvas by default. */
  width?: number;
  height?: number;
  /** True by default, but pixel art (`color_space = srgb`) is never anti-aliased. */
  antialias?: boolean;
  /** Shows a heat map of the fragments drawn on each pixel. */
  overdraw?: boolean;
}

function readBackground(background: string | null): Uint8Array | undefined {
  const color = background && background !== "none" ? readCssColor(background) : new Uint8Array(4);
  if (color?.[3] !== 0 && color?.[3] !== 255) {
    throw new FlarewickError("argument", `a background is an opaque CSS colour or "transparent", not "${background}"`);
  }
  return color[3] ? color : undefined;
}

/**
 * Fills a canvas with a finished picture, as `flarewick render` makes it: blended in half floats in the effect's colour
 * space, anti-aliased, and with its post. It restores no GL state, so only other viewers should share its canvas.
 */
export class Viewer {
  readonly #painter: Painter;
  /** Asking for the colour mask would wait until the GPU had drawn all that came before. */
  readonly #state = new Map<number, unknown>([[WebGL2RenderingContext.COLOR_WRITEMASK, [true, true, true, true]]]);
  #target: { pointer: Pointer; width: number; height: number; space: ColorSpace; antialias: boolean } | undefined;
  #background: { text: string | null; color: Uint8Array | undefined } = { text: null, color: undefined };

  static async create(canvas: HTMLCanvasElement | OffscreenCanvas): Promise<Viewer> {
    const gl = canvas.getContext("webgl2", { antialias: false, depth: false }) as WebGL2RenderingContext | null;
    if (!gl) {
      throw new FlarewickError("gl", "this browser gives no WebGL 2 context");
    }
    return new Viewer(Context.of(await startEngine(), gl));
  }

  private constructor(context: Context) {
    this.#painter = new Painter(context, () => {
      context.engine.c.flwk_canvas_destroy(this.#target?.pointer ?? 0);
      this.#target = undefined;
    });
  }

  get gl(): WebGL2RenderingContext {
    return this.#painter.context.gl;
  }

  #fitTarget(width: number, height: number, space: ColorSpace, antialias: boolean): Pointer {
    const painter = this.#painter;
    const { engine } = painter.context;
    if (this.#target?.space !== space || this.#target.antialias !== antialias) {
      painter.reset();
    }
    const old = this.#target;
    if (old?.width === width && old.height === height) {
      return old.pointer;
    }
    let pointer = old?.pointer ?? 0;
    const [failure] = engine.call<{ message: string }>(() => {
      if (pointer) {
        engine.c.flwk_web_resize_canvas(pointer, width, height);
      } else {
        pointer = engine.c.flwk_web_open_canvas(width, height, colorSpaces.indexOf(space), antialias);
      }
    });
    if (failure) {
      painter.reset();
      throw new FlarewickError("gl", failure.message);
    }
    this.#target = { pointer, width, height, space, antialias };
    painter.pointer = engine.c.flwk_canvas_renderer(pointer);
    return pointer;
  }

  /** Draws the instance's whole world, with the instance's post. Gives null on a lost context. */
  draw(instance: Instance, options: ViewOptions = {}): DrawStats | null {
    const { gl } = this;
    const { background = null, width = gl.drawingBufferWidth, height = gl.drawingBufferHeight, overdraw } = options;
    const painter = this.#painter;
    const { engine } = painter.context;
    const { world, effect } = instance;
    if (background !== this.#background.text) {
      this.#background = { text: background, color: readBackground(background) };
    }
    const { color } = this.#background;
    const [stats] = painter.use<DrawStats>(() => {
      painter.context.names.remembered = this.#state;
      const target = this.#fitTarget(width, height, effect.colorSpace, options.antialias ?? true);
      painter.follow(world.effects);
      painter.prepare(effect.pointer);
      engine.c.flwk_canvas_clear(target, color ? engine.lend(color) : 0);
      if (!overdraw) {
        instance.call((c, ...self) => c.flwk_web_set_post(target, ...self));
      }
      const list = world.drawList(options.camera ?? instance.camera(width, height), width, height);
      painter.check(engine.c[overdraw ? "flwk_canvas_draw_overdraw" : "flwk_canvas_draw"](target, list));
      painter.check(engine.c.flwk_canvas_present(target, width, height));
      if (!color && gl.getContextAttributes()?.alpha) {
        coverAddedLight(painter.context, width, height);
      }
    });
    return stats ?? null;
  }

  /** Frees its GL objects. */
  dispose(): void {
    this.#painter.dispose();
  }
}
