// Interlaced PNGs of under 8 bits a sample, which fast-png takes to have a byte for each.
import { unzlibSync } from "fflate";

/** Each pass's first column and row, and its steps across and down. */
const passes = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
] as const;

function joinDataChunks(bytes: Uint8Array): Uint8Array {
  const fields = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const joined = new Uint8Array(bytes.length);
  let size = 0;
  for (let at = 8; at + 12 <= bytes.length; at += 12 + fields.getUint32(at)) {
    if (String.fromCharCode(...bytes.subarray(at + 4, at + 8)) === "IDAT") {
      const data = bytes.subarray(at + 8, at + 8 + fields.getUint32(at));
      joined.set(data, size);
      size += data.length;
    }
  }
  return joined.subarray(0, size);
}

function unfilter(filter: number, row: Uint8Array, above: Uint8Array): void {
  for (let i = 0; i < row.length; i++) {
    const [left, up, corner] = [row[i - 1] ?? 0, above[i] ?? 0, above[i - 1] ?? 0];
    const miss = (guess: number) => Math.abs(left + up - corner - guess);
    const paeth = [left, up, corner].reduce((best, next) => (miss(next) < miss(best) ? next : best));
    row[i]! += [0, left, up, (left + up) >> 1, paeth][filter]!;
  }
}

export function sampleAt(row: ArrayLike<number>, x: number, depth: number): number {
  return (row[(x * depth) >> 3]! >> (8 - depth - ((x * depth) & 7))) & ((1 << depth) - 1);
}

/** A byte for each sample. */
export function deinterlace(bytes: Uint8Array, width: number, height: number, depth: number): Uint8Array {
  let rest = unzlibSync(joinDataChunks(bytes));
  const samples = new Uint8Array(width * height);
  for (const [left, top, across, down] of passes) {
    const count = Math.ceil((width - left) / across);
    const size = Math.ceil((count * depth) / 8);
    let above: Uint8Array = new Uint8Array();
    for (let y = top; y < height && count > 0; y += down) {
      if (rest.length <= size || rest[0]! > 4) {
        throw new Error("a row is missing or unknown");
      }
      const row = rest.subarray(1, 1 + size);
      unfilter(rest[0]!, row, above);
      for (let x = 0; x < count; x++) {
        samples[y * width + left + x * across] = sampleAt(row, x, depth);
      }
      above = row;
      rest = rest.subarray(1 + size);
    }
  }
  return samples;
}
