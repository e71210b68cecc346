import { FilePlus, FileText } from "lucide-react";
import { useEffect, useState } from "react";

import { messageOf } from "../../../src/errors";
import { closeDialog, getState, notify, openEffect } from "../store";
import { Button, Dialog } from "../ui";

const MOST_SHOWN = 200;

function open(path: string): void {
  closeDialog();
  openEffect(path).catch((error: unknown) => notify(`Cannot open ${path}: ${messageOf(error)}`, "error"));
}

export function OpenDialog() {
  const [paths, setPaths] = useState<string[]>([]);
  const [typed, setTyped] = useState("");
  useEffect(() => {
    const { workspace } = getState();
    workspace.list().then(
      ({ files }) => setPaths(files.flatMap(({ kind, path }) => (kind === "effect" ? [path] : []))),
      (error: unknown) => notify(messageOf(error), "error"),
    );
  }, []);
  const name = typed.trim();
  const found = paths.filter((path) => path.toLowerCase().includes(name.toLowerCase())).slice(0, MOST_SHOWN);
  const fresh = /\.flwk$/i.test(name) ? name : `${name}.flwk`;
  return (
    <Dialog title="Open an effect" onClose={closeDialog}>
      <div className="open-list">
        <input
          aria-label="Name"
          placeholder="Search this folder, or name a new effect"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
          onKeyDown={({ key }) => key === "Enter" && name && open(found[0] ?? fresh)}
        />
        {found.map((path) => (
          <Button key={path} look="quiet" icon={FileText} onClick={() => open(path)}>
            {path}
          </Button>
        ))}
        {name && !paths.includes(fresh) && (
          <Button look="quiet" icon={FilePlus} onClick={() => open(fresh)}>
            New: {fresh}
          </Button>
        )}
      </div>
    </Dialog>
  );
}
