// What the client calls through shared/platform/page.hpp.
import { byId, showProblem } from "./dom.js";
import { lineHeight, linePixels, lineWidth } from "./lettering.js";
import { socketUrl } from "./link.js";
import { boundaries, letterTraits, normalised } from "./unicode.js";

/**
 * @typedef {(bytes: Uint8Array, first: number, second: number) => Uint8Array | string | number | void} Service
 * @typedef {object} Parts
 * @property {string} home
 * @property {import("./files.js").Files} files
 * @property {import("./link.js").Links} links
 * @property {import("./touch.js").TouchControls} touch
 * @property {import("./keyboard.js").Keyboard} keyboard
 */

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const encoder = new TextEncoder();
const text = (/** @type {Uint8Array} */ bytes) => decoder.decode(bytes);

/** A browser allows it only just after a click or a key, and an iPhone never does. */
function setFullScreen(/** @type {boolean} */ isWanted) {
  if (isWanted === Boolean(document.fullscreenElement)) return;
  (isWanted ? document.documentElement.requestFullscreen?.() : document.exitFullscreen())?.catch(() => {});
}

/** One for another server's page would lead astray here. @param {string} invitation @param {string} home */
function showInvitation(invitation, home) {
  const fragment = home && invitation.startsWith(`${home}#`) ? invitation.slice(home.length) : "";
  history.replaceState(history.state, "", location.pathname + location.search + fragment);
}

/** @param {Parts} parts */
export function makeServices({ home, files, links, touch, keyboard }) {
  /** @type {Record<string, Service>} */
  const services = {
    home_server: () => home,
    in_query: (key) => new URLSearchParams(location.search).get(text(key)) ?? "",
    token_in_link: () => new URLSearchParams(location.hash.slice(1)).get("token") ?? "",
    fragment: () => location.hash,
    show_invitation: (invitation) => showInvitation(text(invitation), home),
    fail: (message) => showProblem(`The game has stopped: ${text(message)}`),
    keep_file: (path) => files.keep(text(path)),
    ask_for_recording: () => byId("file", HTMLInputElement).click(),
    set_full_screen: (_, isWanted) => setFullScreen(isWanted !== 0),
    set_touch_layout: (json) => touch.build(JSON.parse(text(json))),
    copy: (copied) => keyboard.copy(text(copied)),

    socket_url: (server, defaultPort) => socketUrl(text(server), defaultPort),
    with_port: (url, port) => Object.assign(new URL(text(url)), { port }).href,
    open_link: (url) => links.open(text(url)),
    close_link: (_, id) => links.close(id),
    send: (bytes, id, kind) => links.get(id).send(kind, bytes),
    receive: (_, id) => links.get(id).receive(),
    unsent_bytes: (_, id) => links.get(id).unsentBytes,

    line_width: (line, sizePx) => lineWidth(text(line), sizePx),
    line_height: (_, sizePx) => lineHeight(sizePx),
    line_pixels: (line, sizePx, widthPx) => linePixels(text(line), sizePx, widthPx),
    letter_traits: (_, letter) => letterTraits(letter),
    normalised: (bytes, form) => normalised(text(bytes), form),
    boundaries: (bytes, kind) => boundaries(text(bytes), kind),
  };
  /** @param {string} name @param {Uint8Array} bytes @param {number} first @param {number} second */
  return (name, bytes, first, second) => {
    const service = services[name];
    if (!service) throw new Error(`the page has no service ${name}`);
    const result = service(bytes, first, second);
    return result instanceof Uint8Array ? result : encoder.encode(String(result ?? ""));
  };
}
