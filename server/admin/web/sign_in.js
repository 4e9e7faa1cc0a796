// The prompt for the token. A try makes only one request, since the server limits wrong guesses.
import { apiEvents, forgetToken, getJson, storedToken, storeToken } from "./api.js";
import { byId, find } from "./dom.js";
import { messageOf } from "./format.js";

const input = find("#token", HTMLInputElement);

/** @param {boolean} signedIn */
function showSignedIn(signedIn) {
  byId("sign-in").hidden = signedIn;
  for (const id of ["board", "status", "server-actions"]) byId(id).hidden = !signedIn;
}

/** @param {string} reason */
function prompt(reason) {
  forgetToken();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  showSignedIn(false);
  byId("trouble").textContent = "";
  byId("sign-in-error").textContent = reason;
  input.focus();
  input.select();
}

/** @param {() => void} onSignedIn */
export function requireToken(onSignedIn) {
  const enter = () => {
    input.value = "";
    showSignedIn(true);
    onSignedIn();
  };
  byId("sign-in").addEventListener("submit", (event) => {
    event.preventDefault();
    const token = input.value.trim();
    const fitsInHeader = /^[ -~]+$/.test(token);
    if (!fitsInHeader) {
      prompt("a token has only ASCII letters, digits and punctuation");
      return;
    }
    storeToken(token);
    getJson("api/rooms").then(enter, (error) => prompt(messageOf(error)));
  });
  byId("sign-out").addEventListener("click", () => prompt(""));
  apiEvents.addEventListener("refused", (event) => prompt(/** @type {CustomEvent<string>} */ (event).detail));

  if (storedToken() === null) prompt("");
  else enter();
}
