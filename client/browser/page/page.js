// Loads the client, and drives its frames.
import createClient from "./client.js";
import { byId, pageUrl, showProblem } from "./dom.js";
import { Files } from "./files.js";
import { Keyboard } from "./keyboard.js";
import { loadFont } from "./lettering.js";
import { Links } from "./link.js";
import { makeServices } from "./services.js";
import { takeSwipes } from "./swipe.js";
import { TouchControls } from "./touch.js";

/** @typedef {import("./client.js").Client} Client */

// As PageState in run_client_browser.cpp.
const [failed, , playing, typing, typingPassword] = [0, 1, 2, 3, 4];
// A browser stops the frames of a page that is hidden, but not its messages.
const framesStoppedMs = 100;
const unseenIntervalMs = 12;
const { build = "", program = "", wasmBytes = "" } = document.documentElement.dataset;

/** What keeps this browser from running the game, or nothing. */
function obstacle() {
  const update = "Use a current Chrome, Edge, Firefox or Safari.";
  if (typeof WebAssembly !== "object") return `This browser has no WebAssembly, or it is turned off. ${update}`;
  if (!("Exception" in WebAssembly) || !("Segmenter" in Intl)) return `This browser is too old. ${update}`;
  if (!document.createElement("canvas").getContext("webgl")) {
    return "This browser has no WebGL. Turn on hardware acceleration in its settings.";
  }
  return "";
}

/** @param {WebAssembly.Imports} imports */
async function instantiate(imports) {
  const response = await fetch(new URL("client.wasm", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`the download failed with status ${response.status}`);
  const progress = byId("progress", HTMLProgressElement);
  progress.max = Number(wasmBytes);
  progress.value = 0;
  const counter = new TransformStream({
    transform(piece, stream) {
      progress.value += piece.length;
      stream.enqueue(piece);
    },
  });
  // Some static hosts give the file another type, which the compiler would refuse.
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.instantiateStreaming(new Response(response.body.pipeThrough(counter), { headers }), imports);
}

async function homeServer() {
  const response = await fetch("server.json").catch(() => null);
  return response?.ok && response.headers.get("Content-Type") === "application/json" ? pageUrl : "";
}

/** Once for each build, in case a cache keeps giving the old page. @param {string} serversBuild */
function reloadIfOutdated(serversBuild) {
  if (serversBuild === build || history.state?.reloadedFor === serversBuild) return;
  history.replaceState({ reloadedFor: serversBuild }, "");
  location.reload();
}

/** @param {Client} client */
function takeRecordings(client) {
  const maxBytes = 512 * 2 ** 20;
  const watch = async (/** @type {File | undefined} */ file) => {
    if (!file) return;
    if (file.size > maxBytes) return alert("A browser opens recordings of up to 512 MiB.");
    client.FS.writeFile("/recording.mrec", new Uint8Array(await file.arrayBuffer()));
    return client._mastaba_watch();
  };
  const picker = byId("file", HTMLInputElement);
  picker.addEventListener("change", async () => {
    await watch(picker.files?.[0]);
    picker.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    watch(event.dataTransfer?.files[0]);
  });
}

/** @param {Client} client @param {Links} links @param {TouchControls} touch @param {Keyboard} keyboard */
function runFrames(client, links, touch, keyboard) {
  let hasFailed = false;
  let drawnAt = performance.now();
  let updatedAt = drawnAt;
  const frame = (/** @type {boolean} */ isSeen) => {
    updatedAt = performance.now();
    // It stays so if the module traps.
    hasFailed = true;
    const state = client._mastaba_frame(isSeen ? 1 : 0);
    hasFailed = state === failed;
    return state;
  };
  const draw = () => {
    if (hasFailed) return;
    const state = frame(true);
    drawnAt = performance.now();
    touch.show(state === playing);
    keyboard.show(state >= typing, touch.isInUse, state === typingPassword);
    requestAnimationFrame(draw);
  };
  const keepUp = () => {
    const now = performance.now();
    const areFramesStopped = document.hidden || now - drawnAt > framesStoppedMs;
    if (!hasFailed && areFramesStopped && now - updatedAt > unseenIntervalMs) frame(false);
  };
  links.onArrival = keepUp;
  setInterval(keepUp, 250);
  requestAnimationFrame(draw);
  addEventListener("pagehide", () => hasFailed || client._mastaba_save());
  addEventListener("error", (event) => hasFailed && showProblem(`The game has stopped: ${event.message}`));
}

async function start() {
  const problem = obstacle();
  if (problem) return showProblem(problem);
  byId("message", HTMLElement).textContent = "Loading";
  const canvas = byId("canvas", HTMLCanvasElement);
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("webglcontextlost", () => location.reload());
  addEventListener("hashchange", () => location.reload());

  const [home, files] = [homeServer(), Files.open(program)];
  /** @type {Client} */
  const client = await new Promise((resolve, reject) => {
    /** @param {WebAssembly.Imports} imports @param {(instance: WebAssembly.Instance) => void} done */
    const instantiateWasm = (imports, done) => void instantiate(imports).then(({ instance }) => done(instance), reject);
    createClient({ canvas, instantiateWasm }).then(resolve, reject);
  });
  const fontStart = client._mastaba_font();
  await loadFont(client.HEAPU8.slice(fontStart, fontStart + client._mastaba_font_bytes()));
  (await files).restore(client.FS);

  const links = new Links(reloadIfOutdated);
  const keyboard = new Keyboard(client);
  const touch = new TouchControls(client);
  Object.assign(client, { serve: makeServices({ home: await home, files: await files, links, touch, keyboard }) });
  if (client.callMain() !== 0) return undefined;
  // A script that measures the game can ask for the newest snapshot's tick.
  Object.assign(window, { snapshotTick: () => client._mastaba_snapshot_tick() });
  takeRecordings(client);
  takeSwipes(canvas, () => !touch.isPlaying);
  runFrames(client, links, touch, keyboard);
  byId("cover", HTMLElement).hidden = true;
  return undefined;
}

start().catch((error) => showProblem(`The game cannot start: ${error.message ?? error}`));
