// Once a frame, and only while there is something to do: moves the playhead, and compiles the text for the viewport.
import { Effect } from "../../../src/effect";
import { messageOf } from "../../../src/errors";
import type { Pointer } from "../../../src/exports";
import { World } from "../../../src/world";
import type { Loan } from "./analysis";
import { transactionListeners } from "./documents";
import { advance } from "./playback";
import { engine } from "./runtime";
import { effectText, getState, notify, setState, type State, subscribe } from "./state";

/** How much of an effect with no end is played. */
const ENDLESS_SECONDS = 10;

/** Called at the end of each frame. Call `requestFrame` for one. */
export const frameListeners = new Set<() => void>();

let request = 0;
let lastFrame: number | undefined;
/** The browser's coming frame has been run already. */
let isAhead = false;
/** Something has changed since the last one ran. */
let isWanted = false;
/** Of the effect that plays, unless solo or mute made it a compile of its own. */
let loan: Loan | undefined;

export function requestFrame(): void {
  isWanted = true;
  request ||= requestAnimationFrame(onAnimationFrame);
}

function adopt(pointer: Pointer, path: string, text: string, previous?: Effect): Effect {
  const compiled = { pointer, files: [path] };
  if (previous?.pointer !== pointer) {
    previous?.replace(compiled);
  }
  return previous ?? new Effect(engine, compiled, text, {});
}

/** Undefined where the text has errors. */
export function compileText(path: string, text: string, previous?: Effect): Effect | undefined {
  const bytes = new TextEncoder().encode(text);
  let pointer = 0;
  engine.call(() => {
    pointer = engine.create((out) =>
      engine.c.flwk_editor_load(engine.lend(path), engine.lend(bytes), bytes.length, previous?.pointer ?? 0, out),
    );
  });
  return pointer ? adopt(pointer, path, text, previous) : undefined;
}

function textWithHiding({ analysis, outline, solo, mute }: State): string | undefined {
  const present = (ids: readonly string[]) => ids.filter((id) => outline.statements.some((each) => each.id === id));
  const [mode, blocks] = present(solo).length ? (["solo", present(solo)] as const) : (["mute", present(mute)] as const);
  const hidden = blocks.length ? analysis.edit("hide", mode, ...blocks) : undefined;
  return hidden && "text" in hidden ? hidden.text : undefined;
}

/** The analysis has compiled the text already, so its effect is played where it can be. */
function effectToPlay(state: State): Effect | undefined {
  const { path, analysis, effect: previous } = state;
  const hiding = textWithHiding(state);
  let spare = hiding === undefined ? analysis.lendEffect() : undefined;
  try {
    const effect =
      hiding === undefined
        ? spare && adopt(spare.pointer, path, effectText(state).toString(), previous)
        : compileText(path, hiding, previous);
    if (effect) {
      [loan, spare] = [spare, loan];
    }
    return effect;
  } finally {
    spare?.giveBack();
  }
}

function measure(effect: Effect, seed: number): number {
  const world = new World(engine, {});
  try {
    const seconds = world.spawn(effect, { seed }).length();
    return seconds > 0 && seconds < Infinity ? seconds : ENDLESS_SECONDS;
  } finally {
    world.dispose();
  }
}

/** Gives whether the effect has changed. */
function compile(state: State): boolean {
  const effect = !state.isLoading && !state.problems.length && effectToPlay(state);
  if (effect) {
    setState({ effect, effectVersion: state.effectVersion + 1 });
  }
  return Boolean(effect);
}

function showingFailure<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    notify(messageOf(error), "error");
    return undefined;
  }
}

function runFrame(now: number): void {
  try {
    const isNew = getState().isCompiling && showingFailure(() => compile(getState()));
    if (getState().isCompiling) {
      setState({ isCompiling: false });
    }
    if (getState().isPlaying && lastFrame !== undefined) {
      advance(Math.max(now - lastFrame, 0) / 1000);
    }
    isWanted = false;
    frameListeners.forEach((hear) => hear());
    if (isNew) {
      showingFailure(() => setState({ length: measure(getState().effect!, getState().seed) }));
    }
  } finally {
    lastFrame = getState().isPlaying ? Math.max(now, lastFrame ?? 0) : undefined;
  }
}

function onAnimationFrame(now: number): void {
  try {
    if (isWanted || !isAhead) {
      runFrame(now);
    }
  } finally {
    const { isPlaying, isCompiling } = getState();
    isAhead = false;
    request = isPlaying || isCompiling ? requestAnimationFrame(onAnimationFrame) : 0;
  }
}

/** An edit is drawn before the panes follow it, so that the GPU works while they do. */
function runAhead(): void {
  if (getState().isCompiling && !isAhead) {
    isAhead = true;
    runFrame(performance.now());
  }
}

// Typing makes one change at a time, so its frame need not even wait for the text pane.
transactionListeners.add(
  (_, transactions) => transactions.some((each) => each.isUserEvent("input.type")) && runAhead(),
);

subscribe((state, old) => {
  if (state.solo !== old.solo || state.mute !== old.mute || state.seed !== old.seed) {
    setState({ isCompiling: true });
  }
  if (state.isCompiling && !old.isCompiling) {
    queueMicrotask(runAhead);
  }
  if (
    state.isCompiling ||
    state.isPlaying !== old.isPlaying ||
    state.time !== old.time ||
    state.params !== old.params
  ) {
    requestFrame();
  }
});
