// A server with the built page, on an address that is no loopback. scripts/test-web makes its network.
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { Stack, eventually, launchBrowser } from "../../server/admin/web/rig.js";

export { eventually, sleep };
export const build = resolve(process.env.MASTABA_BUILD ?? "build");
export const pageOf = (game) => join(build, "wasm/pages", `${game}-client`);
export const host = "10.77.0.1";
export const link = `http://${host}:27600/`;

export const launch = () => launchBrowser({ mayReach: [host, "fd77::1"], hasWebGl: true });

export class Game extends Stack {
  constructor(name = "mastaba") {
    super(join(build, "bin"), `${name}-server`);
    this.port = "27600";
    this.site = pageOf(name);
  }

  start(...options) {
    return this.startServer("--web-bind", "0.0.0.0", "--web", this.site, ...options);
  }

  async player(name, room = "main") {
    return (await this.api(`rooms/${room}`)).players.find((player) => player.name === name);
  }

  async body(name, room = "main") {
    return (await this.api(`rooms/${room}/entities`)).entities.find((entity) => entity.name === name);
  }
}

// It runs in the page, and counts what comes each way.
function countArrivals() {
  const arrivals = (globalThis.arrivals = { channel: 0, socket: 0, answers: 0 });
  const { RTCPeerConnection, WebSocket } = globalThis;
  const create = RTCPeerConnection.prototype.createDataChannel;
  RTCPeerConnection.prototype.createDataChannel = function (...options) {
    const channel = create.apply(this, options);
    arrivals.isChannelOpen = () => channel.readyState === "open";
    channel.addEventListener("message", () => arrivals.channel++);
    return channel;
  };
  globalThis.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      this.addEventListener("message", ({ data }) => new Uint8Array(data)[0] === 1 && arrivals.socket++);
      this.addEventListener("message", ({ data }) => new Uint8Array(data)[0] === 2 && arrivals.answers++);
    }
  };
}

export async function newPage(browser, options = {}) {
  const context = await browser.newContext({ viewport: { width: 640, height: 360 }, ...options });
  await context.addInitScript(countArrivals);
  const page = await context.newPage();
  page.errors = [];
  page.on("pageerror", (error) => page.errors.push(error.message));
  return page;
}

export const tickOf = (page) => page.evaluate(() => globalThis.snapshotTick?.() ?? -1).catch(() => -1);
export const untilPlaying = (page) => eventually(async () => (await tickOf(page)) >= 0);

/** Waits until 30 unreliable messages in a row have come that way: by "channel" or by "socket". */
export function untilCarriedBy(page, way) {
  const other = way === "channel" ? "socket" : "channel";
  let before = { channel: -1, socket: -1 };
  return eventually(async () => {
    const now = await page.evaluate(() => ({
      channel: globalThis.arrivals.channel,
      socket: globalThis.arrivals.socket,
    }));
    if (now[other] !== before[other]) before = now;
    return now[way] - before[way] >= 30;
  });
}
