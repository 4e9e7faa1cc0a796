import { byId, setText } from "./dom.js";
import { messageOf } from "./format.js";

/** Says how the server is, and greys the page while its figures are old. */
export class Status {
  admitting = true;
  draining = false;
  ticking = true;
  storing = true;
  /** @type {Map<string, unknown>} */
  #failures = new Map();
  #failingSince = "";

  /** @param {string} source @param {unknown} failure Null after a success. */
  note(source, failure) {
    if (this.#failures.size === 0) this.#failingSince = new Date().toLocaleTimeString();
    if (failure) this.#failures.set(source, failure);
    else this.#failures.delete(source);

    const [first] = this.#failures.values();
    const [words, grade] = this.#verdict();
    setText(byId("status"), words);
    byId("status").dataset.grade = grade;
    byId("board").classList.toggle("stale", Boolean(first));
    setText(byId("trouble"), first ? `No news since ${this.#failingSince}: ${messageOf(first)}. Trying again.` : "");
    setText(byId("drain"), this.draining ? "Stop draining" : "Drain");
  }

  /** @returns {[words: string, grade: string]} */
  #verdict() {
    if (!this.ticking && !this.#failures.has("metrics")) return ["The ticks have stopped", "bad"];
    if (this.#failures.size > 0) return ["Unreachable", "bad"];
    if (!this.storing) return ["The database is failing", "bad"];
    if (this.draining) return ["Draining: admitting no new players", "poor"];
    return this.admitting ? ["Admitting players", "good"] : ["Admitting no new players", "poor"];
  }
}
