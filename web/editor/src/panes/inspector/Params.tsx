import { FileText, RotateCcw, SlidersHorizontal } from "lucide-react";
import { useRef, useState } from "react";

import type { Expression, Statement } from "../../engine/types";
import { analysisOf, changeText, edit, getState, notify, previewParam, select, showText } from "../../store";
import { Button } from "../../ui";
import { Choice } from "./fields";
import { literal } from "./language";
import type { Span } from "./numbers";
import { Problems, Row } from "./Row";
import { Literal, Value } from "./Value";

function spell({ form, degrees }: Expression, numbers: readonly number[]): string {
  return literal(form === "color" || form === "bool" ? form : degrees ? "degrees" : "plain", ...numbers);
}

function rangeOf({ value, low, high }: Statement): Span | undefined {
  const [from, to] = [low, high].map((end) => end?.constant?.[0] ?? end?.numbers?.[0] ?? NaN) as [number, number];
  const unit = value?.degrees ? 180 / Math.PI : 1;
  return from < to ? [Number((from * unit).toPrecision(6)), Number((to * unit).toPrecision(6))] : undefined;
}

interface Props {
  param: Statement;
  /** As the game knows it. */
  name?: string;
  /** The file that declares it, if that is an import. */
  file?: string;
}

/** While a control is held it sets the param as a game would, which compiles nothing. Letting go writes the text. */
export function ParamRow({ param, name = param.name!, file }: Props) {
  const { id, value, comment } = param;
  const [held, setHeld] = useState<number[]>();
  const isHeld = useRef(false);
  const pending = useRef<number[]>(undefined);

  const menu = file
    ? [{ label: `Show ${file}`, icon: FileText, run: () => showText(file) }]
    : [{ label: "Show its range and type", icon: SlidersHorizontal, run: () => select(id) }];
  if (!value?.numbers) {
    return (
      <Row name={name} doc={comment} menu={menu} wide={!file}>
        {value && !file && <Value expression={value} label={name} />}
      </Row>
    );
  }
  const write = (numbers: number[]) => {
    const answer = analysisOf(file ?? getState().path).edit("numbers", value.id, ...numbers);
    return "refused" in answer ? notify(answer.refused, "error") : changeText(answer.changes, file);
  };
  const change = (numbers: number[]) => {
    if (!isHeld.current) {
      return write(numbers);
    }
    pending.current = numbers;
    setHeld(numbers);
    previewParam(name, spell(value, numbers));
  };
  const release = () => {
    isHeld.current = false;
    if (pending.current) {
      write(pending.current);
      pending.current = undefined;
      setHeld(undefined);
      previewParam(name);
    }
  };
  const press = () => {
    const listening = new AbortController();
    isHeld.current = true;
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, () => (listening.abort(), release()), { signal: listening.signal });
    }
  };
  return (
    <Row name={name} doc={comment} menu={menu}>
      <div onPointerDownCapture={press}>
        <Literal
          label={name}
          form={value.form}
          numbers={held ?? value.numbers}
          degrees={value.degrees}
          range={rangeOf(param)}
          onChange={change}
        />
      </div>
    </Row>
  );
}

/** Those that imports bring, with each one's file. */
export function importedParams(): Required<Props>[] {
  const { outline, files } = getState();
  return outline.names.flatMap(({ kind, name, file }) => {
    const all = kind === "param" && file && files.has(file) ? analysisOf(file).outline.statements : [];
    const param = all.find((each) => each.kind === "param" && each.name === name.split(".").at(-1));
    return param ? [{ param, name, file: file! }] : [];
  });
}

export function ParamDetails({ param }: { param: Statement }) {
  const { id, value, low, high } = param;
  const remove = [{ label: "Remove the range", icon: RotateCcw, run: () => edit("range", id) }];
  const addRange = ({ numbers, degrees }: Expression) => {
    const end = (bound: number) => literal(degrees ? "degrees" : "plain", bound);
    edit("range", id, end(Math.min(0, ...numbers!) * 2), end(Math.max(0.5, ...numbers!) * 2));
  };
  const types: Record<string, string> = {
    number: literal("plain", 1),
    color: literal("color", 255, 255, 255),
    vector: literal("plain", 0, 0, 0),
    bool: literal("bool", 1),
  };
  const retype = (text: string) => (edit("range", id), edit("replace", id, text));
  return (
    <>
      <ParamRow param={param} />
      {low && high ? (
        <Row name="range" doc="The least and the most that it is meant to be." menu={remove}>
          <div className="field-line">
            <Value bare expression={low} label="range from" />
            <span className="dim">to</span>
            <Value bare expression={high} label="range to" />
          </div>
        </Row>
      ) : (
        (value?.form === "number" || value?.form === "vector") && (
          <Row name="range" className="faint">
            <Button onClick={() => addRange(value)}>Add a range</Button>
          </Row>
        )
      )}
      <Row name="type">
        <Choice
          label="type"
          value={value?.numbers ? value.form : "formula"}
          options={Object.keys(types)}
          onChange={(type) => retype(types[type]!)}
        />
      </Row>
      <Problems range={param} />
    </>
  );
}
