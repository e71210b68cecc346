// What src/editing answers. Positions are CodeMirror's: UTF-16 units, with any line end as one.
// A false flag and a missing text are left out, and an infinite or unknown number is null.

/**
 * Names a statement or an expression, and stays the same while numbers change: "" is the file, then
 * "duration", "emitter:smoke", "emitter:smoke/size", "emitter:smoke/let:k/value/0". Where a request
 * wants an expression, a statement stands for its value.
 */
export type Id = string;
export type ValueType = "float" | "vec2" | "vec3" | "vec4" | "bool" | "texture" | "mesh";

export interface Range {
  from: number;
  to: number;
}

export interface Input {
  name: string;
  /** Without one, it takes floats and vectors alike. */
  type?: ValueType;
  default?: string;
  optional?: true;
  /** Of a backdrop's field, which takes whole numbers. */
  range?: [number, number];
}

/** What a name stands for. */
export interface Meaning {
  /**
   * A declaration's keyword (let, param, image, material, emitter, import...), or one of function,
   * builtin, argument, label, property, word, shape, step, steps, swizzle, easing, operator,
   * keyword and type.
   */
  kind: string;
  name: string;
  type?: string;
  /** Plain text, with `code` in backticks. It may be a user's comment: never show it as HTML. */
  doc?: string;
  /** Where it is declared: in another file, or in this one. */
  file?: string;
  id?: Id;
  /** Only what can be called has them. */
  inputs?: Input[];
}

export interface Property {
  name: string;
  /** Keywords, and "file". A name may have one row for each kind of owner. */
  owners: string[];
  /** Value types, or one of word, shape, material, emitter, backdrop, cycle and steps. */
  takes: string[];
  default?: string;
  when: string;
  /** It may read `time`, params and `random()`. */
  animates?: true;
  doc: string;
  /** Its words, shapes or steps. */
  choices?: Meaning[];
}

export interface Schema {
  kinds: { kind: string; doc: string; starter: string }[];
  properties: Property[];
  values: (Meaning & { owners?: string[] })[];
  functions: Meaning[];
  /** Each one's `doc` is its title. Negation is "-x". */
  operators: Meaning[];
  library: { file: string; doc: string; entries: Meaning[] }[];
  /** Names of entries in the library; the easings also have "smooth". */
  easings: string[];
  meshes: string[];
}

export interface Problem extends Range {
  message: string;
  /** What to put in the range's place. */
  suggestion?: string;
  /** It lies in this other file, and the range is the path that names that, or empty. */
  file?: string;
}

export interface Argument {
  name?: string;
  value: Expression;
  /** A curve's or a gradient's keys are its arguments from 1 on. */
  at?: number | null;
  key?: Expression;
  easing?: string;
}

export interface Expression extends Range {
  id: Id;
  form:
    | ("number" | "color" | "vector" | "bool")
    | ("random" | "curve" | "gradient" | "word" | "asset" | "material" | "path")
    | ("name" | "member" | "call" | "operator" | "error");
  /** The name, callee, member, operator or path. */
  name?: string;
  type?: ValueType;
  /** Its value, where that never changes. Colours are in the file's colour space. */
  constant?: (number | null)[];
  /** Of the first four forms, as the "numbers" edit takes them. A colour's are sRGB bytes. */
  numbers?: number[];
  degrees?: true;
  refers?: Meaning;
  arguments?: Argument[];
  operands?: Expression[];
}

/** A statement that another block or file wrote. */
export interface Borrowed {
  name: string;
  text: string;
  source: string;
  id?: Id;
  file?: string;
  comment?: string;
  type?: ValueType;
  low?: (number | null)[];
  high?: (number | null)[];
}

/** In seconds of the file's time. */
export interface Timing {
  start: number;
  duration: number | null;
  end: number | null;
  /** An emitter's longest life. */
  life?: number | null;
  onlyBursts?: true;
  /** A sub-emitter's times count from the birth of this emitter's particles. */
  parent?: string;
  /** How long after a play's start anything of it is left. */
  extent?: number | null;
}

export interface Statement extends Range {
  id: Id;
  /** Its keyword, "property", or "setting" where it sets a played or base file's param. */
  kind: string;
  name?: string;
  comment?: string;
  broken?: true;
  base?: Expression;
  /** A marker's time is its value's `constant`. */
  value?: Expression;
  low?: Expression;
  high?: Expression;
  /** Of the file that it names, as the loader is asked for it. */
  path?: string;
  body?: Statement[];
  timing?: Timing;
  /** The runtime's numbers for its block, or for all that a play brings. */
  blocks?: number[];
  /** The runtime's number for a param. */
  param?: number;
  inherited?: Borrowed[];
  /** Those that it may set. */
  params?: Borrowed[];
  /** A texture's, in pixels. */
  size?: [number, number];
}

export interface Outline {
  duration: number | null;
  loops?: true;
  colorSpace: "linear" | "srgb";
  statements: Statement[];
  comments: Range[];
  /** All that this file and its imports declare, spelled as this file would use them. */
  names: Meaning[];
}

export interface Socket {
  name: string;
  /** Only a hint: "connect" says for certain whether a wire fits. */
  takes: ValueType[];
  type?: ValueType;
  default?: string;
  /** It has a wire, or a literal, or neither and so its default. */
  source?: Id;
  value?: Expression;
}

export interface GraphNode {
  /** For requests to this version of the text. */
  id: Id;
  /** For layout and selection: it survives edits, if each version is opened from the one before. */
  key: number;
  kind: "output" | "input" | "value" | "call" | "curve" | "operator" | "swizzle";
  label: string;
  /** Of its let. */
  name?: string;
  comment?: string;
  type?: ValueType;
  /** Only a curve's has its arguments. */
  expression?: Expression;
  sockets: Socket[];
}

export interface Graph {
  /** The output is first. */
  nodes: [output: GraphNode, ...GraphNode[]];
  /** The material's or function's own, with their defaults. */
  arguments: (Meaning & { value?: Expression })[];
}

export interface Thumbnail {
  shape: "quad" | "sphere" | "mesh" | "none";
  /** It changes with time or progress. */
  animated?: true;
}

export interface Place {
  id: Id;
  /** Of the first copy, or the centre of an emitter, with params at their defaults and no randomness. */
  position: [x: number, y: number, z: number];
  /** Its space turns with the camera. */
  facing?: true;
}

export interface Edit {
  /** In order, and all counted in the old text, as CodeMirror's `changes` takes them. */
  changes: (Range & { insert: string })[];
  /** All of the new text. */
  text: string;
  /** The id, in the new text, of what was set, added, renamed or moved. */
  made?: Id;
}

export interface Refusal {
  refused: string;
}

/** Each request that reads: its arguments, and its answer. */
export interface Questions {
  schema(): Schema;
  errors(): { errors: Problem[] };
  /**
   * Those that overlap a range. A kind is a Meaning's, or name, number, color, string, operator, punctuation, comment or
   * invalid.
   */
  tokens(from: number, to: number): { tokens: (Range & { kind: string })[] };
  hover(position: number): { hover?: Range & Meaning };
  /** The options are not filtered by the word in the range. `call` is the one around it. */
  completions(position: number): Range & { options: Meaning[]; call?: Meaning };
  /** What holds a position, outermost first. */
  at(position: number): { ids: Id[] };
  outline(): Outline;
  expression(id: Id): { expression: Expression };
  /** The tidy text of a number, a vector, or a colour's bytes. */
  literal(form: "plain" | "degrees" | "color" | "bool", ...numbers: number[]): { text: string };
  /** Of a material, layer, object, emitter, painted texture or function. */
  graph(block: Id): Graph;
  /** Of nodes, lets, blocks and assets. Their pixels are straight sRGB RGBA, top row first. */
  thumbnails(side: number, time: number, progress: number, ...ids: Id[]): { thumbnails: Thumbnail[] };
  /** Of the objects, plays and parentless emitters, at a time of the file. */
  places(time: number): { places: Place[] };
  /** A curve as its x goes through a range. Anything else as `time` does, and `progress` 0 to 1. */
  plot(id: Id, from: number, to: number, count: number): { samples: (number | null)[][] };
}

/** Each edit's arguments. Values are text in the language, and "" leaves an argument out. */
export interface Edits {
  format: [];
  /** For the viewport: play the answer's text, and never apply its changes. */
  hide: [mode: "solo" | "mute", ...blocks: Id[]];

  set: [block: Id, property: string, value: string];
  unset: [block: Id, property: string];
  /** A taken name is numbered. A backdrop's value is its picture. Only a let goes in a block. */
  add: [kind: string, name?: string, value?: string, block?: Id];
  remove: [statement: Id];
  duplicate: [statement: Id];
  /** To before another, or with "" to the end. */
  move: [statement: Id, before: Id];
  rename: [statement: Id, name: string];
  range: [param: Id, low?: string, high?: string];
  /** `bang + 0.05` stays a sum. */
  retime: [block: Id, start: number | "", duration?: number];
  /** Moves one of the `places`, along with any path that it follows. */
  nudge: [block: Id, x: number, y: number, z: number];

  replace: [expression: Id, value: string];
  /** In the form that is there: degrees stay degrees, and a colour takes bytes. */
  numbers: [expression: Id, ...numbers: number[]];
  shift: [expression: Id, by: number];
  setArgument: [call: Id, name: string, value: string];
  unsetArgument: [call: Id, name: string];
  /** By place, for the steps of a `sequence`. */
  insertArgument: [call: Id, index: number, value: string];
  removeArgument: [call: Id, index: number];

  /** A key's number is its argument's, from 1. `made` ends in its new one. */
  addKey: [curve: Id, at: number, value: string, easing?: string];
  moveKey: [curve: Id, key: number, at: number | "", value?: string];
  removeKey: [curve: Id, key: number];
  easing: [curve: Id, key: number, easing: string];

  /** "noise()" for a function, an operator's name, ".xy", or any expression: "uv", "#ff8a2a". */
  addNode: [block: Id, what: string];
  /** What fed the socket stays as a loose node, unless it is discarded. */
  connect: [node: Id, socket: string, source: Id, old?: "discard"];
  disconnect: [node: Id, socket: string];
  setSocket: [node: Id, socket: string, value: string];
  deleteNode: [node: Id];
  nameNode: [node: Id, name: string];

  /** Of a material's or a function's own arguments. Their uses and their callers in this file follow. */
  addInput: [block: Id, name: string, type: ValueType];
  renameInput: [block: Id, name: string, newName: string];
  removeInput: [block: Id, name: string];
}
