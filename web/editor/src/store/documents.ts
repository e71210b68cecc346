// Changes to the open texts, and all that follows from one: the analysis and the draft.
import { history, isolateHistory, redo as redoIn, undo as undoIn } from "@codemirror/commands";
import {
  Annotation,
  type ChangeSet,
  type ChangeSpec,
  Compartment,
  EditorState,
  type Text,
  Transaction,
} from "@codemirror/state";

import type { Edit, Edits } from "../engine/types";
import { Analysis } from "./analysis";
import { Assets } from "./assets";
import { dropDraft, keepDraft } from "./drafts";
import { encodeText } from "./encoding";
import { engine } from "./runtime";
import { fileAt, getState, isUnsaved, notify, type OpenFile, setState, type State, withFile } from "./state";
import { nextStep, noteStep, takePictureStep } from "./steps";

/** Where the text pane puts its extensions. */
export const viewExtensions = new Compartment();

/** Hear each transaction once it has been applied. */
export const transactionListeners = new Set<(path: string, transactions: readonly Transaction[]) => void>();

/** The edits of one press of a pointer, or of one held key. */
interface Gesture {
  time: number;
  hasEdits?: boolean;
  /** The effect before the first `editFromStart`, and the way back to that text. */
  start?: { analysis: Analysis; back: ChangeSet };
}

const continuesGesture = Annotation.define<boolean>();
let gesture: Gesture | undefined;
let retired: Analysis[] = [];
/** Of the texts that the effect names, by path, with what each was made from. */
const sideAnalyses = new Map<string, { doc: Text; read: ReadonlySet<string>; isStale: boolean; analysis: Analysis }>();

export let assets: Assets;

/** Forgets the files that the last effect named. */
export function resetAssets(openText: (path: string) => Promise<void>): void {
  sideAnalyses.forEach(({ analysis }) => analysis.close());
  sideAnalyses.clear();
  assets = new Assets(openText, () => setState(analyse()));
  engine.serve = assets.serve;
}

export function newText(doc: Text): EditorState {
  const joinToEvent = (next: Transaction, isAdjacent: boolean) => next.annotation(continuesGesture) ?? isAdjacent;
  return EditorState.create({ doc, extensions: [history({ joinToEvent, minDepth: 1000 }), viewExtensions.of([])] });
}

/**
 * What follows from the open files. It is the caller's to set, along with whatever changed. `edited` says that only that
 * text has.
 */
export function analyse({ path, files }: Pick<State, "path" | "files"> = getState(), edited?: string): Partial<State> {
  for (const side of sideAnalyses.values()) {
    side.isStale ||= edited === undefined || side.read.has(edited);
  }
  const previous = getState().analysis as Analysis | undefined;
  // A pane that has yet to render again may still ask the last one.
  const inUse = retired.filter((old) => old === gesture?.start?.analysis);
  retired.filter((old) => !inUse.includes(old)).forEach((old) => old.close());
  retired = previous ? [...inUse, previous] : inUse;

  assets.asked.clear();
  const analysis = new Analysis(path, files.get(path)!.state.doc.toString(), previous);
  const { isLoading } = assets;
  return {
    analysis,
    isLoading,
    isCompiling: true,
    usedPaths: [...assets.asked],
    outline: analysis.outline,
    problems: isLoading ? [] : (analysis.ask("errors")?.errors ?? []),
  };
}

function updateDraft(file: OpenFile): void {
  try {
    if (isUnsaved(file)) {
      keepDraft(file.path, encodeText(file.state.doc, file.encoding), file.version);
    } else {
      dropDraft(file.path);
    }
  } catch {
    notify("The browser has no room for a copy of your unsaved text. Save before you reload.", "error");
  }
}

/** The one way by which an open file changes. */
export function updateFile(path: string, fields: Partial<OpenFile>, transactions: readonly Transaction[] = []): void {
  const file = { ...fileAt(path), ...fields };
  const isEdited = transactions.some(({ docChanged }) => docChanged);
  file.state = transactions.at(-1)?.state ?? file.state;
  if (isEdited || !transactions.length) {
    updateDraft(file);
  }
  if (isEdited && gesture && !transactions.some((each) => each.annotation(continuesGesture) !== undefined)) {
    Object.assign(gesture, { hasEdits: false, start: undefined });
  }
  transactions.forEach((each) => noteStep(path, each));
  const changed = withFile(file);
  if (isEdited && path !== getState().path) {
    setState(changed); // where the compiler will find it
  }
  const analysed = isEdited && analyse({ ...getState(), ...changed }, path);
  setState({ ...changed, ...analysed });
  transactionListeners.forEach((hear) => hear(path, transactions));
}

/** Applies CodeMirror changes to an open text, as one undo step or as part of the present gesture's. */
export function changeText(changes: ChangeSpec, path = getState().path): void {
  const { state } = fileAt(path);
  const isContinued = gesture?.hasEdits ?? false;
  const transaction = state.update({
    changes,
    annotations: [
      continuesGesture.of(isContinued),
      // History joins only changes that are close in time.
      Transaction.time.of(gesture?.time ?? Date.now()),
      ...(isContinued ? [] : [isolateHistory.of(gesture ? "before" : "full")]),
    ],
  });
  if (!transaction.docChanged) {
    return;
  }
  if (gesture) {
    gesture.hasEdits = true;
  }
  if (gesture?.start && path === getState().path) {
    gesture.start.back = transaction.changes.invert(state.doc).compose(gesture.start.back);
  }
  updateFile(path, {}, [transaction]);
}

function askForEdit<Name extends keyof Edits>(analysis: Analysis, name: Name, words: Edits[Name]): Edit | undefined {
  const answer = analysis.edit(name, ...words);
  if ("refused" in answer) {
    notify(answer.refused, "error");
    return undefined;
  }
  return answer;
}

/**
 * Makes one of the engine's edits: `edit("set", "emitter:smoke", "rate", "20")`. A refusal is shown to the user, and
 * gives undefined. All edits within one press of a pointer, or one held key, are one undo step.
 */
export function edit<Name extends keyof Edits>(name: Name, ...words: Edits[Name]): Edit | undefined {
  const answer = askForEdit(getState().analysis, name, words);
  if (answer) {
    changeText(answer.changes);
  }
  return answer;
}

/**
 * For drags: puts the text back as it was before this gesture's first call, and makes the edit to that. So ids and amounts
 * count from the drag's start, and a drag that comes back leaves no trace. `edit` may follow, to add to it.
 */
export function editFromStart<Name extends keyof Edits>(name: Name, ...words: Edits[Name]): Edit | undefined {
  if (!gesture) {
    return edit(name, ...words);
  }
  const { path, analysis } = getState();
  const { state } = fileAt(path);
  const start = (gesture.start ??= { analysis, back: state.changes() });
  const answer = askForEdit(start.analysis, name, words);
  if (answer && answer.text !== state.doc.toString()) {
    changeText(start.back.compose(state.update({ changes: start.back }).state.changes(answer.changes)));
  }
  return answer;
}

/** All that `work` changes in a text is one undo step. */
export function asOneStep(work: () => void): void {
  const outer = gesture;
  beginGesture();
  try {
    work();
  } finally {
    gesture = outer && Object.assign(outer, { hasEdits: false, start: undefined });
  }
}

/** Of any open file. One that the effect names is checked as if it stood alone. */
export function analysisOf(path: string): Analysis {
  if (path === getState().path) {
    return getState().analysis;
  }
  const { doc } = fileAt(path).state;
  const last = sideAnalyses.get(path);
  if (last?.doc === doc && !last.isStale) {
    return last.analysis;
  }
  assets.asked.clear();
  const analysis = new Analysis(path, doc.toString(), last?.analysis);
  last?.analysis.close();
  sideAnalyses.set(path, { doc, read: new Set(assets.asked), isStale: false, analysis });
  return analysis;
}

export function formatText(path: string): void {
  const changes = askForEdit(analysisOf(path), "format", [])?.changes;
  updateFile(path, {}, [fileAt(path).state.update({ changes, annotations: isolateHistory.of("full") })]);
}

function takeStep(way: "undo" | "redo"): void {
  const { textPath } = getState();
  const path = nextStep(way, getState());
  if (path !== undefined && !takePictureStep(way, path)) {
    const dispatch = (transaction: Transaction) => updateFile(path, {}, [transaction]);
    (way === "undo" ? undoIn : redoIn)({ state: fileAt(path).state, dispatch });
    if (path !== textPath) {
      setState({ textPath: path });
    }
  }
}

/** The last step, in whichever of the effect's files that was. The text pane turns to a text that changes. */
export const undo = () => takeStep("undo");
export const redo = () => takeStep("redo");

let isPointerDown = false;

function beginGesture(): void {
  gesture = { time: Date.now() };
}

/** In a later task, since what a release itself brings about still belongs to the gesture. */
function endGesture(): void {
  const ending = gesture;
  setTimeout(() => (gesture = gesture === ending ? undefined : gesture));
}

addEventListener("pointerdown", () => ((isPointerDown = true), beginGesture()), true);
addEventListener("keydown", ({ repeat }) => repeat || isPointerDown || beginGesture(), true);
// What a field commits as the press takes the focus from it is a step of its own.
addEventListener("focusout", ({ target }) => {
  if (isPointerDown && target instanceof Element && target.matches("input, textarea, [contenteditable]")) {
    beginGesture();
  }
});
addEventListener("keyup", () => isPointerDown || endGesture(), true);
for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, () => ((isPointerDown = false), endGesture()), true);
}
