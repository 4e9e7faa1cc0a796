// The parts of a dialog that shows facts.
import { element } from "./dom.js";

/**
 * Each value of an object under its dotted name, however the object nests.
 * @param {unknown} value @param {string} [name] @returns {[name: string, text: string][]}
 */
export function fieldsOf(value, name = "") {
  if (typeof value === "boolean") return [[name, value ? "yes" : "no"]];
  if (value === null || typeof value !== "object") return [[name, String(value ?? "–")]];
  return Object.entries(value).flatMap(([key, inner]) => fieldsOf(inner, name ? `${name}.${key}` : key));
}

/** @param {string} caption @param {string[]} headings @param {string[][]} rows */
export function factTable(caption, headings, rows) {
  if (rows.length === 0) return element("p", "hint", `${caption}: none.`);
  const head = element("thead", "", element("tr", "", ...headings.map((heading) => element("th", "", heading))));
  const cell = (/** @type {string} */ text) => element("td", "", element("bdi", "", text));
  const body = element("tbody", "", ...rows.map((row) => element("tr", "", ...row.map(cell))));
  return element("div", "facts", element("table", "", element("caption", "", caption), head, body));
}
