// Keeps unsaved work in the browser's storage at once, and on the workspace's shelf a moment later. Each page has drafts
// of its own, and adopts those of pages that are gone.
import type { Version } from "../files/workspace";
import { getState } from "./state";

export interface Draft {
  text: string;
  /** Of the file that it was made from. */
  version: Version;
  time: number;
  page: string;
}

const SHELF_MILLISECONDS = 300;
const PAGE_KEY = "flarewick page";
const page = Math.random().toString(36).slice(2);

// A page that reloads may start before the lock of its last life is let go.
const reloadedPage = sessionStorage.getItem(PAGE_KEY);
sessionStorage.setItem(PAGE_KEY, page);

// The browser holds a lock for exactly as long as its page lives. Only secure origins have them.
const locks = navigator.locks as LockManager | undefined;
void locks?.request(page, () => new Promise(() => {}));

/** The paths whose drafts on the shelf are this page's. */
const shelved = new Set<string>();
/** What has yet to go there, by path. Undefined removes a draft. */
const unsent = new Map<string, string | undefined>();
let sending = Promise.resolve();
let timer: ReturnType<typeof setTimeout> | undefined;

/** After those that are on their way. A failure leaves the browser's copy, and the next save will tell of it. */
function sendDrafts(): void {
  clearTimeout(timer);
  timer = undefined;
  sending = sending.then(async () => {
    for (const [path, json] of unsent) {
      unsent.delete(path);
      await getState().workspace.drafts?.write(path, json).catch(Boolean);
    }
  });
}

addEventListener("visibilitychange", sendDrafts);

function prefixOf(path: string): string {
  return `flarewick draft ${JSON.stringify([getState().workspace.id, path])} `;
}

/** Throws where the browser's storage is full. */
export function keepDraft(path: string, text: string, version: Version): void {
  const json = JSON.stringify({ text, version, time: Date.now(), page } satisfies Draft);
  shelved.add(path);
  unsent.set(path, json);
  timer ??= setTimeout(sendDrafts, SHELF_MILLISECONDS);
  localStorage.setItem(prefixOf(path) + page, json);
}

export function dropDraft(path: string): void {
  localStorage.removeItem(prefixOf(path) + page);
  if (shelved.delete(path)) {
    unsent.set(path, undefined);
    sendDrafts();
  }
}

/** Anything may have put a file there. */
async function readShelf(path: string): Promise<Draft | undefined> {
  const draft = (await getState().workspace.drafts?.read(path).catch(Boolean)) as Partial<Draft> | null | undefined;
  return typeof draft?.text === "string" && typeof draft.time === "number" ? (draft as Draft) : undefined;
}

/** The newest draft that no other open page owns. It becomes this page's. */
export async function adoptDraft(path: string): Promise<Draft | undefined> {
  const prefix = prefixOf(path);
  const onShelf = await readShelf(path);
  const { held = [] } = (await locks?.query()) ?? {};
  const others = held.map(({ name }) => name).filter((name) => name !== page && name !== reloadedPage);
  const drafts = Object.entries<string>(localStorage)
    .filter(([key]) => key.startsWith(prefix))
    .map(([key, json]): Draft => ({ ...(JSON.parse(json) as Draft), page: key.slice(prefix.length) }));
  if (onShelf && !others.includes(onShelf.page)) {
    shelved.add(path);
    // The browser knows better what this page has done since.
    drafts.push(...([page, reloadedPage].includes(onShelf.page) ? [] : [onShelf]));
  }
  const [newest] = drafts.filter((draft) => !others.includes(draft.page)).sort((a, b) => b.time - a.time);
  if (newest) {
    localStorage.removeItem(prefix + newest.page);
    try {
      keepDraft(path, newest.text, newest.version);
    } catch {
      // It is too large for the browser, and so came from the shelf, where it stays.
    }
  }
  return newest;
}
