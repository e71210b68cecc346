import { Box, ChevronDown, FileText, Image, Upload } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";

import { messageOf } from "../../../../src/errors";
import type { Expression, Meaning } from "../../engine/types";
import type { Entry } from "../../files/workspace";
import { asOneStep, getState, notify } from "../../store";
import { Button, Popover } from "../../ui";
import { type Asset, chooseFiles, declareFile, upload, useDrop } from "./assets";
import { callOf, namesOf, plainDoc, TEXTURE_KINDS, textOf } from "./language";
import { librarySamples, plainMeshes } from "./samples";
import { FileThumbnail, Thumbnail } from "./Thumbnail";

const SIDE = 52;

function Tile({
  name,
  doc,
  onClick,
  children,
}: {
  name: string;
  doc?: string;
  onClick: () => void;
  children: ReactNode;
}) {
  return (
    <button type="button" title={plainDoc(doc) || name} aria-label={name} onClick={onClick}>
      {children}
      <span>{name}</span>
    </button>
  );
}

function Tiles({ title, children }: { title: string; children: ReactNode[] }) {
  return (
    children.length > 0 && (
      <>
        <h4>{title}</h4>
        <div className="tiles">{children}</div>
      </>
    )
  );
}

/** The folder's files of these kinds, and a button that brings in another. */
export function FileChoices({ kinds, onPick }: { kinds: readonly Entry["kind"][]; onPick: (entry: Entry) => void }) {
  const [files, setFiles] = useState<Entry[]>([]);
  useEffect(() => {
    getState()
      .workspace.list()
      .then(
        ({ files }) => setFiles(files),
        (error: unknown) => notify(messageOf(error), "error"),
      );
  }, []);
  const bring = async (file: File) => {
    const entry = await upload(file);
    if (entry && kinds.includes(entry.kind)) {
      onPick(entry);
    } else if (entry) {
      notify(`${entry.path} is in the folder now, but is no ${kinds[0]}.`, "error");
    }
  };
  return (
    <>
      <Tiles title="In the folder">
        {files
          .filter(({ kind, path }) => kinds.includes(kind) && path !== getState().path)
          .map((entry) => (
            <Tile key={entry.path} name={entry.path} onClick={() => onPick(entry)}>
              {entry.kind === "effect" ? (
                <FileText />
              ) : entry.kind === "mesh" ? (
                <Box />
              ) : (
                <FileThumbnail path={entry.path} side={SIDE} />
              )}
            </Tile>
          ))}
      </Tiles>
      <Button icon={Upload} onClick={() => chooseFiles(([file]) => file && void bring(file))}>
        From your computer…
      </Button>
    </>
  );
}

interface Props {
  label: string;
  /** With none, it shows `placeholder`. */
  expression?: Expression;
  placeholder?: string;
  /** What a property takes: texture, mesh, shape, material, emitter or backdrop. */
  wants: string;
  /** More to choose from, as a particle's shapes are. */
  words?: readonly Meaning[];
  compact?: boolean;
  onPick: (text: string) => void;
}

function kindsFor(wants: string): string[] {
  return wants === "texture" ? TEXTURE_KINDS : wants === "shape" ? ["mesh"] : [wants];
}

function Choices({ wants, words = [], onPick }: Props) {
  const kinds = kindsFor(wants);
  const isMesh = kinds.includes("mesh");
  const pickFile = (entry: Entry) =>
    asOneStep(() => {
      const asset = declareFile(entry);
      if (asset) {
        onPick(asset.name);
      }
    });
  return (
    <div className="asset-picker">
      <div className="word-choices">
        {words.map((word) => (
          <Button key={word.name} title={plainDoc(word.doc)} onClick={() => onPick(callOf(word))}>
            {word.name}
          </Button>
        ))}
      </div>
      <Tiles title="In this effect">
        {namesOf(...kinds).map((meaning) => (
          <Tile key={meaning.name} name={meaning.name} doc={meaning.doc} onClick={() => onPick(callOf(meaning))}>
            {meaning.id ? <Thumbnail id={meaning.id} side={SIDE} /> : isMesh ? <Box /> : <Image />}
          </Tile>
        ))}
      </Tiles>
      <Tiles title="Built in">
        {(isMesh ? plainMeshes() : []).map((name) => (
          <Tile key={name} name={name} onClick={() => onPick(name)}>
            <Thumbnail source={librarySamples()} id={`mesh:of_${name}`} side={SIDE} />
          </Tile>
        ))}
      </Tiles>
      {isMesh || wants === "texture" ? (
        <FileChoices kinds={isMesh ? ["mesh"] : ["picture", "palette"]} onPick={pickFile} />
      ) : (
        !namesOf(...kinds).length && <p className="dim">There is no {wants} yet. Add one in the outline.</p>
      )}
    </div>
  );
}

/** A button that shows an asset and opens the picker. It takes a dropped file, or a row of the outline. */
export function AssetField(props: Props) {
  const { label, expression, placeholder, wants, compact, onPick } = props;
  const [isOpen, setOpen] = useState(false);
  const drop = useDrop(({ kind, name }: Asset) => {
    const meaning = namesOf(...kindsFor(wants)).find((each) => each.name === name && each.kind === kind);
    if (meaning) {
      onPick(callOf(meaning));
    } else {
      notify(`${label} takes no ${kind}.`, "error");
    }
  });
  const { id: declared, name = "" } = expression?.refers ?? {};
  const side = compact ? 14 : 20;
  const picture = declared ? (
    <Thumbnail id={declared} side={side} />
  ) : plainMeshes().includes(name) ? (
    <Thumbnail source={librarySamples()} id={`mesh:of_${name}`} side={side} />
  ) : (
    expression?.type === "texture" && <Thumbnail id={expression.id} side={side} />
  );
  const trigger = (
    <button type="button" className={compact ? "asset-field compact" : "asset-field"} aria-label={label} {...drop}>
      {picture}
      <span className={expression ? "" : "dim"}>{expression ? textOf(expression).split("(")[0] : placeholder}</span>
      {!compact && <ChevronDown />}
    </button>
  );
  return (
    <Popover label={`Choose ${label}`} trigger={trigger} side="right" open={isOpen} onOpenChange={setOpen}>
      <Choices {...props} onPick={(text) => (setOpen(false), onPick(text))} />
    </Popover>
  );
}
