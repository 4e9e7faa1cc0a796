// Numbers and messages as people read them.

const threeDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export const dateAndTime = (/** @type {number} */ unixS) => dates.format(unixS * 1000);
export const count = (/** @type {number} */ number) => number.toLocaleString("en");
export const milliseconds = (/** @type {number} */ ms) => `${threeDigits.format(Math.round(ms * 100) / 100)} ms`;
export const percent = (/** @type {number} */ share) => `${(share * 100).toFixed(1)}%`;

/** @param {number} number @param {string} noun */
export const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

/** @param {number} size */
export function bytes(size) {
  const power = [1e3, 1e6, 1e9].filter((unit) => size >= unit * 0.9995).length;
  return `${threeDigits.format(Math.round(size) / 1000 ** power)} ${["B", "kB", "MB", "GB"][power]}`;
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 120) return `${Math.max(0, Math.floor(seconds))} s`;
  if (seconds < 2 * 3600) return `${Math.floor(seconds / 60)} min`;
  if (seconds < 2 * 86400) return `${Math.floor(seconds / 3600)} h`;
  return `${Math.floor(seconds / 86400)} days`;
}

/** As 1:23.45. @param {number} seconds */
export function stopwatch(seconds) {
  const hundredths = Math.round(seconds * 100);
  return `${Math.floor(hundredths / 6000)}:${((hundredths % 6000) / 100).toFixed(2).padStart(5, "0")}`;
}

/** Keeps a name that runs right to left from reordering the sentence around it. @param {string} name */
export const isolated = (name) => `\u2068${name}\u2069`;

/** As in "Ada, Bo, Cy or 2 others". @param {string[]} names */
export function anyOf(names) {
  const shown = names.slice(0, 3).map(isolated);
  if (names.length > shown.length) shown.push(counted(names.length - shown.length, "other"));
  return new Intl.ListFormat("en-GB", { type: "disjunction" }).format(shown);
}

export const messageOf = (/** @type {unknown} */ error) => (error instanceof Error ? error.message : String(error));

/** @param {(string | false | null)[]} parts */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");
