// In menus a finger scrolls by swiping, and clicks only when it is lifted where it came down.

const tapRadiusPx = 10;
// A wheel's 100 px are one notch, which scrolls a menu by about 60 px.
const wheelPerSwipe = 100 / 60;

/** @param {HTMLCanvasElement} canvas @param {() => boolean} isInMenu */
export function takeSwipes(canvas, isInMenu) {
  /** @type {{startY: number, lastY: number, isSwipe: boolean} | null} */
  let finger = null;

  /** @param {TouchEvent} event */
  const follow = (event) => {
    const [touch] = event.changedTouches;
    if (!touch || event.target !== canvas) return;
    const { clientX, clientY } = touch;
    if (event.type === "touchstart") finger = isInMenu() ? { startY: clientY, lastY: clientY, isSwipe: false } : null;
    if (!finger) return;
    // SDL would make a click of it at once.
    event.stopImmediatePropagation();
    event.preventDefault();
    const mouse = (/** @type {string} */ type) =>
      canvas.dispatchEvent(new MouseEvent(type, { clientX, clientY, bubbles: true }));
    if (event.type === "touchstart") mouse("mousemove");
    finger.isSwipe ||= Math.abs(clientY - finger.startY) > tapRadiusPx;
    if (finger.isSwipe)
      canvas.dispatchEvent(new WheelEvent("wheel", { deltaY: (finger.lastY - clientY) * wheelPerSwipe }));
    else if (event.type === "touchend") ["mousemove", "mousedown", "mouseup"].forEach(mouse);
    finger.lastY = clientY;
  };
  for (const type of /** @type {const} */ (["touchstart", "touchmove", "touchend"])) {
    addEventListener(type, follow, { capture: true, passive: false });
  }
}
