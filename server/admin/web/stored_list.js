import { button, byId, element, setText } from "./dom.js";
import { entryRow } from "./entry_row.js";
import { messageOf } from "./format.js";
import { steadyList } from "./steady_list.js";

/** @import { Entry } from "./entry_row.js" */
/** @typedef {{entries: Entry[], next: number | null, note?: string}} Page */

/** A list of which the database has too much to fetch at once. A failure shows in the list, and greys no other. */
export class StoredList {
  /** Where each page up to the one that is shown begins. @type {(number | null)[]} */
  #starts = [null];
  /** @type {number | null} */
  #next = null;
  #latestRequest = 0;
  #fetchPage;
  #showRows;
  #note = element("span", "hint");
  #previousButton = button("Previous", () => this.#turnTo(this.#starts.slice(0, -1)), "repeatable");
  #nextButton = button("Next", () => this.#next !== null && this.#turnTo([...this.#starts, this.#next]), "repeatable");

  /**
   * @param {string} id @param {HTMLElement[]} filters Changing one goes back to the first page.
   * @param {(start: number | null) => Promise<Page>} fetchPage
   */
  constructor(id, filters, fetchPage) {
    const list = element("ul", "record-list");
    this.#fetchPage = fetchPage;
    this.#showRows = steadyList(list, (/** @type {Entry} */ entry) => entry.key, entryRow);
    this.#previousButton.hidden = this.#nextButton.hidden = true;
    const footer = element("footer", "", this.#note, element("div", "buttons", this.#previousButton, this.#nextButton));
    byId(id).append(element("div", "filters", ...filters), list, footer);
    for (const filter of filters) filter.addEventListener("input", () => this.#turnTo([null]));
  }

  /** @param {(number | null)[]} starts */
  async #turnTo(starts) {
    if (starts.length === 0) return;
    this.#starts = starts;
    this.#next = null;
    await this.refresh();
  }

  async refresh() {
    const request = ++this.#latestRequest;
    /** @type {Page} */
    const page = await this.#fetchPage(this.#starts.at(-1) ?? null).catch((error) => ({
      entries: [],
      next: null,
      note: `Cannot be shown: ${messageOf(error)}.`,
    }));
    if (request !== this.#latestRequest) return;
    this.#next = page.next;
    this.#showRows(page.entries);
    const isFirst = this.#starts.length === 1;
    setText(this.#note, page.note ?? (page.entries.length === 0 ? "None." : `Page ${this.#starts.length}`));
    this.#previousButton.hidden = this.#nextButton.hidden = isFirst && page.next === null;
    // A button that is really disabled would lose the focus.
    this.#previousButton.setAttribute("aria-disabled", String(isFirst));
    this.#nextButton.setAttribute("aria-disabled", String(page.next === null));
  }
}

/** @param {string} label */
export function searchField(label) {
  const field = element("input");
  field.type = "search";
  field.maxLength = 80;
  field.placeholder = label;
  field.setAttribute("aria-label", label);
  return field;
}
