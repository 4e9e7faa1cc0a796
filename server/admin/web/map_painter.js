// Draws a room as cells, boxes and names. It knows no game.

/** @import { Entity, Terrain } from "./types.js" */
/** @typedef {{picture: HTMLCanvasElement, width: number, height: number}} Ground Its size is in the world's pixels. */
/** @typedef {{x: number, y: number, w: number, h: number}} Box */

export const playerColour = "#ffd25e";
const thingColours = [
  "#7aa2f7", "#5cc9ae", "#c79bf2", "#f2866d", "#b5e8ff", "#b4dd5c", "#f7a8cf", "#f4f0e6",
  "#e5383b", "#2fa84f", "#e040d0", "#ff9022", "#8f8f9c", "#00b7e0", "#8a5cff",
];
const cellColours = { empty: "#121a33", solid: "#5e4c36", surface: "#b39463", special: "#27407e" };
const linesPerCell = 3; // the top one is what can be stood on
const marginPx = 8;
const labelHeightPx = 14;
const mostLabels = 64;

/** @type {Map<string, string>} */
const givenColours = new Map();

/** An archetype keeps the colour it first gets. @param {string} archetype */
export function colourOf(archetype) {
  const colour = givenColours.get(archetype) ?? thingColours[givenColours.size % thingColours.length] ?? playerColour;
  givenColours.set(archetype, colour);
  return colour;
}

/** @param {HTMLCanvasElement} canvas */
function penOf(canvas) {
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("this browser cannot draw on a canvas");
  return pen;
}

/** @param {Terrain} terrain @returns {Ground} */
export function paintGround({ rows, cell_w, cell_h }) {
  const picture = document.createElement("canvas");
  picture.width = rows[0]?.length ?? 1;
  picture.height = rows.length * linesPerCell;
  const pen = penOf(picture);
  rows.forEach((row, y) => {
    /** @param {string} cells @param {RegExp} pattern @param {string} colour @param {number} lines */
    const paintRuns = (cells, pattern, colour, lines) => {
      pen.fillStyle = colour;
      for (const run of cells.matchAll(pattern)) pen.fillRect(run.index, y * linesPerCell, run[0].length, lines);
    };
    paintRuns(row, /.+/g, cellColours.empty, linesPerCell);
    paintRuns(row, /#+/g, cellColours.solid, linesPerCell);
    paintRuns(row, /\^+/g, cellColours.special, linesPerCell);
    const uncovered = row.replace(/#/g, (cell, x) => ((rows[y - 1]?.[x] ?? "#") === "#" ? "." : cell));
    paintRuns(uncovered, /[#-]+/g, cellColours.surface, 1);
  });
  return { picture, width: picture.width * cell_w, height: rows.length * cell_h };
}

/** @param {Box} a @param {Box} b */
const overlap = (a, b) => a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;

/**
 * A name that would cover another is left out.
 * @param {CanvasRenderingContext2D} pen @param {(Box & {name?: string})[]} players @param {number} widthPx
 */
function paintNames(pen, players, widthPx) {
  /** @type {Box[]} */
  const taken = [];
  pen.font = "11px system-ui, sans-serif";
  pen.textBaseline = "middle";
  for (const { name = "", x, y, w } of players) {
    const width = pen.measureText(name).width + 6;
    const left = Math.max(0, Math.min(x + (w - width) / 2, widthPx - width));
    const label = { x: left, y: Math.max(0, y - labelHeightPx - 2), w: width, h: labelHeightPx };
    if (taken.some((other) => overlap(label, other))) continue;
    pen.fillStyle = "#090b14b0";
    pen.fillRect(label.x, label.y, label.w, label.h);
    pen.fillStyle = "#eddfc3";
    pen.fillText(name, label.x + 3, label.y + label.h / 2);
    taken.push(label);
    if (taken.length === mostLabels) return;
  }
}

/** @param {HTMLCanvasElement} canvas @param {Ground} ground @param {Entity[]} entities */
export function paintMap(canvas, ground, entities) {
  const { clientWidth, clientHeight } = canvas;
  canvas.width = Math.round(clientWidth * devicePixelRatio);
  canvas.height = Math.round(clientHeight * devicePixelRatio);
  const pen = penOf(canvas);
  pen.scale(devicePixelRatio, devicePixelRatio);
  const scale = Math.min((clientWidth - 2 * marginPx) / ground.width, (clientHeight - 2 * marginPx) / ground.height);
  const left = (clientWidth - ground.width * scale) / 2;
  const top = (clientHeight - ground.height * scale) / 2;
  pen.imageSmoothingEnabled = ground.height * scale * devicePixelRatio < ground.picture.height;
  pen.drawImage(ground.picture, left, top, ground.width * scale, ground.height * scale);

  const boxes = entities.map((entity) => {
    const leastPx = entity.name === undefined ? 3 : 5;
    const [w, h] = [Math.max(leastPx, entity.w * scale), Math.max(leastPx, entity.h * scale)];
    const x = left + (entity.x + entity.w / 2) * scale - w / 2;
    return { ...entity, x, y: top + (entity.y + entity.h) * scale - h, w, h };
  });
  for (const { archetype, x, y, w, h } of boxes.filter((box) => box.name === undefined)) {
    pen.strokeStyle = colourOf(archetype);
    pen.fillStyle = `${colourOf(archetype)}50`;
    pen.fillRect(x, y, w, h);
    pen.strokeRect(x + 0.5, y + 0.5, w - 1, h - 1);
  }
  const players = boxes.filter((box) => box.name !== undefined);
  paintNames(pen, players, clientWidth);
  pen.fillStyle = playerColour;
  for (const { x, y, w, h } of players) pen.fillRect(x, y, w, h);
}
