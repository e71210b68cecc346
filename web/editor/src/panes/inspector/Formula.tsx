// Any expression, shown as its own text with a control in place of each number, colour and asset.
import { Fragment, type ReactNode, useRef, useState } from "react";

import type { Expression, Range } from "../../engine/types";
import { edit, editFromStart, getState } from "../../store";
import { AssetField } from "./AssetPicker";
import { ColorField } from "./ColorPicker";
import { ExpressionField } from "./ExpressionField";
import { NumberField } from "./fields";
import { hasKeys, partsOf, textOf } from "./language";

function highlighted(from: number, to: number): ReactNode {
  const tokens = getState().analysis.ask("tokens", from, to)?.tokens ?? [];
  return (
    <>
      {tokens.map((token, i) => (
        <Fragment key={i}>
          {textOf({ from: tokens[i - 1]?.to ?? from, to: token.from })}
          <span className={`token-${token.kind}`}>{textOf(token)}</span>
        </Fragment>
      ))}
      {textOf({ from: tokens.at(-1)?.to ?? from, to })}
    </>
  );
}

interface Term extends Range {
  expression: Expression;
  /** Of the argument that it is, or lies in. */
  name?: string;
}

/** The parts that get a control, in the order of the text. A curve's keys have an editor of their own. */
function termsOf(expression: Expression, name?: string): Term[] {
  const { form, from, to, arguments: all } = expression;
  if (hasKeys(expression)) {
    const x = all![0]!.value;
    const brackets = 1 + textOf(expression).search(/[^(]/);
    return [...termsOf(x), { expression, from: x.to, to: to - brackets }];
  }
  const nameOf = (part: Expression) => all?.find(({ value }) => value === part)?.name ?? name;
  const isTerm = ["number", "color", "vector"].includes(form) || (form === "asset" && !all);
  return isTerm ? [{ expression, name, from, to }] : partsOf(expression).flatMap((part) => termsOf(part, nameOf(part)));
}

function TermControl({ expression, label }: { expression: Expression; label: string }) {
  const { id, form, numbers = [], degrees } = expression;
  const change = (next: number[]) => editFromStart("numbers", id, ...next);
  // As in `vec3(1)`, where one number stands for all.
  const isUniform = !textOf(expression).includes(",");
  const field = (value: number, i: number) => (
    <NumberField
      label={!isUniform ? `${label} ${"xyzw"[i]}` : label}
      className="term"
      value={value}
      degrees={degrees}
      onChange={(next) => change(isUniform ? numbers.map(() => next) : numbers.with(i, next))}
      onText={form === "number" ? (text) => edit("replace", id, text) : undefined}
    />
  );
  switch (form) {
    case "number":
      return field(numbers[0]!, 0);
    case "color":
      return <ColorField compact label={label} bytes={numbers} onChange={change} />;
    case "asset":
      return (
        <AssetField
          compact
          label={label}
          expression={expression}
          wants={expression.type === "mesh" ? "mesh" : "texture"}
          onPick={(text) => edit("replace", id, text)}
        />
      );
    case "vector":
      return (
        <span className="vector-term">
          <span className="token-function">{expression.name}</span>(
          {numbers.slice(0, isUniform ? 1 : undefined).map((value, i) => (
            <Fragment key={i}>
              {i > 0 && ", "}
              {field(value, i)}
            </Fragment>
          ))}
          )
        </span>
      );
    default:
      return <span className="dim">, …</span>;
  }
}

/** A click on the text between the controls, or Enter, opens it for typing. */
export function Formula({ expression, label }: { expression: Expression; label: string }) {
  const [isTyping, setTyping] = useState(false);
  const frame = useRef<HTMLDivElement>(null);
  const terms = termsOf(expression);
  const close = (byKeyboard: boolean) => {
    setTyping(false);
    if (byKeyboard) {
      frame.current?.focus();
    }
  };
  return (
    <div
      ref={frame}
      className={isTyping ? "formula typing" : "formula"}
      role="group"
      aria-label={`${label} formula`}
      tabIndex={isTyping ? -1 : 0}
      onKeyDown={(event) =>
        event.key === "Enter" && event.target === event.currentTarget && (event.preventDefault(), setTyping(true))
      }
      onClick={({ target, currentTarget }) =>
        currentTarget.contains(target as Node) && !(target as Element).closest("input, button") && setTyping(true)
      }
    >
      {isTyping ? (
        <ExpressionField expression={expression} label={label} onClose={close} />
      ) : (
        <>
          {terms.map((term, i) => (
            <Fragment key={term.expression.id}>
              {highlighted(terms[i - 1]?.to ?? expression.from, term.from)}
              <span title={term.name}>
                <TermControl expression={term.expression} label={`${label} term ${i + 1}`} />
              </span>
            </Fragment>
          ))}
          {highlighted(terms.at(-1)?.to ?? expression.from, expression.to)}
        </>
      )}
    </div>
  );
}
