// OpenGL ES 3.0, as the C calls it, on WebGL 2. Emscripten's own binding cannot name the host's objects, so it could
// not put them back after a draw.
import type { Engine } from "./engine.js";
import type { Pointer } from "./exports.js";

type GL = WebGL2RenderingContext;

// BLEND, CULL_FACE, DEPTH_TEST, SCISSOR_TEST, POLYGON_OFFSET_FILL, the two sample coverages and RASTERIZER_DISCARD.
const switches = new Set([0x0be2, 0x0b44, 0x0b71, 0x0c11, 0x8037, 0x809e, 0x80a0, 0x8c89]);

// The four blend factors, the two blend equations, DEPTH_FUNC, DEPTH_WRITEMASK and FRONT_FACE.
const materialState = new Set([0x80c8, 0x80c9, 0x80ca, 0x80cb, 0x8009, 0x883d, 0x0b74, 0x0b72, 0x0b46]);

/** The numbers by which the C knows one context's objects. None is used twice, so a stale one means nothing. */
export class Names {
  readonly #objects = new Map<number, object>();
  readonly #numbers = new Map<object, number>();
  readonly #uniforms = new Map<number, Map<string, number>>();
  readonly #borrowed: number[] = [];
  #last = 0;
  /** Set while the host promises that these, and its blending, depth and winding, are as when this was filled. */
  remembered: Map<number, unknown> | undefined;

  constructor(readonly gl: GL) {}

  add(object: object | null): number {
    if (!object) {
      return 0;
    }
    this.#objects.set(++this.#last, object);
    this.#numbers.set(object, this.#last);
    return this.#last;
  }

  /** A number for any object. The host's keep theirs until `returnBorrowed`. */
  borrow(object: object | null | undefined): number {
    let name = object ? this.#numbers.get(object) : 0;
    if (name === undefined) {
      this.#borrowed.push((name = this.add(object!)));
    }
    return name;
  }

  returnBorrowed(): void {
    this.#borrowed.splice(0).forEach((name) => this.take(name));
  }

  get(name: number): object | null {
    return this.#objects.get(name) ?? null;
  }

  take(name: number): object | null {
    const object = this.get(name);
    this.#objects.delete(name);
    this.#numbers.delete(object!);
    this.#uniforms.get(name)?.forEach((location) => this.take(location));
    this.#uniforms.delete(name);
    return object;
  }

  uniform(program: number, uniform: string): number {
    const locations = this.#uniforms.get(program) ?? new Map<string, number>();
    this.#uniforms.set(program, locations);
    if (!locations.has(uniform)) {
      locations.set(uniform, this.add(this.gl.getUniformLocation(this.get(program)!, uniform)));
    }
    return locations.get(uniform) || -1;
  }

  /** Most queries wait for the browser's GPU process, which this avoids where it can. */
  query(name: number): unknown {
    const { gl, remembered } = this;
    if (switches.has(name)) {
      return gl.isEnabled(name);
    }
    if (remembered && (remembered.has(name) || materialState.has(name))) {
      remembered.set(name, remembered.get(name) ?? gl.getParameter(name));
      return remembered.get(name);
    }
    return gl.getParameter(name);
  }

  clear(): void {
    this.#objects.clear();
    this.#numbers.clear();
    this.#uniforms.clear();
  }
}

/** These take and give only numbers. */
// prettier-ignore
const plain = [
  "activeTexture", "blendColor", "blendEquationSeparate", "blendFuncSeparate", "blitFramebuffer",
  "checkFramebufferStatus", "clear", "clearColor", "colorMask", "depthFunc", "depthMask", "disable", "drawArrays",
  "drawElementsInstanced", "enable", "enableVertexAttribArray", "frontFace", "getError", "pixelStorei",
  "renderbufferStorageMultisample", "texParameteri", "vertexAttribPointer", "viewport",
] as const;

const kinds = ["Buffer", "Framebuffer", "Renderbuffer", "Sampler", "Texture", "VertexArray"] as const;

// prettier-ignore
const needObjects = [
  "AttachShader", "CompileShader", "GetProgramInfoLog", "GetProgramiv", "GetShaderInfoLog", "GetShaderiv",
  "GetUniformLocation", "LinkProgram", "SamplerParameteri", "ShaderSource",
];

type Import = (...numbers: number[]) => unknown;

export function webglImports(engine: Engine): Record<string, Import> {
  const gl = (): GL => engine.names.gl;
  const named = (name: number): object => engine.names.get(name)!;

  /** Stores what a query gave. A lost context gives null. */
  const answer = (into: Int32Array | Float32Array, at: Pointer, value: unknown): void => {
    if (ArrayBuffer.isView(value) || Array.isArray(value)) {
      into.set(value as Int32Array, at / 4);
    } else {
      into[at / 4] = typeof value === "object" ? engine.names.borrow(value) : Number(value);
    }
  };

  const answerLog = (at: Pointer, size: number, log: string | null): void => {
    const { written } = new TextEncoder().encodeInto(log ?? "", engine.bytes.subarray(at, at + size - 1));
    engine.bytes[at + written] = 0;
  };

  /** WebGL wants an array of the texels' own type. */
  const texels = (type: number, at: Pointer): ArrayBufferView | null => {
    const { buffer } = engine.bytes;
    switch (at && type) {
      case 0:
        return null;
      case gl().FLOAT:
        return new Float32Array(buffer, at);
      case gl().INT:
        return new Int32Array(buffer, at);
      case gl().HALF_FLOAT:
      case gl().UNSIGNED_SHORT:
        return new Uint16Array(buffer, at);
      default:
        return new Uint8Array(buffer, at);
    }
  };

  const imports: Record<string, Import> = {
    AttachShader: (program, shader) => gl().attachShader(named(program), named(shader)),
    BindBuffer: (target, name) => gl().bindBuffer(target, named(name)),
    BindFramebuffer: (target, name) => gl().bindFramebuffer(target, named(name)),
    BindRenderbuffer: (target, name) => gl().bindRenderbuffer(target, named(name)),
    BindSampler: (unit, name) => gl().bindSampler(unit, named(name)),
    BindTexture: (target, name) => gl().bindTexture(target, named(name)),
    BindVertexArray: (name) => gl().bindVertexArray(named(name)),
    BufferData: (target, size, at, usage) => gl().bufferData(target, engine.bytes.subarray(at, at + size), usage),
    ClearBufferfv: (buffer, index, at) => gl().clearBufferfv(buffer, index, engine.floats.subarray(at / 4, at / 4 + 4)),
    CompileShader: (shader) => gl().compileShader(named(shader)),
    CreateProgram: () => engine.names.add(gl().createProgram()),
    CreateShader: (stage) => engine.names.add(gl().createShader(stage)),
    DeleteProgram: (name) => gl().deleteProgram(engine.names.take(name)),
    DeleteShader: (name) => gl().deleteShader(engine.names.take(name)),
    FramebufferRenderbuffer: (target, point, kind, name) =>
      gl().framebufferRenderbuffer(target, point, kind, named(name)),
    FramebufferTexture2D: (target, point, kind, name, level) =>
      gl().framebufferTexture2D(target, point, kind, named(name), level),
    GetFloatv: (name, at) => answer(engine.floats, at, gl().getParameter(name)),
    // A canvas's depth is stored with 8 bits of stencil even where it reports none, and a copy must match that.
    GetFramebufferAttachmentParameteriv: (target, point, name, at) =>
      answer(engine.ints, at, point === gl().STENCIL ? 8 : gl().getFramebufferAttachmentParameter(target, point, name)),
    GetIntegerv: (name, at) => answer(engine.ints, at, engine.names.query(name)),
    GetProgramInfoLog: (program, size, _length, at) => answerLog(at, size, gl().getProgramInfoLog(named(program))),
    GetProgramiv: (program, name, at) => answer(engine.ints, at, gl().getProgramParameter(named(program), name)),
    GetShaderInfoLog: (shader, size, _length, at) => answerLog(at, size, gl().getShaderInfoLog(named(shader))),
    GetShaderiv: (shader, name, at) => answer(engine.ints, at, gl().getShaderParameter(named(shader), name)),
    GetString: () => 0, // native/drawing.c answers this itself
    GetUniformLocation: (program, name) => engine.names.uniform(program, engine.text(name)),
    IsProgram: (name) => name !== 0 && !gl().getProgramParameter(named(name), gl().DELETE_STATUS),
    LinkProgram: (program) => gl().linkProgram(named(program)),
    SamplerParameteri: (sampler, name, value) => gl().samplerParameteri(named(sampler), name, value),
    ShaderSource: (shader, count, texts) => {
      const parts = Array.from(engine.ints.subarray(texts / 4, texts / 4 + count), (at) => engine.text(at));
      gl().shaderSource(named(shader), parts.join(""));
    },
    TexImage2D: (target, level, storage, width, height, border, format, type, at) =>
      gl().texImage2D(target, level, storage, width, height, border, format, type, texels(type, at)),
    TexSubImage2D: (target, level, x, y, width, height, format, type, at) =>
      gl().texSubImage2D(target, level, x, y, width, height, format, type, texels(type, at)),
    Uniform1i: (location, x) => gl().uniform1i(named(location), x),
    Uniform2i: (location, x, y) => gl().uniform2i(named(location), x, y),
    Uniform4fv: (location, count, at) =>
      count && gl().uniform4fv(named(location), engine.floats.subarray(at / 4, at / 4 + 4 * count)),
    UseProgram: (name) => gl().useProgram(named(name)),
  };
  for (const name of plain) {
    imports[name.charAt(0).toUpperCase() + name.slice(1)] = (...numbers) =>
      (gl() as unknown as Record<typeof name, Import>)[name](...numbers);
  }
  for (const kind of kinds) {
    imports[`Gen${kind}s`] = (count, at) => {
      for (let i = 0; i < count; i++) {
        engine.ints[at / 4 + i] = engine.names.add(gl()[`create${kind}`]());
      }
    };
    imports[`Delete${kind}s`] = (count, at) =>
      engine.ints.subarray(at / 4, at / 4 + count).forEach((name) => gl()[`delete${kind}`](engine.names.take(name)));
  }
  // Browsers throw for a null object, which is what a context that is lost in the middle of a call may create. No
  // exception may pass through the C.
  for (const name of needObjects) {
    const call = imports[name]!;
    imports[name] = (...numbers) => (gl().isContextLost() ? 0 : call(...numbers));
  }
  return imports;
}
