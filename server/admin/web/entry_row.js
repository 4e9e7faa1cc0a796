// A row of a list: a title, a line of detail, and buttons.
import { button, element, setText } from "./dom.js";

/** @typedef {{verb: string, act: () => unknown}} Action */

/**
 * @typedef {object} Entry
 * @property {string} key
 * @property {string} title
 * @property {string} detail
 * @property {string} [fullName] Names it to a screen reader and a search, where the title does not.
 * @property {Action[]} actions The same number each time.
 */

export const pageSize = 6;

/** @param {Entry} entry */
export function entryRow(entry) {
  const [title, detail] = [element("bdi"), element("p", "hint")];
  const buttons = entry.actions.map((_, index) => button("", () => entry.actions[index]?.act()));
  const show = (/** @type {Entry} */ latest) => {
    entry = latest;
    setText(title, entry.title);
    setText(detail, entry.detail);
    for (const [index, one] of buttons.entries()) {
      setText(one, entry.actions[index]?.verb ?? "");
      one.setAttribute("aria-label", `${one.textContent} ${entry.fullName ?? entry.title}`);
    }
  };
  return { node: element("li", "", element("div", "", title, detail), element("div", "buttons", ...buttons)), show };
}
