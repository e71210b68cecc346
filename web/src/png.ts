// PNG, through fast-png, because browsers drop the low 8 bits and the palette. Loaded when first needed.
import { decode, type DecodedPng } from "fast-png";

import { messageOf } from "./errors.js";
import { deinterlace, sampleAt } from "./interlaced.js";
import { checkSize, lookUp, type Picture } from "./pictures.js";

/** Where the header's fields are in every PNG. */
const header = { width: 16, height: 20, depth: 24, interlace: 28, end: 33 };

export function decodePng(bytes: Uint8Array): Picture {
  if (bytes.length < header.end) {
    throw new Error("the PNG is cut short");
  }
  const fields = new DataView(bytes.buffer, bytes.byteOffset);
  const [width, height] = [fields.getUint32(header.width), fields.getUint32(header.height)];
  checkSize(width, height);
  let png: DecodedPng, samples: DecodedPng["data"];
  try {
    if (bytes[header.interlace] && bytes[header.depth]! < 8) {
      png = { ...decode(firstPixelOf(bytes)), width, height };
      samples = deinterlace(bytes, width, height, png.depth);
    } else {
      png = decode(bytes, { checkCrc: true });
      samples = png.depth < 8 ? unpack(png) : png.data;
    }
  } catch (error) {
    throw new Error(`the PNG is damaged (${messageOf(error)})`, { cause: error });
  }
  return { width, height, ...(png.palette && png.channels === 1 ? lookUp(png.palette, samples) : widen(png, samples)) };
}

/** A PNG that is not interlaced, with the same palette and transparency. */
function firstPixelOf(bytes: Uint8Array): Uint8Array {
  const copy = new Uint8Array(bytes);
  copy.set([0, 0, 0, 1, 0, 0, 0, 1], header.width);
  copy[header.interlace] = 0;
  return copy;
}

/** A byte for each sample. */
function unpack({ width, height, depth, data }: DecodedPng): Uint8Array {
  const rowSamples = Math.ceil((width * depth) / 8) * (8 / depth);
  return new Uint8Array(width * height).map((_, i) =>
    sampleAt(data, Math.floor(i / width) * rowSamples + (i % width), depth),
  );
}

function widen(png: DecodedPng, samples: DecodedPng["data"]): Pick<Picture, "pixels"> {
  const { channels, depth, transparency } = png;
  if (channels === 4) {
    return { pixels: samples as Picture["pixels"] };
  }
  const pixels = new (depth === 16 ? Uint16Array : Uint8Array)(png.width * png.height * 4);
  const full = depth === 16 ? 65535 : 255;
  const gain = full / (2 ** depth - 1);
  const step = channels === 3 ? 1 : 0;
  for (let from = 0, to = 0; to < pixels.length; from += channels, to += 4) {
    let isKey = transparency !== undefined;
    for (let i = 0; i < 3; i++) {
      const sample = samples[from + i * step]!;
      isKey &&= sample === transparency![i * step];
      pixels[to + i] = sample * gain;
    }
    pixels[to + 3] = channels === 2 ? samples[from + 1]! : isKey ? 0 : full;
  }
  return { pixels };
}
