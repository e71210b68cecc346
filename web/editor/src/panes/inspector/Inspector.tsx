import "./inspector.css";
import "./fields.css";

import { ChevronDown, Plus } from "lucide-react";
import { useState } from "react";

import type { Statement } from "../../engine/types";
import type { Entry } from "../../files/workspace";
import { edit, notify, select, selectedStatement, showText, showView, useEditor } from "../../store";
import { Button, listShortcuts, Popover, Toolbar } from "../../ui";
import { FileChoices } from "./AssetPicker";
import { type Asset, quotedPath, useDrop } from "./assets";
import { TextField } from "./fields";
import { isOfFile, KindIcon, titleOf } from "./kinds";
import { callOf, namesOf, TEXTURE_KINDS, textOf } from "./language";
import { importedParams, ParamDetails, ParamRow } from "./Params";
import { type Block, propertiesOf, StatementRow, UnsetRow } from "./Properties";
import { Problems, Row, Section } from "./Row";
import { Thumbnail } from "./Thumbnail";

listShortcuts("Inspector", [
  ["Drag", "Change a number. Shift is faster, and Alt finer"],
  ["ArrowUp", "Step a number, or move a key with any arrow"],
  ["Double click", "Add a key to a curve or a gradient"],
  ["Shift-Drag", "Move a key along one axis"],
  ["Delete", "Delete a key"],
  ["Enter", "Type in a formula"],
]);

const PICTURED = [...TEXTURE_KINDS, "mesh", "material"];

/** Puts a dropped asset to use, in the first property that takes its kind. */
function applyAsset(block: Block, { kind, name, id }: Asset): void {
  const takes = kind === "mesh" ? ["mesh", "shape"] : TEXTURE_KINDS.includes(kind) ? ["texture"] : [kind];
  const properties = propertiesOf(block);
  const property = properties.find((each) => each.takes.some((type) => takes.includes(type)));
  const meaning = namesOf(kind).find((each) => each.id === id);
  if (property && meaning && id !== block.id) {
    edit("set", block.id, property.name, callOf(meaning));
  } else if (takes[0] === "texture" && properties.some((each) => each.name === "alpha")) {
    edit("set", block.id, "color", `sample(${name}, uv)`);
  } else {
    notify(`${name} is in the outline, but this ${block.kind} takes no ${kind}.`);
  }
}

function FileRow({ statement: { id, kind, value } }: { statement: Statement }) {
  const [isOpen, setOpen] = useState(false);
  const kinds: Entry["kind"][] =
    kind === "mesh" ? ["mesh"] : TEXTURE_KINDS.includes(kind) ? ["picture", "palette"] : ["effect"];
  const trigger = (
    <button type="button" className="asset-field" aria-label="file">
      <span>{value?.name}</span>
      <ChevronDown />
    </button>
  );
  return (
    <Row name="file">
      <Popover label="Choose a file" trigger={trigger} side="right" open={isOpen} onOpenChange={setOpen}>
        <div className="asset-picker">
          <FileChoices kinds={kinds} onPick={({ path }) => (setOpen(false), edit("replace", id, quotedPath(path)))} />
        </div>
      </Popover>
    </Row>
  );
}

/** What a declaration says before its body. */
function Heading({ statement }: { statement: Statement }) {
  const { id, kind, comment, value, base, size, path, body = [] } = statement;
  const isText = useEditor(({ files }) => path !== undefined && files.has(path));
  if (kind === "param") {
    return (
      <>
        {comment && <p className="inspector-comment">{comment}</p>}
        <ParamDetails param={statement} />
      </>
    );
  }
  const hasValueRow = value && value.form !== "path";
  return (
    <>
      <div className="inspector-about">
        {PICTURED.includes(kind) && <Thumbnail id={id} side={72} />}
        <div>
          {comment && <p className="inspector-comment">{comment}</p>}
          {size && <p className="dim">{size.join(" × ")} pixels</p>}
          {base && (
            <Button
              look="quiet"
              onClick={() => (base.refers?.id ? select(base.refers.id) : showText(base.refers?.file))}
            >
              Starts from {textOf(base)}
            </Button>
          )}
          {kind === "material" && <Button onClick={() => showView("graph")}>Show the graph</Button>}
          {isText && <Button onClick={() => showText(path)}>Show its text</Button>}
        </div>
      </div>
      {value?.form === "path" && <FileRow statement={statement} />}
      {hasValueRow ? (
        <StatementRow block={statement} statement={statement} title={kind === "marker" ? "time" : "value"} />
      ) : (
        <Problems range={statement} except={body} />
      )}
    </>
  );
}

function Body({ block, filter }: { block: Block; filter: string }) {
  const { id, body = [], inherited = [], params = [] } = block;
  const statements = useEditor(({ outline }) => outline.statements);
  const properties = propertiesOf(block);
  const matches = ({ name = "" }: { name?: string }) => name.includes(filter);
  const taken = new Set(body.filter(({ kind }) => kind !== "let").map(({ name }) => name));
  const isFree = (each: { name: string }) => !taken.has(each.name) && matches(each);
  const isDefault = (each: { name: string }) => isFree(each) && !inherited.some(({ name }) => name === each.name);
  const isFile = id === "";
  const imported = isFile ? importedParams().filter(matches) : [];
  const addLet = () => select(edit("add", "let", "", "", id)?.made ?? id);
  return (
    <>
      {body.filter(matches).map((statement) => (
        <StatementRow key={statement.id} block={block} statement={statement} />
      ))}
      <Section title="Params">
        {[
          ...(isFile ? statements : [])
            .filter((each) => each.kind === "param" && each.name && matches(each))
            .map((param) => <ParamRow key={param.id} param={param} />),
          ...params
            .filter(isDefault)
            .map((param) => <UnsetRow key={param.name} block={block} name={param.name} borrowed={param} />),
        ]}
      </Section>
      {[...new Set(imported.map(({ file }) => file))].map((file) => (
        <Section key={file} title={`Params in ${file}`}>
          {imported
            .filter((each) => each.file === file)
            .map((props) => (
              <ParamRow key={props.name} {...props} />
            ))}
        </Section>
      ))}
      <Section title="Inherited">
        {inherited.filter(isFree).map((each) => (
          <UnsetRow
            key={each.name}
            block={block}
            name={each.name}
            borrowed={each}
            property={properties.find(({ name }) => name === each.name)}
          />
        ))}
      </Section>
      <Section title="Defaults">
        {properties.filter(isDefault).map((property) => (
          <UnsetRow key={property.name} block={block} name={property.name} property={property} />
        ))}
      </Section>
      {!isFile && properties.length > 0 && (
        <Button look="quiet" className="add-let" icon={Plus} onClick={addLet}>
          Add a named value
        </Button>
      )}
    </>
  );
}

function Page({ statement }: { statement?: Statement }) {
  const statements = useEditor(({ outline }) => outline.statements);
  const [filter, setFilter] = useState("");
  const block: Block = statement ?? { id: "", kind: "file", body: statements.filter(isOfFile) };
  const drop = useDrop((asset) => applyAsset(block, asset));
  const rename = (name: string) => select(edit("rename", block.id, name)?.made ?? block.id);
  return (
    <div className="inspector fill" {...drop}>
      <Toolbar>
        <KindIcon kind={block.kind} />
        {statement?.name ? (
          <TextField className="inspector-name" label="Name" value={statement.name} onCommit={rename} />
        ) : (
          <h2 className="inspector-name">{statement ? titleOf(statement) : "Effect"}</h2>
        )}
        {propertiesOf(block).length > 0 && (
          <input
            type="search"
            data-main
            aria-label="Find a property"
            placeholder="Find a property"
            value={filter}
            onChange={({ target }) => setFilter(target.value)}
          />
        )}
      </Toolbar>
      <div className="inspector-rows">
        {statement && !filter && <Heading statement={statement} />}
        <Body block={block} filter={filter.trim().toLowerCase()} />
      </div>
    </div>
  );
}

export function Inspector() {
  const selected = useEditor(selectedStatement);
  const statement = selected && !isOfFile(selected) ? selected : undefined;
  return <Page key={statement?.id} statement={statement} />;
}
