// Draws the store's effect at the store's playhead.
import type { Camera } from "../../../../src/camera";
import type { Effect } from "../../../../src/effect";
import type { Instance } from "../../../../src/instance";
import type { Viewer } from "../../../../src/viewer";
import { World } from "../../../../src/world";
import { compileText, engine, type State } from "../../store";
import guidesText from "./guides.flwk?raw";
import { backgrounds, type Settings } from "./settings";

const GRID_DRAWS = 2;

/** Of each frame, in the running mean of their times. */
const FRAME_WEIGHT = 0.1;

export interface BlockCost {
  name: string;
  particles: number;
  triangles: number;
  /** On the CPU, each frame, apart from births. */
  operations: number;
}

export interface Frame {
  camera: Camera;
  /** The file's own `time`. */
  fileTime: number;
  blocks: BlockCost[];
  draws: number;
  /** While it plays: what moving the effect and sending it to the GPU has lately taken. */
  milliseconds?: number;
}

export class Stage {
  readonly #world = new World(engine, {});
  readonly #guidesEffect = compileText("guides.flwk", guidesText)!;
  readonly #guides = this.#world.spawn(this.#guidesEffect);
  /** Stands in until some version of the text has compiled. */
  readonly #nothing = compileText("nothing.flwk", "")!;
  #orbit = engine.c.flwk_editor_new_orbit();
  #milliseconds: number | undefined;
  #shown: { instance: Instance; key: string; params?: State["params"]; version?: number } | undefined;

  readonly hasGpu: boolean;

  constructor(private readonly viewer: Viewer) {
    const info = viewer.gl.getExtension("WEBGL_debug_renderer_info");
    const renderer = String(viewer.gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? viewer.gl.RENDERER));
    this.hasGpu = !/llvmpipe|swiftshader/i.test(renderer);
  }

  /** Drags are in heights of the view. */
  turn(x: number, y: number): void {
    engine.c.flwk_orbit_turn(this.#orbit, x, y);
  }

  pan(x: number, y: number): void {
    engine.c.flwk_orbit_pan(this.#orbit, x, y);
  }

  zoom(notches: number): void {
    engine.c.flwk_orbit_zoom(this.#orbit, notches);
  }

  resetCamera(): void {
    engine.c.free(this.#orbit);
    this.#orbit = engine.c.flwk_editor_new_orbit();
  }

  #instanceFor(effect: Effect, { seed, params, effectVersion, time }: State): Instance {
    // An instance keeps these from its spawning, and cannot forget a param that has been set.
    const key = JSON.stringify([seed, effect.loops, Object.keys(params)]);
    if (this.#shown?.key !== key || this.#shown.instance.effect !== effect || this.#shown.instance.removed) {
      this.#shown?.instance.remove();
      this.#shown = { instance: this.#world.spawn(effect, { seed, prewarm: effect.loops }), key };
    }
    const shown = this.#shown;
    const { instance } = shown;
    const isChanged = shown.params !== params || shown.version !== effectVersion;
    if (isChanged) {
      Object.assign(shown, { params, version: effectVersion });
      for (const { name, size } of effect.params) {
        const value = Object.hasOwn(params, name) ? params[name] : undefined;
        if (value !== undefined && (typeof value !== "object" || [...value].length === size)) {
          instance.set({ [name]: value });
        }
      }
    }
    if (isChanged || time !== instance.time) {
      instance.seek(time);
    }
    return instance;
  }

  /** Gives nothing while the context is lost. */
  draw(state: State, settings: Settings): Frame | undefined {
    const started = performance.now();
    const { drawingBufferWidth: width, drawingBufferHeight: height } = this.viewer.gl;
    const { overdraw, background, antialias = this.hasGpu } = settings;
    const effect = state.effect ?? this.#nothing;
    const instance = this.#instanceFor(effect, state);
    // A picture of layers alone has no metres.
    const isFlat = effect.blocks.length > 0 && effect.blocks.every(({ kind }) => kind === "layer");
    const guides = { grid: settings.grid && !overdraw && !isFlat, ball: settings.ball && !overdraw };
    this.#guides.set({ ...guides, ink: background === "light" ? 0 : 1 });
    this.#guides.seek(0);

    const [camera] = instance.call<Camera>((_, ...self) =>
      engine.c.flwk_editor_camera(...self, this.#orbit, width, height),
    );
    const stats = this.viewer.draw(instance, { camera, overdraw, antialias, background: backgrounds[background] });
    this.viewer.gl.flush();
    const spent = performance.now() - started;
    const mean = this.#milliseconds ?? spent;
    const milliseconds = (this.#milliseconds = state.isPlaying ? mean + (spent - mean) * FRAME_WEIGHT : undefined);
    const blocks = instance.call<BlockCost>((_, ...self) => engine.c.flwk_editor_costs(...self, effect.pointer));
    let fileTime = 0;
    instance.call((_, ...self) => {
      fileTime = engine.c.flwk_editor_file_time(...self);
      return 0;
    });
    const draws = stats && Math.max(stats.draws - GRID_DRAWS * Number(guides.grid) - Number(guides.ball), 0);
    return draws === null ? undefined : { camera: camera!, fileTime, blocks, draws, milliseconds };
  }

  dispose(): void {
    this.viewer.dispose();
    this.#world.dispose();
    this.#guidesEffect.dispose();
    this.#nothing.dispose();
    engine.c.free(this.#orbit);
  }
}
