import "./viewport.css";

import { Circle, Flame, Gauge, Grid3x3, Move3d, Spline, SunMoon, Video } from "lucide-react";
import { type KeyboardEvent, type PointerEvent, useEffect, useRef } from "react";

import { useEditor } from "../../store";
import { requestFrame } from "../../store/compiling";
import { followDrag, IconButton, listShortcuts, matchesKeys, Menu, Toolbar } from "../../ui";
import { Costs } from "./Costs";
import { Handles } from "./Handles";
import { ReferenceButton, ReferenceClip } from "./Reference";
import { backgrounds, type Settings, toggle, useSettings } from "./settings";
import type { Stage } from "./stage";
import { useFrame, useStage } from "./useStage";

const KEY_STEP = 1 / 24;

const toggles = [
  { name: "grid", icon: Grid3x3, label: "Grid of 1 m", keys: "g" },
  { name: "ball", icon: Circle, label: "Sphere of 1 m", keys: "s" },
  { name: "handles", icon: Move3d, label: "Handles", keys: "h" },
  { name: "overdraw", icon: Flame, label: "Overdraw", keys: "o" },
  { name: "costs", icon: Gauge, label: "Cost of each block", keys: "c" },
] as const;

const arrows: Record<string, [x: number, y: number]> = {
  ArrowLeft: [-KEY_STEP, 0],
  ArrowRight: [KEY_STEP, 0],
  ArrowUp: [0, -KEY_STEP],
  ArrowDown: [0, KEY_STEP],
};

listShortcuts("Viewport", [
  ["Drag, or arrows", "Orbit"],
  ["Shift-drag, or right drag", "Pan"],
  ["Wheel, or + and −", "Zoom"],
  ["f", "Back to the file's camera"],
  ["Mod-drag", "Move a handle in steps of 0.25 m"],
  ["Arrows on a handle", "Move it by 0.1 m"],
  ...toggles.map(({ keys, label }) => [keys, label] as const),
]);

function moveCamera(stage: Stage, down: PointerEvent): void {
  const { clientHeight } = down.currentTarget;
  const move = down.button !== 0 || down.shiftKey ? "pan" : "turn";
  let [lastX, lastY] = [0, 0];
  followDrag(down, (x, y) => {
    stage[move]((x - lastX) / clientHeight, (y - lastY) / clientHeight);
    [lastX, lastY] = [x, y];
    requestFrame();
  });
}

function pressKey(stage: Stage, event: KeyboardEvent): void {
  const is = (keys: string) => matchesKeys(event.nativeEvent, keys);
  const arrow = event.target === event.currentTarget && arrows[event.key];
  const toggled = toggles.find(({ keys }) => is(keys));
  if (arrow) {
    stage[event.shiftKey ? "pan" : "turn"](...arrow);
  } else if (is("+") || is("=") || is("-")) {
    stage.zoom(is("-") ? -1 : 1);
  } else if (is("f")) {
    stage.resetCamera();
  } else if (toggled) {
    toggle(toggled.name);
  } else {
    return;
  }
  event.preventDefault();
  requestFrame();
}

/** Why the picture is not that of the text. */
function Excuse() {
  const failure = useFrame((state) => state.failure);
  const isBroken = useEditor((state) => state.problems.length > 0);
  const hasPlayed = useEditor((state) => state.effect !== undefined);
  const text = failure ?? (isBroken && `The text has errors.${hasPlayed ? " This is the last good version." : ""}`);
  return text && <p className="excuse">{text}</p>;
}

export function Viewport() {
  const canvas = useRef<HTMLCanvasElement>(null);
  const surface = useRef<HTMLDivElement>(null);
  const stage = useStage(canvas);
  const settings = useSettings();
  const isDrawn = useFrame(({ frame, failure }) => Boolean(frame ?? failure));
  const isBusy = useEditor((state) => state.isCompiling || state.isLoading);

  useEffect(() => {
    const listening = new AbortController();
    const zoom = (event: WheelEvent) => {
      event.preventDefault();
      stage?.zoom(-event.deltaY / (event.deltaMode === event.DOM_DELTA_PIXEL ? 100 : 3));
      requestFrame();
    };
    // React's own listener is passive, and so could not keep a pinch from zooming the page.
    surface.current!.addEventListener("wheel", zoom, { passive: false, signal: listening.signal });
    return () => listening.abort();
  }, [stage]);

  const backgroundItems = (Object.keys(backgrounds) as Settings["background"][]).map((background) => ({
    label: background.charAt(0).toUpperCase() + background.slice(1),
    checked: background === settings.background,
    run: () => useSettings.setState({ background }),
  }));
  const antialias = settings.antialias ?? stage?.hasGpu;
  const resetCamera = () => {
    stage?.resetCamera();
    requestFrame();
  };
  return (
    <div className="viewport fill" aria-busy={isBusy || !isDrawn}>
      <Toolbar title="Viewport">
        <span className="spacer" />
        <IconButton icon={Video} label="Back to the file's camera" keys="f" onClick={resetCamera} />
        <Menu items={backgroundItems}>
          <IconButton icon={SunMoon} label="Background" />
        </Menu>
        <IconButton
          icon={Spline}
          label="Smooth edges"
          pressed={antialias}
          onClick={() => useSettings.setState({ antialias: !antialias })}
        />
        {toggles.map(({ name, ...button }) => (
          <IconButton key={name} {...button} pressed={settings[name]} onClick={() => toggle(name)} />
        ))}
        <ReferenceButton />
      </Toolbar>
      <div className="viewport-room">
        <div
          className="viewport-surface"
          ref={surface}
          role="application"
          aria-label="The effect"
          tabIndex={0}
          data-main
          onKeyDown={(event) => stage && pressKey(stage, event)}
          onContextMenu={(event) => event.preventDefault()}
        >
          <canvas
            className="viewport-picture"
            ref={canvas}
            onPointerDown={(down) => stage && moveCamera(stage, down)}
          />
          <div className="viewport-overlay">
            {settings.handles && !settings.overdraw && <Handles />}
            <Excuse />
            <Costs />
          </div>
        </div>
        <ReferenceClip />
      </div>
    </div>
  );
}
