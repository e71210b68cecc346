// The workspace that `flarewick edit` serves. src/cli/edit/edit.c lists its addresses.
import { decodeStrictly, unpackMesh, unpackPicture } from "./raw.js";
import {
  type DraftShelf,
  type Entry,
  type Example,
  type Job,
  type JobControls,
  type JobResult,
  type Mesh,
  type Picture,
  type SaveResult,
  type Texels,
  type TextFile,
  type Version,
  type Watcher,
  type Workspace,
  WorkspaceError,
} from "./workspace.js";

const WATCH_MILLISECONDS = 200;
const JOB_MILLISECONDS = 100;
const MAX_WATCHED = 4096;
const MAX_UPLOAD_BYTES = 256 << 20;
const NO_VERSION = "none";
const NOT_FOUND = 404;
const CONFLICT = 409;

type Query = Record<string, string | number>;

interface Answer {
  status: number;
  version: Version;
  body: ArrayBuffer;
}

interface JobStatus {
  id: number;
  state: JobResult["state"] | "running";
  blocked: boolean;
  done: number;
  total: number;
  messages: string;
  files: string[];
}

function toVersion(word: string | null | undefined): Version {
  return word && word !== NO_VERSION ? word : null;
}

function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

async function send(url: URL, method = "GET", body: BodyInit | null = null): Promise<Answer> {
  try {
    // Under the page's own policy, no-referrer, a browser may hide the Origin that the server checks.
    const response = await fetch(url, { method, body, referrerPolicy: "same-origin" });
    const version = toVersion(response.headers.get("File-Version"));
    return { status: response.status, version, body: await response.arrayBuffer() };
  } catch {
    throw new WorkspaceError("offline", "'flarewick edit' does not answer");
  }
}

function bodyOf({ status, body }: Answer): ArrayBuffer {
  if (status === 200) {
    return body;
  }
  const code = status === NOT_FOUND ? "missing" : status === CONFLICT ? "exists" : "refused";
  throw new WorkspaceError(code, new TextDecoder().decode(body));
}

function jsonOf<T>(answer: Answer): T {
  return JSON.parse(decodeStrictly(bodyOf(answer))) as T;
}

function toFlags(options: Job["options"] = {}): string[] {
  return Object.entries(options).flatMap(([name, value]) => {
    if (value === undefined || typeof value === "boolean") {
      return value ? [`--${name}`] : [];
    }
    return [value].flat().map((each) => `--${name}=${each}`);
  });
}

class ServerWorkspace implements Workspace {
  readonly isPlayground = false;
  readonly id: string;
  effect: string;
  readonly #base: URL;

  /** The files in use, with the last version that the page has had or been told of. The latest used is last. */
  readonly #seen = new Map<string, { version: Version }>();
  readonly #saving = new Set<{ path: string }>();
  readonly #watchers = new Set<Watcher>();
  #watching = false;

  constructor(base: URL, id: string, effect: string) {
    this.#base = base;
    this.id = id;
    this.effect = effect;
  }

  readonly drafts: DraftShelf = {
    read: async (path) => jsonOf(await send(this.#url("draft", { path }))),
    write: async (path, json) => void bodyOf(await send(this.#url("draft", { path }), json ? "PUT" : "DELETE", json)),
  };

  async readText(path: string): Promise<TextFile> {
    const answer = await this.#read("text", path);
    return { text: answer.status === NOT_FOUND ? "" : decodeStrictly(bodyOf(answer)), version: answer.version };
  }

  async readPicture(path: string): Promise<Picture> {
    const answer = await this.#read("picture", path);
    return unpackPicture(bodyOf(answer), answer.version);
  }

  async readMesh(path: string): Promise<Mesh> {
    const answer = await this.#read("mesh", path);
    return unpackMesh(bodyOf(answer), answer.version);
  }

  async save(path: string, content: string | Blob | Texels, expected: Version): Promise<SaveResult> {
    const saving = { path };
    this.#saving.add(saving);
    try {
      const answer = await this.#put({ path, version: expected ?? NO_VERSION }, content);
      const { version } = answer;
      if (answer.status === CONFLICT) {
        return {
          saved: false,
          version,
          text: typeof content === "string" && version ? decodeStrictly(answer.body) : "",
        };
      }
      bodyOf(answer);
      this.#see(path, version);
      return { saved: true, version };
    } finally {
      this.#saving.delete(saving);
    }
  }

  watch(watcher: Watcher): () => void {
    this.#watchers.add(watcher);
    if (!this.#watching) {
      void this.#keepWatch();
    }
    return () => this.#watchers.delete(watcher);
  }

  async list(): Promise<{ files: Entry[]; complete: boolean }> {
    const listing = jsonOf<{ files: Entry[]; complete: boolean }>(await send(this.#url("files")));
    listing.files.sort((a, b) => a.path.localeCompare(b.path));
    return listing;
  }

  async examples(): Promise<Example[]> {
    return jsonOf(await send(this.#url("examples")));
  }

  async copyExample(name: string, path: string): Promise<void> {
    bodyOf(await send(this.#url("examples", { name, path }), "POST"));
  }

  async run({ options, replace = false, ...job }: Job, { signal, onProgress }: JobControls = {}): Promise<JobResult> {
    const order = JSON.stringify({ ...job, replace, options: toFlags(options) });
    let status = jsonOf<JobStatus>(await send(this.#url("job"), "POST", order));
    const url = this.#url("job", { id: status.id });
    let cancelled = false;
    while (status.state === "running") {
      await pause(JOB_MILLISECONDS);
      if (signal?.aborted && !cancelled) {
        cancelled = true;
        bodyOf(await send(url, "DELETE"));
      }
      status = jsonOf(await send(url));
      if (status.total > 0) {
        onProgress?.(status.done, status.total);
      }
    }
    // The job's number keeps a browser from showing an earlier picture of the same name.
    const files = status.files.map((path) => ({ path, url: this.#url("result", { path, job: status.id }).href }));
    return { state: status.state, blocked: status.blocked, messages: status.messages, files };
  }

  #url(route: string, query: Query = {}): URL {
    const url = new URL(`api/${route}`, this.#base);
    for (const [name, value] of Object.entries({ ...query, effect: this.effect })) {
      url.searchParams.set(name, String(value));
    }
    return url;
  }

  async #read(route: string, path: string): Promise<Answer> {
    const answer = await send(this.#url(route, { path })).catch((error: unknown) => {
      // So that the watcher tells when the file can be had.
      this.#see(path, null);
      throw error;
    });
    this.#see(path, answer.version);
    return answer;
  }

  #put(query: Query, content: string | Blob | Texels): Promise<Answer> {
    if (content instanceof Blob && content.size > MAX_UPLOAD_BYTES) {
      // The server would hang up at once, which a browser reports as a lost connection.
      throw new WorkspaceError("refused", "it is larger than the limit of 256 MiB");
    }
    if (typeof content === "string" || content instanceof Blob) {
      return send(this.#url("file", query), "PUT", content);
    }
    const { width, height, pixels } = content;
    return send(this.#url("texels", { ...query, width, height, bits: pixels.BYTES_PER_ELEMENT * 8 }), "PUT", pixels);
  }

  #see(path: string, version: Version): void {
    this.#seen.delete(path);
    this.#seen.set(path, { version });
  }

  async #findChanges(): Promise<string[]> {
    const asked = [...this.#seen].slice(-MAX_WATCHED);
    const paths = JSON.stringify(asked.map(([path]) => path));
    const versions = jsonOf<string[]>(await send(this.#url("versions"), "POST", paths)).map(toVersion);
    const changed: string[] = [];
    asked.forEach(([path, seen], i) => {
      // A read or a save that overlaps the question may know better, so that file waits for the next.
      const overlapped = this.#seen.get(path) !== seen || [...this.#saving].some((saving) => saving.path === path);
      if (!overlapped && seen.version !== versions[i]) {
        seen.version = versions[i] ?? null;
        changed.push(path);
      }
    });
    return changed;
  }

  async #keepWatch(): Promise<void> {
    this.#watching = true;
    for (let wasReachable = true; this.#watchers.size > 0; await pause(WATCH_MILLISECONDS)) {
      const changed = await this.#findChanges().catch(() => undefined);
      const reachable = changed !== undefined;
      // Each in a task of its own, so that one that throws does not end the watch.
      for (const { onChange, onReachable } of this.#watchers) {
        if (reachable !== wasReachable) {
          queueMicrotask(() => onReachable?.(reachable));
        }
        if (changed?.length) {
          queueMicrotask(() => onChange(changed));
        }
      }
      wasReachable = reachable;
    }
    this.#watching = false;
  }
}

/** `address` is the page's own, which holds the token. Gives undefined where no `flarewick edit` serves it. */
export async function connectToServer(address: string | URL = location.href): Promise<Workspace | undefined> {
  const base = new URL(".", address);
  if (!["127.0.0.1", "localhost"].includes(base.hostname) || !/^\/[0-9a-f]{32}\/$/.test(base.pathname)) {
    return undefined;
  }
  const { folder, effect } = jsonOf<{ folder: string; effect: string }>(await send(new URL("api/workspace", base)));
  return new ServerWorkspace(base, folder, effect);
}
