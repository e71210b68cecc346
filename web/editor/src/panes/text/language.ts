// CodeMirror's view of the language. All that it knows, it asks the engine.
import { autocompletion, type Completion, type CompletionContext } from "@codemirror/autocomplete";
import { indentOnInput, indentService, indentUnit } from "@codemirror/language";
import { type Diagnostic, linter, lintGutter } from "@codemirror/lint";
import { EditorState, type Extension, StateEffect } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  hoverTooltip,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";

import type { Meaning, Problem } from "../../engine/types";
import { getState, showText } from "../../store";
import { analysisOf } from "../../store/documents";
import { showPlace } from "./cursor";

/** Tells a view that its analysis has changed, though its text has not. */
export const reanalysed = StateEffect.define();

const isReanalysed = (update: ViewUpdate) =>
  update.transactions.some(({ effects }) => effects.some((effect) => effect.is(reanalysed)));

function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function signatureOf({ inputs }: Meaning): string {
  const spelled = inputs?.map((input) => input.name + (input.default ? ` = ${input.default}` : ""));
  return spelled ? `(${spelled.join(", ")})` : "";
}

function describe(meaning: Meaning): HTMLElement {
  const { kind, name, type, doc = "", file } = meaning;
  const title = element("code", "", element("b", `token-${kind}`, name), signatureOf(meaning), type ? `: ${type}` : "");
  const prose = doc.split("`").map((part, i) => (i % 2 ? element("code", "", part) : part));
  return element("div", "meaning", title, element("p", "", ...prose), element("p", "dim", file ?? ""));
}

function highlighting(path: string): Extension {
  const decorate = ({ state, viewport }: EditorView): DecorationSet => {
    const tokens = analysisOf(path).ask("tokens", viewport.from, viewport.to)?.tokens ?? [];
    const marks = tokens
      .filter(({ from, to }) => from < to && to <= state.doc.length)
      .map(({ from, to, kind }) => {
        // The lexer has seen to it that a colour is only a # and digits.
        const attributes = kind === "color" ? { style: `--swatch: ${state.sliceDoc(from, to)}` } : undefined;
        return Decoration.mark({ class: `token-${kind}`, attributes }).range(from, to);
      });
    return Decoration.set(marks);
  };
  return ViewPlugin.define(
    (view) => ({
      decorations: decorate(view),
      update(update: ViewUpdate) {
        if (update.docChanged || update.viewportChanged || isReanalysed(update)) {
          this.decorations = decorate(update.view);
        }
      },
    }),
    { decorations: (plugin) => plugin.decorations },
  );
}

function completion(path: string): Extension {
  const complete = ({ pos, explicit, state }: CompletionContext) => {
    const found = analysisOf(path).ask("completions", pos);
    if (!found || !(explicit || found.from < pos || state.sliceDoc(pos - 1, pos) === ".")) {
      return null;
    }
    const options = found.options.map((option, i): Completion => ({
      label: option.name,
      type: option.kind,
      detail: option.type ?? option.kind,
      // The engine puts first what fits best.
      boost: -i / found.options.length,
      info: () => describe(option),
    }));
    return { from: found.from, options };
  };
  return autocompletion({ override: [complete], icons: false, optionClass: ({ type }) => `token-${type}` });
}

function toDiagnostic({ from, to, message, suggestion, file }: Problem): Diagnostic {
  const actions: Diagnostic["actions"] = file
    ? [{ name: `Show ${file}`, apply: () => showText(file) }]
    : suggestion
      ? [
          {
            name: `Use ${suggestion}`,
            apply: (view, from, to) => view.dispatch({ changes: { from, to, insert: suggestion } }),
          },
        ]
      : [];
  return { from, to, message: file ? `${file}: ${message}` : message, severity: "error", actions };
}

/** To where a name is declared, or into the file that a path names. */
function goToSource(path: string, position: number): boolean {
  const analysis = analysisOf(path);
  const meaning = analysis.ask("hover", position)?.hover;
  const around = analysis.outline.statements.find(({ from, to }) => from <= position && position <= to);
  const file = meaning?.file ?? (meaning?.id ? path : around?.path);
  if (file === undefined || !getState().files.has(file)) {
    return false;
  }
  const all = analysisOf(file).outline.statements;
  const source = meaning?.id
    ? all.flatMap((each) => [each, ...(each.body ?? [])]).find(({ id }) => id === meaning.id)
    : all.find(({ kind, name }) => name === meaning?.name && (kind === meaning?.kind || kind === "fn"));
  showPlace(file, source?.from ?? 0);
  return true;
}

/** A step for each bracket that is open. Formatting has the last word. */
function indentation(path: string): Extension {
  return indentService.of((context, position) => {
    const { state, unit } = context;
    const steps: Record<string, number> = { "{": 1, "(": 1, "}": -1, ")": -1 };
    const depth = (analysisOf(path).ask("tokens", 0, position)?.tokens ?? [])
      .filter(({ kind }) => kind === "punctuation")
      .reduce((sum, { from, to }) => sum + (steps[state.sliceDoc(from, to)] ?? 0), 0);
    const next = steps[context.textAfterPos(position).trimStart().charAt(0)] ?? 0;
    return unit * Math.max(depth + Math.min(next, 0), 0);
  });
}

export function language(path: string): Extension {
  const errors = () => (getState().isLoading ? [] : (analysisOf(path).ask("errors")?.errors ?? []));
  return [
    EditorState.languageData.of(() => [
      { commentTokens: { line: "//" }, indentOnInput: /^\s*[)}]$/, closeBrackets: { brackets: ["(", "{", '"'] } },
    ]),
    indentUnit.of("  "),
    indentation(path),
    indentOnInput(),
    highlighting(path),
    completion(path),
    linter(() => errors().map(toDiagnostic), { delay: 250, needsRefresh: isReanalysed }),
    lintGutter(),
    hoverTooltip((_, position) => {
      const hover = analysisOf(path).ask("hover", position)?.hover;
      return hover ? { pos: hover.from, end: hover.to, above: true, create: () => ({ dom: describe(hover) }) } : null;
    }),
    EditorView.domEventHandlers({
      mousedown: (event, view) => (event.ctrlKey || event.metaKey) && goToSource(path, view.posAtCoords(event, false)),
      keydown: (event, view) => event.key === "F2" && goToSource(path, view.state.selection.main.head),
    }),
  ];
}
