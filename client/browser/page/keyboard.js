// Text from the system's keyboard, an input method or the clipboard. SDL hears plain keys itself.
import { byId } from "./dom.js";

const [backspace, enter] = [8, 13];

/** Reloading, the developer's tools, zooming and pasting stay with the browser. @param {KeyboardEvent} event */
function isForBrowser(event) {
  const hasCommand = (event.ctrlKey && !event.altKey) || event.metaKey;
  return ["F5", "F12"].includes(event.key) || (hasCommand && /^[rlv0=+-]$/i.test(event.key));
}

export class Keyboard {
  #field = byId("text", HTMLInputElement);
  #client;
  #isWanted = false;
  #isTouched = false;
  /** What the client has been told of the field. @type {string[]} */
  #told = [];

  /** @param {import("./client.js").Client} client */
  constructor(client) {
    this.#client = client;
    for (const type of /** @type {const} */ (["keydown", "keypress"])) {
      addEventListener(type, (event) => this.#filter(event), { capture: true });
    }
    this.#field.addEventListener("input", (event) => {
      if (this.#isTouched || !(event instanceof InputEvent && event.isComposing)) this.#tell();
    });
    this.#field.addEventListener("compositionend", () => this.#tell());
  }

  /** Keeps from SDL the keys that it would swallow. @param {KeyboardEvent} event */
  #filter(event) {
    const isInField = event.target === this.#field;
    const isComposing = event.isComposing || ["Dead", "Process"].includes(event.key);
    if (isForBrowser(event) || (isInField && (this.#isTouched || isComposing))) event.stopImmediatePropagation();
    if (!isInField || !this.#isTouched || event.type !== "keydown") return;
    if (event.key === "Backspace" && this.#field.value === "") this.#client._mastaba_type(backspace);
    if (event.key !== "Enter") return;
    this.#client._mastaba_type(enter);
    this.#clear();
    this.#field.blur();
  }

  // A phone's keyboard rewrites whole words, so the client is told the difference.
  #tell() {
    const letters = [...this.#field.value.toWellFormed()];
    let same = 0;
    while (same < this.#told.length && this.#told[same] === letters[same]) same++;
    for (let count = same; count < this.#told.length; count++) this.#client._mastaba_type(backspace);
    for (const letter of letters.slice(same)) this.#client._mastaba_type(letter.codePointAt(0) ?? 0);
    this.#told = letters;
    if (!this.#isTouched) this.#clear();
  }

  #clear() {
    this.#field.value = "";
    this.#told = [];
  }

  /** Call it after each frame. @param {boolean} isWanted @param {boolean} isTouched @param {boolean} isSecret */
  show(isWanted, isTouched, isSecret) {
    const type = isSecret && isTouched ? "password" : "text";
    if (this.#field.type !== type) {
      this.#clear();
      this.#field.type = type;
    }
    this.#isTouched = isTouched;
    this.#field.classList.toggle("shown", isWanted && isTouched);
    if (isWanted && (!this.#isWanted || !isTouched) && document.activeElement !== this.#field) this.#field.focus();
    if (!isWanted && this.#isWanted) {
      this.#clear();
      this.#field.blur();
    }
    this.#isWanted = isWanted;
  }

  /** A plain HTTP page has no clipboard API. Where the browser refuses, the user gets the text to copy by hand. */
  copy(/** @type {string} */ text) {
    const fill = (/** @type {ClipboardEvent} */ event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    const wasCopied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    if (!wasCopied) setTimeout(() => prompt("Copy this:", text));
  }
}
