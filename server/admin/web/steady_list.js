// Lists whose rows hold still under the pointer, so that a click reaches the row that it was aimed at.
import { element, keyedList } from "./dom.js";

/** @import { Row } from "./dom.js" */

// Past this many gaps, a list under a pointer that was left there closes up.
const mostGaps = 20;

/** What redraws each steady list. @type {Map<Element, () => void>} */
const redraws = new Map();
/** @type {Element | undefined} */
let held;
/** @type {HTMLElement[]} */
let pinned = [];

/** Fixes the height of the page and of the panels above a list, which would otherwise move it. @param {Element} list */
function pinLayoutAround(list) {
  const { top } = list.getBoundingClientRect();
  const parts = [...document.querySelectorAll("#board > *, .record-lists > *")];
  const panels = parts.filter((one) => one instanceof HTMLElement);
  pinned = panels.filter((panel) => panel.getBoundingClientRect().bottom <= top);
  for (const panel of pinned) {
    panel.style.height = `${panel.getBoundingClientRect().height}px`;
    panel.style.overflowY = "auto";
  }
  document.body.style.minHeight = `${document.body.getBoundingClientRect().height}px`;
}

/** @param {EventTarget | null} target */
function holdListAt(target) {
  const list = [...redraws.keys()].find((one) => target instanceof Node && one.contains(target));
  if (list === held) return;
  const released = held;
  held = list;
  for (const panel of pinned) panel.style.height = panel.style.overflowY = "";
  pinned = [];
  document.body.style.minHeight = "";
  if (released) redraws.get(released)?.();
  if (list) pinLayoutAround(list);
}

/** A finger has no position between taps, so it holds the list that it tapped last. Typing releases the list. */
export function holdListsUnderPointer() {
  const capture = { capture: true };
  const follow = (/** @type {PointerEvent} */ event) => {
    if (event.pointerType !== "touch") holdListAt(event.type === "pointerleave" ? null : event.target);
  };
  const tap = (/** @type {MouseEvent} */ click) => {
    if (click.detail > 0) holdListAt(click.target);
  };
  document.addEventListener("pointermove", follow, capture);
  document.documentElement.addEventListener("pointerleave", follow);
  document.addEventListener("click", tap, capture);
  for (const type of ["keydown", "input"]) document.addEventListener(type, () => holdListAt(null), capture);
}

export const isHeld = (/** @type {Element} */ list) => list === held;

/**
 * As keyedList. But under the pointer, a row that goes leaves a gap, and a new one comes at the end.
 * @template Item
 * @param {HTMLElement} parent @param {(item: Item) => string} keyOf @param {(item: Item) => Row<Item>} makeRow
 */
export function steadyList(parent, keyOf, makeRow) {
  /** @type {Item[]} */
  let latest = [];
  const showRows = keyedList(parent, keyOf, makeRow);
  const leaveGap = (/** @type {HTMLElement} */ row) => {
    const gap = element("div", "gap");
    gap.style.height = `${row.getBoundingClientRect().height}px`;
    row.replaceWith(gap);
  };
  const draw = () => {
    const gaps = parent.querySelectorAll(".gap");
    const holdsStill = isHeld(parent) && gaps.length < mostGaps;
    if (!holdsStill) for (const gap of gaps) gap.remove();
    showRows(latest, holdsStill ? leaveGap : undefined);
  };
  redraws.set(parent, draw);
  return (/** @type {Item[]} */ items) => {
    latest = items;
    draw();
  };
}
