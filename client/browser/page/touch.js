// On-screen controls, made from the game's actions. They appear at the first touch, and go at the first key.
import { byId } from "./dom.js";

/** @typedef {{position: number, label: string, place: string}} Action */

const escape = 27;
const fullTiltShare = 0.7; // of a stick's radius

/** @param {string} className @param {(Node | string)[]} children */
function box(className, ...children) {
  const made = document.createElement("div");
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * Tells where the finger is from when it touches the control, and null when it lets go.
 * @param {HTMLElement} control @param {(finger: PointerEvent | null) => void} follow
 */
function whileHeld(control, follow) {
  control.addEventListener("pointerdown", (event) => {
    control.setPointerCapture(event.pointerId);
    control.classList.add("held");
    follow(event);
  });
  control.addEventListener("pointermove", (event) => control.hasPointerCapture(event.pointerId) && follow(event));
  control.addEventListener("lostpointercapture", () => {
    control.classList.remove("held");
    follow(null);
  });
  // Otherwise the browser makes a click of it too.
  control.addEventListener("touchstart", (event) => event.preventDefault());
  return control;
}

export class TouchControls {
  isInUse = matchMedia("(pointer: coarse)").matches;
  isPlaying = false;
  #layer = byId("touch", HTMLElement);
  #client;
  /** @type {Set<number>} */
  #held = new Set();

  /** @param {import("./client.js").Client} client */
  constructor(client) {
    this.#client = client;
    addEventListener("pointerdown", (event) => (this.isInUse = event.pointerType === "touch"), { capture: true });
    addEventListener("keydown", (event) => event.target instanceof HTMLInputElement || (this.isInUse = false));
  }

  /** @param {number} position @param {number} travel */
  #press(position, travel) {
    if (travel > 0) this.#held.add(position);
    else this.#held.delete(position);
    this.#client._mastaba_touch(position, travel);
  }

  /** @param {Action} action */
  #button({ position, label }) {
    return whileHeld(box("control", label), (finger) => this.#press(position, finger ? 1 : 0));
  }

  /** None if the game has no such stick. @param {Action[]} actions @param {string} name */
  #stick(actions, name) {
    const ways = actions.filter(({ place }) => place.startsWith(`${name} `));
    if (ways.length === 0) return [];
    const knob = box("knob");
    const stick = box(`control stick ${name}`, knob);
    whileHeld(stick, (finger) => {
      const { left, top, width } = stick.getBoundingClientRect();
      const reachPx = (width / 2) * fullTiltShare;
      const offset = finger ? [finger.clientX - left - width / 2, finger.clientY - top - width / 2] : [0, 0];
      const [x = 0, y = 0] = offset.map((px) => px / Math.max(reachPx, Math.hypot(...offset)));
      knob.style.translate = `${x * reachPx}px ${y * reachPx}px`;
      /** @type {Record<string, number>} */
      const travels = { left: -x, right: x, up: -y, down: y };
      for (const { position, place } of ways) {
        this.#press(position, Math.max(0, travels[place.slice(name.length + 1)] ?? 0));
      }
    });
    return [stick];
  }

  /** @param {Action[]} actions */
  build(actions) {
    const buttons = (/** @type {string} */ where) =>
      actions.filter(({ place }) => place === where).map((action) => this.#button(action));
    const back = whileHeld(box("control back", "Back"), (finger) => finger || this.#client._mastaba_type(escape));
    this.#layer.replaceChildren(
      box("group left", ...this.#stick(actions, "move")),
      box("group right", ...this.#stick(actions, "aim"), box("thumb", ...buttons("thumb"))),
      box("group top", ...buttons("top")),
      back,
    );
  }

  /** Call it after each frame. @param {boolean} isPlaying */
  show(isPlaying) {
    this.isPlaying = isPlaying;
    this.#layer.hidden = !this.isInUse;
    this.#layer.classList.toggle("play", isPlaying);
    // A control that is hidden under a finger never hears it let go.
    if (!isPlaying) for (const position of this.#held) this.#press(position, 0);
  }
}
