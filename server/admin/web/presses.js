// Keeps a double click or a repeated key from running an action twice.

const repeatMs = 700;
const repeatPx = 4;

/**
 * Drops the second click of a pair, since what lies under the pointer may have changed after the first.
 * Buttons of the class "repeatable", which change nothing on the server, take every click.
 */
export function dropRepeatedClicks() {
  /** @type {MouseEvent | null} */
  let last = null;
  const onClick = (/** @type {MouseEvent} */ click) => {
    const isFromPointer = click.detail > 0;
    if (!isFromPointer) return;
    const isRepeat =
      last !== null &&
      click.timeStamp - last.timeStamp < repeatMs &&
      Math.hypot(click.clientX - last.clientX, click.clientY - last.clientY) <= repeatPx;
    if (!isRepeat) {
      last = click;
    } else if (click.target instanceof Element && click.target.closest("button:not(.repeatable)")) {
      click.preventDefault();
      click.stopPropagation();
    }
  };
  document.addEventListener("click", onClick, { capture: true });
  for (const type of ["input", "keydown"]) document.addEventListener(type, () => (last = null), { capture: true });
}

/**
 * Runs a button's action. While one that gives a promise is under way, and for a moment after the press, the
 * button does nothing. It is not really disabled, since it would lose the focus.
 * @param {HTMLElement} button @param {() => unknown} action
 */
export async function press(button, action) {
  if (button.getAttribute("aria-disabled") === "true") return;
  const result = action();
  if (!(result instanceof Promise)) return;
  button.setAttribute("aria-disabled", "true");
  await Promise.allSettled([result, new Promise((resolve) => setTimeout(resolve, repeatMs))]);
  button.removeAttribute("aria-disabled");
}
