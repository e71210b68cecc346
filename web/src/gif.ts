// A GIF's first frame with its indices, which browsers do not give. So the browser decodes a copy whose
// palette holds the indices themselves.
import { lookUp, type Picture } from "./pictures.js";

/** The first frame's palette, as a view of `bytes`, and its transparent entry. */
function findPalette(bytes: Uint8Array): { table: Uint8Array; clear: number | undefined } {
  const tableAt = (at: number, flags = 0) => bytes.subarray(at, at + (flags & 0x80 ? 6 << (flags & 7) : 0));
  const shared = tableAt(13, bytes[10]);
  let at = 13 + shared.length;
  let clear: number | undefined;
  for (; bytes[at] === 0x21; at++) {
    if (bytes[at + 1] === 0xf9) {
      clear = bytes[at + 3]! & 1 ? bytes[at + 6] : undefined;
    }
    for (at += 2; bytes[at];) {
      at += 1 + bytes[at]!;
    }
  }
  const own = tableAt(at + 10, bytes[at + 9]);
  return { table: own.length > 0 ? own : shared, clear };
}

export async function decodeGif(bytes: Uint8Array, decode: (bytes: Uint8Array) => Promise<Picture>): Promise<Picture> {
  const copy = new Uint8Array(bytes);
  const { table, clear } = findPalette(copy);
  const colors = Array.from({ length: table.length / 3 }, (_, i) => [...table.subarray(i * 3, i * 3 + 3), 255]);
  table.set(table.map((_, i) => i / 3));
  const picture = await decode(copy);

  // What the frame leaves bare is transparent too, and may need an entry of its own.
  const bare = clear ?? colors.length;
  const indices = new Uint16Array(picture.pixels.length / 4).map((_, i) =>
    picture.pixels[i * 4 + 3] ? picture.pixels[i * 4]! : bare,
  );
  if (bare < colors.length || indices.includes(bare)) {
    if (bare > 255) {
      return decode(bytes);
    }
    colors[bare] = [...(colors[bare] ?? [0, 0, 0]).slice(0, 3), 0];
  }
  return { ...picture, ...lookUp(colors, indices) };
}
