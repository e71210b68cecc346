import {
  ArrowLeftToLine,
  ArrowRightToLine,
  Infinity as Endless,
  Magnet,
  ScanLine,
  Snail,
  X,
  ZoomIn,
  ZoomOut,
} from "lucide-react";

import { notify, setLoopRange, setSpeed, useEditor } from "../../store";
import { Button, IconButton, Toolbar, tooltip } from "../../ui";
import { markRange, setDuration, toggleLoop } from "./actions";
import { fit, useView, zoom } from "./axis";
import { Field } from "./Field";
import { addSlowMotion } from "./TimeScale";
import { tidy } from "./tracks";

const SPEEDS = [0.05, 0.1, 0.25, 0.5, 1, 2, 4];
export const ZOOM_STEP = 1.5;

function commitDuration(text: string): void {
  if (!text || Number(text) > 0) {
    setDuration(text ? Number(text) : undefined);
  } else {
    notify("A duration is a number of seconds above 0. Leave it empty for no end.", "error");
  }
}

export function Tools({ hasTimeScale }: { hasTimeScale: boolean }) {
  const duration = useEditor((state) => state.outline.duration);
  const loops = useEditor((state) => state.outline.loops === true);
  const speed = useEditor((state) => state.speed);
  const hasRange = useEditor((state) => state.loopRange !== undefined);
  const snaps = useView((view) => view.snaps);
  return (
    <Toolbar title="Timeline">
      <label>
        Duration
        <Field
          inputMode="decimal"
          placeholder="no end"
          value={duration === null ? "" : String(tidy(duration))}
          onCommit={commitDuration}
        />
      </label>
      <Button
        {...tooltip("The effect starts again after each duration, in a game too")}
        look="quiet"
        icon={Endless}
        pressed={loops}
        onClick={toggleLoop}
      >
        Loops
      </Button>
      {!hasTimeScale && (
        <Button
          {...tooltip("Adds a time scale that slows the effect at the playhead")}
          look="quiet"
          icon={Snail}
          onClick={addSlowMotion}
        >
          Add slow motion
        </Button>
      )}
      <span className="spacer" />
      <label>
        Speed
        <select value={speed} onChange={({ target }) => setSpeed(Number(target.value))}>
          {SPEEDS.map((each) => (
            <option key={each} value={each}>
              {each}×
            </option>
          ))}
        </select>
      </label>
      <hr />
      <IconButton icon={ArrowLeftToLine} label="Start the loop range here" keys="i" onClick={() => markRange("from")} />
      <IconButton icon={ArrowRightToLine} label="End the loop range here" keys="o" onClick={() => markRange("to")} />
      <IconButton icon={X} label="Clear the loop range" disabled={!hasRange} onClick={() => setLoopRange(undefined)} />
      <hr />
      <IconButton icon={Magnet} label="Snap" pressed={snaps} onClick={() => useView.setState({ snaps: !snaps })} />
      <IconButton icon={ZoomOut} label="Zoom out" keys="-" onClick={() => zoom(1 / ZOOM_STEP)} />
      <IconButton icon={ZoomIn} label="Zoom in" keys="+" onClick={() => zoom(ZOOM_STEP)} />
      <IconButton icon={ScanLine} label="Show all" keys="f" onClick={fit} />
    </Toolbar>
  );
}
