// What the editor needs of the place where files live: a folder on disk, or the playground's store.

/**
 * Stands for a file's content at one moment. Compare versions, and read nothing into them.
 * `null` is the version of a file that does not exist.
 */
export type Version = string | null;

export interface TextFile {
  /** As stored, with any byte order mark and its own line ends. "" for a file that does not exist. */
  text: string;
  version: Version;
}

/** RGBA as stored, with straight alpha, top row first. The array's type gives the bits a channel. */
export interface Texels {
  width: number;
  height: number;
  pixels: Uint8Array<ArrayBuffer> | Uint16Array<ArrayBuffer>;
}

/** For `flwk_asset_pixels`. A palette file is a picture one pixel high. */
export interface Picture extends Texels {
  /** For `flwk_asset_indices`, where the file has a palette: its RGBA colours, and an index a pixel. */
  indexed?: { palette: Uint8Array; indices: Uint8Array };
  version: Version;
}

/** The floats in one `flwk_vertex`. */
export const VERTEX_FLOATS = 16;

/** For `flwk_asset_mesh`. */
export interface Mesh {
  vertices: Float32Array;
  /** Three for each triangle. */
  indices: Uint32Array;
  version: Version;
}

export interface Entry {
  path: string;
  kind: "effect" | "picture" | "palette" | "mesh";
}

/** After a clash nothing was written. To overwrite after all, save again with the `version` that it gives. */
export type SaveResult =
  | { saved: true; version: Version }
  | {
      saved: false;
      version: Version;
      /** What an effect holds now. "" for an asset, or a file that was deleted. */
      text: string;
    };

export interface Example {
  name: string;
  /** Its first comment. */
  about: string;
}

export interface Job {
  /** "zip" is the playground's: the effect with all that it uses. */
  verb: "render" | "pack" | "export" | "zip";
  /** Stands in for the open effect's file, saved or not. */
  text: string;
  /** Its extension chooses a bake's format. */
  output: string;
  /** The verb's flags, without dashes: `{ size: "256x256", sheet: true, set: ["heat=2"] }`. */
  options?: Readonly<Record<string, string | number | boolean | readonly string[] | undefined>>;
  /** Whether it may replace files. It never replaces one that the effect reads. */
  replace?: boolean;
}

export interface JobControls {
  /** Aborting cancels the job, which then writes nothing. */
  signal?: AbortSignal;
  /** In frames. A job with no frames to count never calls it. */
  onProgress?: (done: number, total: number) => void;
}

export interface JobResult {
  state: "done" | "failed" | "cancelled";
  /** It failed only because a file that goes with the output exists, which `replace` would overwrite. */
  blocked?: boolean;
  /** What the verb said, as plain text for a fixed-width font. */
  messages: string;
  /** What it wrote. Each `url` suits `<a download>` and `<img>`, until the next job starts. */
  files: { path: string; url: string }[];
}

/** Its message is a reason to show, as text, after the file's name: "no such file". */
export class WorkspaceError extends Error {
  override name = "WorkspaceError";

  /** "exists" is a job's output that `replace` would overwrite; "offline" may pass by itself. */
  readonly code: "missing" | "exists" | "refused" | "offline";

  constructor(code: WorkspaceError["code"], message: string) {
    super(message);
    this.code = code;
  }
}

/** Holds one draft for each path, outside the browser. */
export interface DraftShelf {
  /** What was put there, parsed; null where there is nothing. */
  read(path: string): Promise<unknown>;
  /** With no JSON, removes it. */
  write(path: string, json?: string): Promise<void>;
}

export interface Watcher {
  /**
   * Files that were read or saved here, even in vain, and have since been changed, created or deleted by something
   * else. Each change is told once, and within about a quarter of a second.
   */
  onChange: (paths: string[]) => void;
  /** The workspace went out of reach, or came back. */
  onReachable?: (reachable: boolean) => void;
}

/**
 * Paths use `/` and start from the workspace's folder, as the engine's loader gives them for an effect whose path is
 * `effect`. A file outside the folder can be read once the saved effect names it; until then reading it fails, and the
 * watcher hears when that ends. Failures reject with a WorkspaceError.
 */
export interface Workspace {
  /** Tells this folder from others, for keys in the browser's storage. */
  readonly id: string;

  /** It lives in the browser's storage, with no program behind it, so it runs only some jobs. */
  readonly isPlayground: boolean;

  /** Where the browser's storage is not enough, since the page's address may change. */
  readonly drafts?: DraftShelf;

  /** The open effect. Set it on opening another from the folder. */
  effect: string;

  /** A file that does not exist reads as empty, with the version `null`. */
  readText(path: string): Promise<TextFile>;
  readPicture(path: string): Promise<Picture>;
  readMesh(path: string): Promise<Mesh>;

  /**
   * Writes a file whole or not at all, and only if its version is still `expected`: so `null` creates, and never
   * overwrites. Text is an effect, a Blob is an upload, and texels become an exact PNG.
   */
  save(path: string, content: string | Blob | Texels, expected: Version): Promise<SaveResult>;

  /** Gives a function that stops watching. */
  watch(watcher: Watcher): () => void;

  /** The folder's effects and assets, sorted by path. In a vast folder the deepest are left out. */
  list(): Promise<{ files: Entry[]; complete: boolean }>;

  examples(): Promise<Example[]>;

  /** Copies an example to `path`, with what it uses beside it. If any of those names is taken, copies nothing. */
  copyExample(name: string, path: string): Promise<void>;

  /** One at a time. Rejects only where the job could not start, or the workspace went out of reach. */
  run(job: Job, controls?: JobControls): Promise<JobResult>;
}
