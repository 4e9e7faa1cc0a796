import { button, element, setText } from "./dom.js";
import { count } from "./format.js";

/** Shows a long list a page at a time. */
export class Pager {
  #page = 0;
  #pageSize;
  #range = element("span", "hint");
  #previous;
  #next;

  /** @param {HTMLElement} footer @param {number} pageSize @param {() => void} redraw */
  constructor(footer, pageSize, redraw) {
    const turnBy = (/** @type {number} */ pages) => () => {
      this.#page += pages;
      redraw();
    };
    this.#pageSize = pageSize;
    this.#previous = button("Previous", turnBy(-1), "repeatable");
    this.#next = button("Next", turnBy(1), "repeatable");
    this.#previous.hidden = this.#next.hidden = true;
    footer.append(this.#range, element("div", "buttons", this.#previous, this.#next));
  }

  rewind() {
    this.#page = 0;
  }

  /** @template Item @param {Item[]} items */
  pageOf(items) {
    const lastPage = Math.max(0, Math.ceil(items.length / this.#pageSize) - 1);
    this.#page = Math.max(0, Math.min(this.#page, lastPage));
    const skipped = this.#page * this.#pageSize;
    const shown = items.slice(skipped, skipped + this.#pageSize);
    const range = `${count(skipped + 1)}–${count(skipped + shown.length)} of ${count(items.length)}`;
    setText(this.#range, items.length === 0 ? "None." : range);
    this.#previous.hidden = this.#next.hidden = lastPage === 0;
    // A button that is really disabled would lose the focus.
    this.#previous.setAttribute("aria-disabled", String(this.#page === 0));
    this.#next.setAttribute("aria-disabled", String(this.#page === lastPage));
    return shown;
  }
}
