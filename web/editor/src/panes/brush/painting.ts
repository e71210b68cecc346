// A map that is being painted: its file, the strokes on top of that, and their undo.
import { messageOf } from "../../../../src/errors";
import { type Texels, type Version, WorkspaceError } from "../../files/workspace";
import {
  getState,
  notePictureStep,
  notify,
  previewPicture,
  refreshAsset,
  setUnsavedAsset,
  startPictureSteps,
} from "../../store";
import { dropDraft, keepDraft } from "../../store/drafts";
import { Pen, Sheet, type Stroke } from "./sheet";

const LARGEST_SIDE = 2048;

export interface Size {
  width: number;
  height: number;
}

/** What the browser keeps of unsaved work: the strokes that the file lacks. */
export interface Unsaved extends Size {
  strokes: Stroke[];
}

export type Base = Size & { pixels?: Texels["pixels"]; version: Version };

/** A file that does not exist is blank, at this size. */
export async function readBase(path: string, { width, height }: Size): Promise<Base> {
  try {
    const picture = await getState().workspace.readPicture(path);
    if (Math.max(picture.width, picture.height) > LARGEST_SIDE) {
      throw new Error(`it is larger than the brush's limit of ${LARGEST_SIDE} pixels a side`);
    }
    return picture;
  } catch (error) {
    if (error instanceof WorkspaceError && error.code === "missing") {
      return { width, height, version: null };
    }
    throw error;
  }
}

export class Painting {
  sheet!: Sheet;
  /** As the file would be. */
  texels!: Texels;
  /** The sheet's time that is 1 there. */
  span = 1;
  strokes: readonly Stroke[];
  undone: Stroke[] = [];

  #base: Base;
  /** Of the file as it was last read or saved, and the strokes that it then held. */
  #version: Version;
  #saved: readonly Stroke[] = [];
  #pen: Pen | undefined;
  #frame = 0;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(
    readonly path: string,
    base: Base,
    strokes: readonly Stroke[],
    private readonly onChange: () => void,
  ) {
    this.#base = base;
    this.#version = base.version;
    this.strokes = strokes;
    startPictureSteps(path, this, strokes.length);
    this.#replay();
  }

  get isUnsaved(): boolean {
    return this.#version === null || this.strokes.length !== this.#saved.length || this.#fresh().length > 0;
  }

  /** The strokes that the file lacks. */
  #fresh(): Stroke[] {
    return this.strokes.filter((stroke, i) => stroke !== this.#saved[i]);
  }

  begin(stroke: Stroke): void {
    this.strokes = [...this.strokes, stroke];
    this.undone = [];
    notePictureStep(this.path);
    this.#pen = new Pen(this.sheet, stroke);
    this.extend([]);
  }

  extend(points: Stroke["points"]): void {
    if (this.#pen) {
      this.strokes.at(-1)!.points.push(...points);
      this.#pen.catchUp();
      this.#frame ||= requestAnimationFrame(() => this.show());
    }
  }

  end(): void {
    if (this.#pen) {
      this.#pen = undefined;
      this.show();
      this.#keep();
    }
  }

  undo(): void {
    this.undone.push(...this.strokes.slice(-1));
    this.strokes = this.strokes.slice(0, -1);
    this.#replay();
  }

  redo(): void {
    this.strokes = [...this.strokes, ...this.undone.splice(-1)];
    this.#replay();
  }

  /** Hands the viewport and the pane the present pixels. */
  show(): void {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.span = this.sheet.span();
    this.texels = this.sheet.texels(this.span);
    previewPicture(this.path, this.texels);
    this.onChange();
  }

  #replay(): void {
    this.#pen = undefined;
    this.sheet = new Sheet(this.#base);
    this.strokes.forEach((stroke) => new Pen(this.sheet, stroke).catchUp());
    this.show();
    this.#keep();
  }

  #keep(): void {
    const unsaved: Unsaved = { width: this.sheet.width, height: this.sheet.height, strokes: this.#fresh() };
    setUnsavedAsset(this.path, this.isUnsaved ? () => this.#inTurn(() => this.#save()) : undefined);
    try {
      if (this.isUnsaved) {
        keepDraft(this.path, JSON.stringify(unsaved), this.#version);
      } else {
        dropDraft(this.path);
      }
    } catch {
      notify("The browser has no room for a copy of your unsaved strokes. Save before you reload.", "error");
    }
  }

  /** Reads and saves take turns. A failure is shown, and gives false. */
  #inTurn(work: () => Promise<boolean>): Promise<boolean> {
    const turn = this.#turn.then(work).catch((error: unknown) => {
      notify(`Cannot save or read ${this.path}: ${messageOf(error)}`, "error");
      return false;
    });
    this.#turn = turn;
    return turn;
  }

  async #save(): Promise<boolean> {
    this.end();
    const { strokes, texels } = this;
    const result = await getState().workspace.save(this.path, texels, this.#version);
    if (!result.saved) {
      await this.#reread();
      return this.#version === null && result.version === null && this.#save();
    }
    this.#version = result.version;
    this.#saved = strokes;
    this.#keep();
    await refreshAsset(this.path);
    return true;
  }

  /** Takes in what another program did to the file. Unsaved strokes are laid over that, so neither is lost. */
  followFile(): void {
    void this.#inTurn(() => this.#reread());
  }

  async #reread(): Promise<boolean> {
    const base = await readBase(this.path, this.sheet);
    if (base.version === this.#version) {
      return true;
    }
    this.#version = base.version;
    if (base.version === null) {
      notify(`${this.path} has been deleted. It is still here, unsaved.`, "error");
      this.#keep();
      return true;
    }
    [this.#base, this.strokes, this.#saved, this.undone] = [base, this.#fresh(), [], []];
    startPictureSteps(this.path, this, this.strokes.length);
    this.#replay();
    if (this.strokes.length) {
      notify(`${this.path} was changed outside. Your unsaved strokes now lie over the new version.`, "error");
    }
    return true;
  }

  /** Of a new map that is no longer wanted. */
  abandon(): boolean {
    const isEmpty = this.#version === null && !this.#base.pixels && !this.strokes.length && !this.undone.length;
    if (isEmpty) {
      setUnsavedAsset(this.path);
    }
    return isEmpty;
  }
}
