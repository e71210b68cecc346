// Brings files into the effect's folder and into its text, and takes what is dropped on a pane.
import { type DragEvent, useState } from "react";

import { messageOf } from "../../../../src/errors";
import type { Id, Statement } from "../../engine/types";
import type { Entry } from "../../files/workspace";
import { asOneStep, edit, getState, notify, refreshAsset } from "../../store";

/** A declaration that can be used by its name. */
export interface Asset {
  id: Id;
  kind: string;
  name: string;
}

/** The type of a drag from the outline. Its data is a statement's id. */
export const STATEMENT_DRAG = "application/x-flarewick-statement";

const MOST_NAMESAKES = 100;

/** A workspace's path, as the effect's text must spell it. */
export function quotedPath(path: string): string {
  const from = getState().path.split("/").slice(0, -1);
  const to = path.split("/");
  while (from.length && from[0] === to[0]) {
    from.shift();
    to.shift();
  }
  return `"${[...from.map(() => ".."), ...to].join("/")}"`;
}

function toAsset({ id, kind, name = "" }: Statement): Asset {
  return { id, kind, name };
}

/** Adds a declaration, and finds it in the new text. */
export function declare(kind: string, name = "", value = ""): Asset | undefined {
  const mayBeNamed = !("refused" in getState().analysis.edit("add", kind, name, value));
  const made = edit("add", kind, mayBeNamed ? name : "", value)?.made;
  const statement = getState().outline.statements.find(({ id }) => id === made);
  return statement && toAsset(statement);
}

/** The declaration that names a file, which is added if there is none. */
export function declareFile({ path, kind: holds }: Entry, as?: string): Asset | undefined {
  const kind = as ?? { effect: "play", mesh: "mesh", picture: "image", palette: "image" }[holds];
  const known =
    kind !== "play" && getState().outline.statements.find((each) => each.path === path && (!as || each.kind === as));
  const stem = path.replace(/^.*\/|\.[^.]*$/g, "").replace(/\W+/g, "_");
  return known ? toAsset(known) : declare(kind, kind === "import" ? "" : stem, quotedPath(path));
}

/** Copies a file to beside the effect. It replaces nothing: a name that is taken is numbered. */
export async function upload(file: File): Promise<Entry | undefined> {
  const { workspace, path: effect } = getState();
  const [, stem, extension] = /^\.*(.*?)(\.[^.]*|)$/.exec(file.name.replace(/[^\p{L}\p{N}. -]+/gu, "_"))!;
  try {
    for (let i = 1; i <= MOST_NAMESAKES; i++) {
      const path = `${effect.replace(/[^/]*$/, "")}${stem}${i > 1 ? `_${i}` : ""}${extension}`;
      if ((await workspace.save(path, file, null)).saved) {
        await refreshAsset(path);
        const entry = (await workspace.list()).files.find((each) => each.path === path);
        return getState().path === effect ? entry : undefined;
      }
    }
    throw new Error("its name is taken");
  } catch (error) {
    notify(`Cannot add ${file.name}: ${messageOf(error)}`, "error");
    return undefined;
  }
}

export function chooseFiles(onChosen: (files: File[]) => void): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.addEventListener("change", () => onChosen([...input.files!]));
  input.click();
}

async function addFiles(files: readonly File[], onAdded: (asset: Asset) => void): Promise<void> {
  const entries: (Entry | undefined)[] = [];
  for (const file of files) {
    entries.push(await upload(file));
  }
  asOneStep(() => {
    for (const entry of entries) {
      const asset = entry && declareFile(entry);
      if (asset) {
        onAdded(asset);
      }
    }
  });
}

/** Props that make an element take files, and rows of the outline. */
export function useDrop(onAsset: (asset: Asset) => void, types = ["Files", STATEMENT_DRAG]) {
  const [isOver, setOver] = useState(false);
  const take = (event: DragEvent) => {
    const fits = event.dataTransfer.types.some((type) => types.includes(type));
    if (fits) {
      event.preventDefault();
      event.stopPropagation();
    }
    return fits;
  };
  return {
    "data-drop": isOver || undefined,
    onDragOver: (event: DragEvent) => setOver(take(event)),
    onDragLeave: () => setOver(false),
    onDrop: (event: DragEvent) => {
      setOver(false);
      if (take(event)) {
        const id = event.dataTransfer.getData(STATEMENT_DRAG);
        getState()
          .outline.statements.filter((each) => each.id === id)
          .map(toAsset)
          .forEach(onAsset);
        void addFiles([...event.dataTransfer.files], onAsset);
      }
    },
  };
}
