// Which block the graph shows. It follows the selection, and may lie in a file that the effect imports.
import { create } from "zustand";

import { tidy } from "../../../../src/loading";
import type { Id, Meaning, Statement } from "../../engine/types";
import { analysisOf, getState, select, selectedStatement, subscribe } from "../../store";

const KINDS = ["material", "object", "emitter", "layer", "image", "map", "fn"];

/** With no path, it is in the effect's own text. */
export const useSubject = create<{ path?: string; block?: Id }>(() => ({}));

subscribe((state, old) => {
  if (state.path !== old.path) {
    useSubject.setState({}, true);
  } else if (state.selection !== old.selection) {
    const statement = selectedStatement(state);
    if (statement && hasGraph(statement)) {
      useSubject.setState({ block: statement.id }, true);
    }
  }
});

export function hasGraph({ kind, body, value, name }: Statement): boolean {
  return KINDS.includes(kind) && !!name && !!body && !value;
}

/** The chosen one, or else the likeliest. */
export function blockAmong(statements: readonly Statement[], chosen: Id | undefined): Statement | undefined {
  const blocks = statements.filter(hasGraph).sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
  return blocks.find(({ id }) => id === chosen) ?? blocks[0];
}

export function showBlock(block: Id, path = getState().path): void {
  const isOwn = path === getState().path;
  if (isOwn) {
    select(block);
  }
  useSubject.setState({ block, path: isOwn ? undefined : path });
}

/** Whether a name stands for a material or a function whose text is open. */
export function canOpen(meaning: Meaning | undefined): meaning is Meaning {
  return (
    (meaning?.kind === "material" || meaning?.kind === "function") &&
    (meaning.file ? getState().files.has(tidy(meaning.file)) : !!meaning.id)
  );
}

/** `from` is the file in which the name was found. */
export function openMeaning({ kind, name, file }: Meaning, from: string): void {
  const path = file ? tidy(file) : from;
  const keyword = kind === "function" ? "fn" : kind;
  const statements = analysisOf(path).outline.statements;
  const block = statements.find((each) => each.kind === keyword && each.name === name.split(".").at(-1))?.id;
  if (block) {
    showBlock(block, path);
  }
}
