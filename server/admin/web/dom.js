// Building and updating the page. Strings only ever become text nodes.
import { press } from "./presses.js";

/**
 * @template {Element} T
 * @param {string} selector @param {new () => T} type @param {ParentNode} [within]
 */
export function find(selector, type, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} at ${selector}`);
  return found;
}

export const byId = (/** @type {string} */ id) => find(`#${id}`, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} [className] @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** @param {string} label @param {() => unknown} onClick @param {string} [className] */
export function button(label, onClick, className) {
  const made = element("button", className, label);
  made.type = "button";
  made.addEventListener("click", () => press(made, onClick));
  return made;
}

/**
 * Leaves unchanged text alone, so that it stays selected and is not read aloud again.
 * @param {Element} target @param {string | number} text
 */
export function setText(target, text) {
  if (target.textContent !== String(text)) target.textContent = String(text);
}

/**
 * @template Item
 * @typedef {{node: HTMLElement, show: (item: Item) => void}} Row
 */

/**
 * Gives a function that makes the parent's children show a list. An item keeps its row, and the row its focus.
 * Given `retire`, it moves no row, puts new ones at the end, and leaves it to `retire` to take a row away.
 * @template Item
 * @param {HTMLElement} parent @param {(item: Item) => string} keyOf @param {(item: Item) => Row<Item>} makeRow
 */
export function keyedList(parent, keyOf, makeRow) {
  /** @type {Map<string, Row<Item>>} */
  let rows = new Map();
  /** @param {Item[]} items @param {(row: HTMLElement) => void} [retire] */
  return (items, retire) => {
    const before = rows;
    rows = new Map();
    for (const item of items) {
      const row = before.get(keyOf(item)) ?? makeRow(item);
      row.show(item);
      rows.set(keyOf(item), row);
    }
    const gone = [...before].filter(([key]) => !rows.has(key)).map(([, row]) => row.node);
    if (retire) {
      for (const node of gone) retire(node);
      parent.append(...[...rows.values()].map((row) => row.node).filter((node) => !node.parentNode));
      return;
    }
    for (const node of gone) node.remove();

    let next = parent.firstElementChild;
    for (const { node } of rows.values()) {
      // Moving a row would take the focus from it, so the others go round it.
      if (node === next || node.contains(document.activeElement)) next = node.nextElementSibling;
      else parent.insertBefore(node, next);
    }
  };
}
