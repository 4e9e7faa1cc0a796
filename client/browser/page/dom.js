/**
 * @template {HTMLElement} Kind
 * @param {string} id @param {new () => Kind} kind @returns {Kind}
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page lacks #${id}`);
  return found;
}

/** Covers the game with a message. @param {string} text */
export function showProblem(text) {
  byId("cover", HTMLElement).hidden = false;
  byId("progress", HTMLElement).hidden = true;
  byId("message", HTMLElement).textContent = text;
}

/** The page's address without its query, its fragment and its file's name. */
export const pageUrl = new URL(".", location.href).href;
