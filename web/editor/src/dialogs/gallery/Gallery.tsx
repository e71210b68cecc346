import "./gallery.css";

import { FilePlus } from "lucide-react";
import { type KeyboardEvent, useEffect, useState } from "react";

import { messageOf } from "../../../../src/errors";
import type { Example } from "../../files/workspace";
import { closeDialog, getState, useEditor } from "../../store";
import { Button, Dialog } from "../../ui";
import { LivePicture } from "../LivePicture";
import { usePause } from "../usePause";
import { startFrom, suggestPath } from "./starting";
import { useExample } from "./useExample";

const COLUMNS = 5;
/** What scripts/draw-thumbnails draws them on. */
const NIGHT = "#14121c";
const EMPTY: Example = { name: "", about: "Nothing yet. Add blocks in the outline, or type them." };

const stills = import.meta.glob<string>("./stills/*.webp", { import: "default", eager: true });

function titleOf({ name }: Example): string {
  return name ? name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ") : "Empty effect";
}

function Still({ name }: { name: string }) {
  const url = stills[`./stills/${name}.webp`];
  return url ? <img src={url} alt="" draggable={false} /> : <FilePlus />;
}

function Details({ example }: { example: Example }) {
  const [plays] = useState(() => !matchMedia("(prefers-reduced-motion: reduce)").matches);
  const effect = useExample(plays ? example.name : "");
  return (
    <>
      <div className="gallery-picture">
        <Still name={example.name} />
        {effect && (
          <LivePicture
            label="The example, playing"
            {...{ effect, plays }}
            width={320}
            height={240}
            background={NIGHT}
          />
        )}
      </div>
      <h3>{titleOf(example)}</h3>
      <p className="dim">{example.about}</p>
    </>
  );
}

function PlaygroundNote() {
  return (
    <p className="gallery-note dim">
      This is the playground. Your files stay in this browser, and Export downloads them. Drop pictures or effects on
      the page to add them. Mesh and palette files, GIFs and video need the flarewick program.
    </p>
  );
}

function useCatalogue(onFailure: (message: string) => void) {
  const [catalogue, setCatalogue] = useState({ examples: [EMPTY], taken: [] as string[] });
  useEffect(() => {
    const { workspace } = getState();
    const isBackdrop = ({ name }: Example) => Number(name.startsWith("battle_"));
    Promise.all([workspace.examples(), workspace.list()]).then(
      ([examples, { files }]) =>
        setCatalogue({
          examples: [EMPTY, ...examples.sort((a, b) => isBackdrop(a) - isBackdrop(b))],
          taken: files.map(({ path }) => path),
        }),
      (error: unknown) => onFailure(`Cannot list the examples: ${messageOf(error)}`),
    );
  }, [onFailure]);
  return catalogue;
}

export function Gallery() {
  const isPlayground = useEditor((state) => state.workspace.isPlayground);
  const [failure, setFailure] = useState<string>();
  const { examples, taken } = useCatalogue(setFailure);
  const [index, setIndex] = useState(0);
  const [typed, setTyped] = useState<string>();
  const [isBusy, setBusy] = useState(false);
  usePause();
  const chosen = examples[index]!;
  const path = typed ?? suggestPath(chosen.name, taken);

  const start = () => {
    const file = path.trim().replace(/(\.flwk)?$/i, ".flwk");
    if (!isBusy) {
      setBusy(true);
      startFrom(chosen.name, file).then(closeDialog, (error: unknown) => {
        setFailure(`Cannot make ${file}: ${messageOf(error)}`);
        setBusy(false);
      });
    }
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const last = examples.length - 1;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -COLUMNS, ArrowDown: COLUMNS, Home: -last, End: last }[
      event.key
    ];
    if (step !== undefined) {
      event.preventDefault();
      (event.currentTarget.children[Math.min(Math.max(index + step, 0), last)] as HTMLElement).focus();
    } else if (event.key === "Enter") {
      event.preventDefault();
      start();
    }
  };

  return (
    <Dialog title="Start an effect" width={1100} onClose={closeDialog}>
      <div className="gallery">
        <div
          role="listbox"
          aria-label="Examples"
          style={{ gridTemplateColumns: `repeat(${COLUMNS}, minmax(0, 1fr))` }}
          onKeyDown={onKeyDown}
        >
          {examples.map((example, i) => (
            <div
              key={example.name}
              role="option"
              aria-selected={i === index}
              tabIndex={i === index ? 0 : -1}
              onFocus={() => {
                setIndex(i);
                setFailure(undefined);
              }}
              onDoubleClick={start}
            >
              <div className="gallery-picture">
                <Still name={example.name} />
              </div>
              <span>{titleOf(example)}</span>
            </div>
          ))}
        </div>
        <form
          onSubmit={(event) => {
            event.preventDefault();
            start();
          }}
        >
          <Details example={chosen} />
          <span className="spacer" />
          {isPlayground && <PlaygroundNote />}
          {failure && <p role="alert">{failure}</p>}
          <label>
            <span className="dim">Save as</span>
            <input required spellCheck={false} value={path} onChange={({ target }) => setTyped(target.value)} />
          </label>
          <Button type="submit" look="primary">
            Start
          </Button>
        </form>
      </div>
    </Dialog>
  );
}
