// Opens and saves texts, and follows what other programs do to them.
import { isolateHistory } from "@codemirror/commands";
import { diff } from "@codemirror/merge";
import type { EditorState, Text, Transaction } from "@codemirror/state";

import { messageOf } from "../../../src/errors";
import type { Texels, TextFile, Workspace } from "../files/workspace";
import { analyse, assets, newText, resetAssets, updateFile } from "./documents";
import { adoptDraft } from "./drafts";
import { decodeText, encodeText } from "./encoding";
import { fileAt, freshSession, getState, isUnsaved, notify, type OpenFile, setState, withFile } from "./state";
import { noteStep } from "./steps";

/** One undo step, which changes only what differs, so that the cursor stays. */
function rewrite(state: EditorState, doc: Text): Transaction {
  const changes = diff(state.doc.toString(), doc.toString(), { scanLimit: 2000 }).map((change) => ({
    from: change.fromA,
    to: change.toA,
    insert: doc.slice(change.fromB, change.toB),
  }));
  return state.update({ changes, annotations: isolateHistory.of("full") });
}

async function readFile(path: string): Promise<OpenFile> {
  const { workspace } = getState();
  const stored = await workspace.readText(path);
  const draft = await adoptDraft(path);
  const { doc, encoding } = decodeText(stored.text);
  const file = { path, state: newText(doc), encoding, saved: doc, version: stored.version };
  if (!draft || draft.text === stored.text) {
    return file;
  }
  notify(`Restored your unsaved changes to ${path}.`);
  const restoring = rewrite(file.state, decodeText(draft.text).doc);
  const { state } = restoring;
  noteStep(path, restoring);
  const isClash = draft.version !== stored.version && stored.version !== null;
  return isClash ? { ...file, state, version: draft.version, clash: stored } : { ...file, state };
}

async function openText(path: string): Promise<void> {
  if (!getState().files.has(path)) {
    const file = await readFile(path);
    if (!getState().files.has(path)) {
      setState(withFile(file));
      updateFile(path, {});
    }
  }
}

/** Plays and shows another file of the workspace. Unsaved texts stay open. Rejects where it cannot be read. */
export async function openEffect(path: string): Promise<void> {
  await (getState().files.has(path) ? inTurn(() => reread(path)) : openText(path));
  const { workspace, effect } = getState();
  workspace.effect = path;
  resetAssets(openText);
  const analysed = analyse({ ...getState(), path });
  setState({ ...freshSession, ...analysed, path, textPath: path, effect: undefined });
  effect?.dispose();
}

/** Takes in what the workspace now holds, unless that would lose an edit. */
function receive(path: string, stored: TextFile): void {
  const file = fileAt(path);
  const { doc, encoding } = decodeText(stored.text);
  const fields = { saved: doc, version: stored.version, encoding, clash: undefined };
  if (stored.version === file.version) {
    updateFile(path, { clash: undefined });
  } else if (stored.version === null) {
    updateFile(path, { ...fields, encoding: file.encoding });
    notify(`${path} has been deleted. Its text is still here, unsaved.`, "error");
  } else if (doc.eq(file.state.doc) || (doc.eq(file.saved) && !file.clash)) {
    updateFile(path, fields);
    setState(analyse());
  } else if (isUnsaved(file) || file.clash) {
    updateFile(path, { clash: stored });
  } else {
    updateFile(path, fields, [rewrite(file.state, doc)]);
    notify(`Picked up an outside edit to ${path}.`);
  }
}

/** Reads and saves take turns, so that none of them acts on a version that another has outdated. */
let queue: Promise<unknown> = Promise.resolve();

function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  const turn = queue.then(work);
  queue = turn.catch(() => undefined);
  return turn;
}

async function reread(path: string): Promise<void> {
  const stored = await getState().workspace.readText(path);
  if (stored.version !== fileAt(path).version || fileAt(path).clash) {
    receive(path, stored);
  }
}

async function saveFile(path: string): Promise<void> {
  const { state, encoding, version } = fileAt(path);
  const result = await getState().workspace.save(path, encodeText(state.doc, encoding), version);
  if (result.saved) {
    updateFile(path, { saved: state.doc, version: result.version, clash: undefined });
    return;
  }
  receive(path, result);
  if (!fileAt(path).clash && isUnsaved(fileAt(path))) {
    await saveFile(path);
  }
}

/** With no function, the picture counts as saved again. */
export function setUnsavedAsset(path: string, saveIt?: () => Promise<boolean>): void {
  const others = [...getState().unsavedAssets].filter(([other]) => other !== path);
  setState({ unsavedAssets: new Map(saveIt ? [...others, [path, saveIt]] : others) });
}

/** Gives whether all are now saved. A job reads them from their files. */
export async function saveAssets(): Promise<boolean> {
  return (await Promise.all([...getState().unsavedAssets.values()].map((saveIt) => saveIt()))).every(Boolean);
}

/** Saves every unsaved picture and text, and gives whether all now are. It shows the user any failure or clash. */
export function save(): Promise<boolean> {
  return inTurn(async () => {
    let isSaved = await saveAssets();
    for (const path of getState().files.keys()) {
      const file = fileAt(path);
      if (!file.clash && (isUnsaved(file) || (path === getState().path && file.version === null))) {
        await saveFile(path).catch((error: unknown) => {
          isSaved = false;
          notify(`Cannot save ${path}: ${messageOf(error)}`, "error");
        });
      }
      if (fileAt(path).clash) {
        isSaved = false;
        setState({ dialog: "clash" });
      }
    }
    return isSaved;
  });
}

/** Ends a clash with `theirs`, the version that the user was shown. `doc` becomes the text, and Undo can take it back. */
export function settleClash(path: string, theirs: TextFile, doc: Text): void {
  const { state, clash } = fileAt(path);
  const { doc: saved, encoding } = decodeText(theirs.text);
  const newer = clash?.version === theirs.version ? undefined : clash;
  updateFile(path, { saved, encoding, version: theirs.version, clash: newer }, [rewrite(state, doc)]);
  updateFile(path, {});
}

/** Reads a picture or a mesh again. The watcher tells only of what others write, so call it after `workspace.save`. */
export async function refreshAsset(path: string): Promise<void> {
  await assets.refresh(path);
}

/** Has the effect use these texels in place of a picture's file, at once. With none, it goes back to the file. */
export function previewPicture(path: string, texels?: Texels): void {
  if (texels) {
    assets.standIns.set(path, texels);
  } else {
    assets.standIns.delete(path);
  }
  setState(analyse());
}

function followChange(path: string): void {
  if (getState().files.has(path)) {
    inTurn(() => reread(path)).catch((error: unknown) => notify(`Cannot read ${path}: ${messageOf(error)}`, "error"));
  }
  void refreshAsset(path);
}

export async function openWorkspace(workspace: Workspace): Promise<void> {
  setState({ workspace });
  await openEffect(workspace.effect);
  workspace.watch({
    onChange: (paths) => paths.forEach(followChange),
    onReachable: (isReachable) => setState({ isReachable }),
  });
  addEventListener("beforeunload", (event) => {
    if (getState().unsavedAssets.size || [...getState().files.values()].some(isUnsaved)) {
      event.preventDefault();
    }
  });
}
