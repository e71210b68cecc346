import { FlarewickError } from "../../../src/errors";
import type { Pointer } from "../../../src/exports";
import type { Edit, Edits, Id, Outline, Questions, Refusal, Thumbnail } from "../engine/types";
import { engine } from "./runtime";

type Answer<Name extends keyof Questions> = ReturnType<Questions[Name]>;

const NO_OUTLINE: Outline = { duration: null, colorSpace: "linear", statements: [], comments: [], names: [] };

export interface Loan {
  pointer: Pointer;
  giveBack(): void;
}

/** What src/editing knows of one version of one text. engine/types.ts describes each request. */
export class Analysis {
  #pointer: Pointer = 0;
  /** Itself until it is closed, and each loan of its effect. */
  #holders = 1;
  #outline: Outline | undefined;

  /** `previous` hands on its graph nodes' keys and its painted textures. */
  constructor(path: string, text: string, previous?: Analysis) {
    const bytes = new TextEncoder().encode(text);
    engine.call(() => {
      const last = previous ? previous.#pointer : 0;
      this.#pointer = engine.c.flwk_editor_open(engine.lend(path), engine.lend(bytes), bytes.length, last);
    });
    if (!this.#pointer) {
      throw new FlarewickError("memory", "out of memory");
    }
  }

  /** Undefined where it cannot be answered, as for an id that is gone. */
  ask<Name extends keyof Questions>(name: Name, ...words: Parameters<Questions[Name]>): Answer<Name> | undefined {
    const { answer } = this.#request<Answer<Name>>([name, ...words]);
    return "refused" in answer ? undefined : answer;
  }

  /** Asked for only once. */
  get outline(): Outline {
    return (this.#outline ??= this.ask("outline") ?? NO_OUTLINE);
  }

  /** Only says what the edit would be, or why it is refused. The store's `edit` makes one. */
  edit<Name extends keyof Edits>(name: Name, ...words: Edits[Name]): Edit | Refusal {
    return this.#request<Edit>([name, ...words]).answer;
  }

  thumbnails(side: number, time: number, progress: number, ids: readonly Id[]) {
    const { answer, pixels } = this.#request<Answer<"thumbnails">>(["thumbnails", side, time, progress, ...ids]);
    const size = 4 * side * side;
    const withImage = (thumbnail: Thumbnail, i: number) => {
      const bytes = new Uint8ClampedArray(engine.bytes.subarray(pixels + i * size, pixels + (i + 1) * size));
      return { ...thumbnail, image: new ImageData(bytes, side) };
    };
    return "refused" in answer ? undefined : answer.thumbnails.map(withImage);
  }

  /** The text's effect, which outlasts `close` until it is given back. Undefined where the text has errors. */
  lendEffect(): Loan | undefined {
    const document = this.#pointer;
    const pointer = document && engine.c.flwk_document_effect(document);
    if (!pointer) {
      return undefined;
    }
    this.#holders++;
    return { pointer, giveBack: () => this.#letGo(document) };
  }

  /** It then refuses every request. */
  close(): void {
    if (this.#pointer) {
      this.#letGo(this.#pointer);
      this.#pointer = 0;
    }
  }

  #letGo(document: Pointer): void {
    if (--this.#holders === 0) {
      engine.c.flwk_document_close(document);
    }
  }

  #request<Fields>(words: (string | number | undefined)[]): { answer: Fields | Refusal; pixels: Pointer } {
    const joined = words.map((word) => String(word ?? "").replaceAll("\0", "")).join("\0");
    const [record] = engine.call<{ json: string; pixels: Pointer }>(() => {
      if (this.#pointer) {
        engine.c.flwk_editor_ask(this.#pointer, engine.lend(joined), words.length);
      }
    });
    return record
      ? { answer: JSON.parse(record.json) as Fields | Refusal, pixels: record.pixels }
      : { answer: { refused: "this version of the text is gone, or memory ran out" }, pixels: 0 };
  }
}
