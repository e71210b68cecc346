// The maps that are open for painting. They outlast the pane, and unsaved ones come back after a reload.
import { create } from "zustand";

import { messageOf } from "../../../../src/errors";
import type { Outline, Statement } from "../../engine/types";
import { getState, notify, previewPicture, subscribe } from "../../store";
import { adoptDraft } from "../../store/drafts";
import { type Base, Painting, readBase, type Size, type Unsaved } from "./painting";
import type { Stroke } from "./sheet";

export const USUAL_SIZE: Size = { width: 512, height: 512 };

/** By path. A text says why one cannot be opened. The map is replaced each time that any of them changes. */
export const usePaintings = create<{ all: ReadonlyMap<string, Painting | string> }>(() => ({ all: new Map() }));

const openings = new Map<string, Promise<void>>();
const searched = new Set<string>();
let isWatching = false;

/** The file's maps that are PNG files. */
export function mapsOf({ statements }: Outline): (Statement & { path: string })[] {
  return statements.filter((each): each is Statement & { path: string } => {
    return each.kind === "map" && /\.png$/i.test(each.path ?? "");
  });
}

function put(path: string, painting: Painting | string | undefined): void {
  const others = [...usePaintings.getState().all].filter(([other]) => other !== path);
  usePaintings.setState({ all: new Map(painting ? [...others, [path, painting]] : others) });
}

function followChange(path: string): void {
  const painting = usePaintings.getState().all.get(path);
  if (typeof painting === "string") {
    void openPainting(path);
  } else {
    painting?.followFile();
  }
}

function start(path: string, base: Base, strokes: Stroke[]): void {
  if (!isWatching) {
    isWatching = true;
    getState().workspace.watch({ onChange: (paths) => paths.forEach(followChange) });
  }
  put(path, new Painting(path, base, strokes, () => usePaintings.setState(({ all }) => ({ all: new Map(all) }))));
}

async function open(path: string, size: Size | undefined): Promise<void> {
  const draft = await adoptDraft(path);
  const unsaved = draft && (JSON.parse(draft.text) as Unsaved);
  const wanted = unsaved ?? size;
  if (wanted) {
    const base = await readBase(path, wanted);
    start(path, base, unsaved?.strokes ?? []);
    if (unsaved?.strokes.length) {
      const where = draft!.version === base.version ? "to" : "over a newer version of";
      notify(`Restored your unsaved strokes ${where} ${path}.`);
    }
  }
}

/** `size` is for a file that does not exist. With none, it is opened only if it has unsaved strokes. */
export function openPainting(path: string, size: Size | null = USUAL_SIZE): Promise<void> {
  const opening = (openings.get(path) ?? Promise.resolve())
    .then(() => (usePaintings.getState().all.get(path) instanceof Painting ? undefined : open(path, size ?? undefined)))
    .catch((error: unknown) => put(path, `Cannot open ${path}: ${messageOf(error)}`));
  openings.set(path, opening);
  return opening;
}

subscribe((state, old) => {
  if (state.outline === old.outline) {
    return;
  }
  const paths = mapsOf(state.outline).map(({ path }) => path);
  for (const path of paths.filter((each) => !searched.has(each))) {
    searched.add(path);
    void openPainting(path, null);
  }
  // Not in the midst of the store's own change.
  queueMicrotask(() => {
    for (const [path, painting] of usePaintings.getState().all) {
      if (typeof painting === "string") {
        continue;
      }
      if (!getState().usedPaths.includes(path) && painting.abandon()) {
        put(path, undefined);
        searched.delete(path);
        previewPicture(path);
      } else if (state.path !== old.path) {
        painting.show(); // another effect starts with no previews
      }
    }
  });
});
