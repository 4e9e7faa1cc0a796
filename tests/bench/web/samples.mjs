// How players of each kind are started and watched.
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";

import { build, newPage, untilCarriedBy } from "../../client/browser/rig.mjs";

export const run = promisify(execFile);

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];
}

/** Pairs of the time of day in milliseconds and the newest tick, one for each frame. */
export async function nativeFrames(server, name, seconds) {
  const { stdout } = await run(join(build, "bin/tick-probe"), [server, name, String(seconds)]);
  const lines = stdout.trim().split("\n");
  return lines.map((line) => line.split(" ").map(Number));
}

// It runs in the page.
function recordFrames() {
  const request = globalThis.requestAnimationFrame;
  globalThis.drawn = [];
  globalThis.requestAnimationFrame = (draw) =>
    request((now) => {
      const start = performance.now();
      draw(now);
      globalThis.drawn.push([performance.timeOrigin + start, globalThis.snapshotTick(), performance.now() - start]);
    });
}

/** `way` is "channel" or "socket". */
export async function playingPage(browser, url, way, viewport) {
  const page = await newPage(browser, { viewport });
  await page.addInitScript(recordFrames);
  if (way === "socket") await page.addInitScript(() => delete globalThis.RTCPeerConnection);
  await page.goto(url);
  await untilCarriedBy(page, way);
  return page;
}

/** Since the last call: as from nativeFrames, and then the frame's cost in milliseconds. */
export const takeFrames = (page) => page.evaluate(() => globalThis.drawn.splice(0));
