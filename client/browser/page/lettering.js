// Lines of text, drawn by the browser in the client's own font.

const family = "built-in";
const ascentShare = 0.928; // these two are DejaVu Sans's, of its size
const heightShare = 1.164;
const canvas = document.createElement("canvas");
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));

/** @param {Uint8Array<ArrayBuffer>} bytes */
export async function loadFont(bytes) {
  const fonts = /** @type {FontFaceSet & Set<FontFace>} */ (document.fonts);
  fonts.add(await new FontFace(family, bytes, { weight: "bold" }).load());
}

/** @param {number} sizePx */
function useSize(sizePx) {
  const font = `bold ${sizePx}px ${family}, sans-serif`;
  if (context.font !== font) context.font = font;
}

/** @param {string} line */
const shown = (line) => line.replace(/[\p{Cc}\p{Bidi_Control}]/gu, "");

/** @param {number} sizePx */
export const lineHeight = (sizePx) => Math.ceil(heightShare * sizePx);

/** @param {string} line @param {number} sizePx */
export function lineWidth(line, sizePx) {
  useSize(sizePx);
  return Math.ceil(context.measureText(shown(line)).width);
}

/** In RGBA. @param {string} line @param {number} sizePx @param {number} widthPx */
export function linePixels(line, sizePx, widthPx) {
  const heightPx = lineHeight(sizePx);
  if (canvas.width < widthPx) canvas.width = widthPx;
  if (canvas.height < heightPx) canvas.height = heightPx;
  useSize(sizePx);
  context.clearRect(0, 0, widthPx, heightPx);
  context.fillStyle = "white";
  context.fillText(shown(line), 0, Math.ceil(ascentShare * sizePx));
  return new Uint8Array(context.getImageData(0, 0, widthPx, heightPx).data.buffer);
}
