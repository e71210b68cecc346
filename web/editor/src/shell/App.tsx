import { type ComponentType, useEffect } from "react";

import { Finish } from "../dialogs/finish/Finish";
import { Gallery } from "../dialogs/gallery/Gallery";
import { useEditor } from "../store";
import type { DialogName } from "../store/state";
import { Tooltips } from "../ui";
import { Boundary } from "./Boundary";
import { Banners, ClashDialog } from "./Clash";
import { runShortcut } from "./commands";
import { Layout } from "./Layout";
import { OpenDialog } from "./OpenDialog";
import { Shortcuts } from "./Shortcuts";
import { StatusBar } from "./StatusBar";
import { TopBar } from "./TopBar";

const dialogs: Record<DialogName, ComponentType> = {
  gallery: Gallery,
  finish: Finish,
  shortcuts: Shortcuts,
  clash: ClashDialog,
  open: OpenDialog,
};

/** A file dropped where no pane takes it would replace the page. */
function ignoreDrop(event: DragEvent): void {
  if (event.dataTransfer?.types.includes("Files")) {
    event.preventDefault();
  }
}

export function App() {
  const path = useEditor((state) => state.path);
  const Dialog = useEditor((state) => state.dialog && dialogs[state.dialog]);
  useEffect(() => {
    const listening = new AbortController();
    addEventListener("keydown", runShortcut, listening);
    addEventListener("dragover", ignoreDrop, listening);
    addEventListener("drop", ignoreDrop, listening);
    return () => listening.abort();
  }, []);
  return (
    <>
      <div className="fill">
        <TopBar />
        <Banners />
        <Layout key={path} />
        <StatusBar />
      </div>
      {Dialog && (
        <Boundary>
          <Dialog />
        </Boundary>
      )}
      <Tooltips />
    </>
  );
}
