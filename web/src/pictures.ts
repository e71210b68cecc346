// Decodes pictures to RGBA as stored: no premultiplying, and no colour conversion.

export interface Picture {
  width: number;
  height: number;
  /** Top row first. */
  pixels: Uint8Array | Uint16Array;
  indexed?: { palette: Uint8Array; indices: Uint8Array };
}

export function checkSize(width: number, height: number): void {
  if (width > 8192 || height > 8192) {
    throw new Error(`the picture is ${width}x${height} pixels, and the limit is 8192 on a side`);
  }
}

/** An index past the palette is black, as in browsers. */
export function lookUp(colors: number[][], samples: ArrayLike<number>): Pick<Picture, "pixels" | "indexed"> {
  const indices = new Uint8Array(samples);
  const count = indices.reduce((most, index) => Math.max(most, index + 1), colors.length);
  const palette = new Uint8Array(count * 4);
  for (let i = 0; i < count; i++) {
    palette[i * 4 + 3] = 255;
    palette.set(colors[i] ?? [], i * 4);
  }
  const entries = new Uint32Array(palette.buffer);
  const pixels = new Uint32Array(indices).map((index) => entries[index]!);
  return { pixels: new Uint8Array(pixels.buffer), indexed: { palette, indices } };
}

export async function decodePicture(bytes: Uint8Array): Promise<Picture> {
  const signature = String.fromCharCode(...bytes.subarray(0, 4));
  if (signature === "\x89PNG") {
    return (await import("./png.js")).decodePng(bytes);
  }
  return signature === "GIF8"
    ? (await import("./gif.js")).decodeGif(bytes, decodeInBrowser)
    : decodeInBrowser(withoutExif(bytes));
}

/** Browsers turn a picture by its EXIF orientation, and have no switch for that. */
function withoutExif(bytes: Uint8Array): Uint8Array {
  const copy = new Uint8Array(bytes);
  const [exif, unused, scan] = [0xe1, 0xef, 0xda]; // JPEG's markers
  for (let at = 2; copy[at] === 0xff && copy[at + 1] !== scan; at += 2 + copy[at + 2]! * 256 + copy[at + 3]!) {
    copy[at + 1] = copy[at + 1] === exif ? unused : copy[at + 1]!;
  }
  if (String.fromCharCode(...copy.subarray(8, 16)) === "WEBPVP8X") {
    copy[20]! &= ~8; // the flag for EXIF
  }
  return copy;
}

async function decodeInBrowser(bytes: Uint8Array): Promise<Picture> {
  const bitmap = await createImageBitmap(new Blob([bytes as Uint8Array<ArrayBuffer>]), {
    premultiplyAlpha: "none",
    colorSpaceConversion: "none",
  }).catch(() => {
    throw new Error("it is damaged, or is not a PNG, JPEG, WebP or GIF picture");
  });
  try {
    checkSize(bitmap.width, bitmap.height);
    return readBitmap(bitmap);
  } finally {
    bitmap.close();
  }
}

/** Through a texture, because a 2D canvas premultiplies. */
function readBitmap(bitmap: ImageBitmap): Picture {
  const { width, height } = bitmap;
  const gl = new OffscreenCanvas(1, 1).getContext("webgl2");
  if (!gl) {
    throw new Error("only PNG pictures can be read without WebGL 2");
  }
  const pixels = new Uint8Array(width * height * 4);
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  const failed = gl.getError() !== gl.NO_ERROR;
  gl.getExtension("WEBGL_lose_context")?.loseContext(); // a page may have only a few
  if (failed) {
    throw new Error(`WebGL cannot hold a picture of ${width}x${height} pixels here`);
  }
  return { width, height, pixels };
}
