// With no folder to copy files into, the playground takes those that are dropped anywhere on it.
import { messageOf } from "../../../../src/errors";
import { closeDialog, getState, notify, openEffect, refreshAsset } from "../../store";
import { folderOf } from "../paths";

async function add(files: File[]): Promise<void> {
  const { workspace, path: effect } = getState();
  const added: string[] = [];
  const refusals: string[] = [];
  for (const file of files) {
    const path = folderOf(effect) + file.name;
    try {
      if (!(await workspace.save(path, file, null)).saved) {
        throw new Error("that name is taken, so rename it first");
      }
      added.push(file.name);
      await refreshAsset(path);
    } catch (error) {
      refusals.push(`Cannot add ${file.name}: ${messageOf(error)}.`);
    }
  }
  const opened = added.find((name) => /\.flwk$/i.test(name));
  if (opened && !getState().usedPaths.includes(folderOf(effect) + opened)) {
    closeDialog();
    await openEffect(folderOf(effect) + opened);
  }
  notify(refusals.join(" ") || `Added ${added.join(", ")} beside the effect.`, refusals.length ? "error" : "info");
}

export function takeDrops(): void {
  // The document hears after any pane that takes the drop itself.
  document.addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length > 0 && !event.defaultPrevented) {
      add(files).catch((error: unknown) => notify(messageOf(error), "error"));
    }
  });
}
