// Connections to servers: a WebSocket that always works, and beside it a data channel for unreliable messages.
import { openChannel } from "./channel.js";
import { pageUrl } from "./dom.js";

// As WebFrame in shared/net/transport/web_frames.hpp, and as the two that page_links_browser.cpp adds.
const [, unreliable, query, wantsChannel] = [0, 1, 2, 3];
const [opened, closed] = [100, 101];

const connectTimeoutMs = 8000;
const maxWaitingFrames = 4096; // past this the link is closed
const maxWaitingWithUnreliable = 256;
const maxMessageBytes = 1201;
const maxUnsentBytes = 256 * 1024;
const staleBytes = 1024; // an unreliable message that would wait behind this much is dropped
// The server falls back to the WebSocket when the channel stalls, and this end follows it.
const channelSilenceMs = 600;
const channelRetryMs = [6000, 15_000, 60_000];

/** The WebSocket's URL, or else why there is none. @param {string} server @param {number} defaultPort */
export function socketUrl(server, defaultPort) {
  const isUrl = /^https?:\/\//.test(server);
  const isSecure = location.protocol === "https:";
  let url;
  try {
    url = new URL(isUrl ? server : `${location.protocol}//${server}`);
  } catch {
    return "that is no server's address";
  }
  if (!isUrl && !isSecure && !/:\d+$/.test(server)) url.port = String(defaultPort);
  if (isSecure && url.protocol !== "https:") return "a page that came by HTTPS cannot reach it: open its own link";
  const folder = url.pathname.replace(/(\/index\.html|\/)?$/, "/");
  return `${url.protocol === "https:" ? "wss" : "ws"}://${url.host}${folder}socket`;
}

class Link {
  /** @type {Uint8Array[]} */
  #frames = [];
  /** @type {Uint8Array | null} */
  #firstQuery = null;
  /** @type {import("./channel.js").Channel | null} */
  #channel = null;
  #heardOnChannelAt = -Infinity;
  #heardOnSocketAt = -Infinity;
  #channelFailures = 0;
  #timer;
  #isClosed = false;
  #socket;
  #onArrival;

  /** @param {string} url @param {() => void} onArrival @param {(build: string) => void} onBuild */
  constructor(url, onArrival, onBuild) {
    this.#onArrival = onArrival;
    this.#socket = new WebSocket(url);
    this.#socket.binaryType = "arraybuffer";
    this.#timer = setTimeout(() => this.close(), connectTimeoutMs);
    this.#socket.onopen = () => {
      clearTimeout(this.#timer);
      if (this.#firstQuery) this.#socket.send(this.#firstQuery);
      this.#take(Uint8Array.of(opened));
    };
    this.#socket.onclose = () => this.close();
    this.#socket.onmessage = ({ data }) => {
      if (typeof data !== "string") {
        const frame = new Uint8Array(data);
        if (frame[0] === unreliable) this.#heardOnSocketAt = performance.now();
        if ((frame[0] ?? closed) <= query) this.#take(frame);
        return;
      }
      const { build, channel } = JSON.parse(data);
      if (build) onBuild(build);
      if (channel) this.#openChannel(channel, new URL(url).hostname);
    };
  }

  /** @param {import("./channel.js").Offer} offer @param {string} host */
  #openChannel(offer, host) {
    this.#channel?.close();
    this.#channel = openChannel(offer, host, {
      onMessage: (bytes) => {
        this.#heardOnChannelAt = performance.now();
        this.#channelFailures = 0;
        this.#take(framed(unreliable, bytes));
      },
      onFailure: () => {
        const waitMs = channelRetryMs[this.#channelFailures++];
        if (waitMs) this.#timer = setTimeout(() => this.send(wantsChannel, new Uint8Array()), waitMs);
      },
    });
  }

  /** @param {Uint8Array} frame */
  #take(frame) {
    if (this.#isClosed || frame.length > maxMessageBytes) return;
    if (this.#frames.length >= maxWaitingFrames) this.close();
    else if (frame[0] !== unreliable || this.#frames.length < maxWaitingWithUnreliable) this.#frames.push(frame);
    this.#onArrival();
  }

  /** @param {number} kind @param {Uint8Array} bytes */
  send(kind, bytes) {
    const socket = this.#socket;
    if (socket.readyState !== WebSocket.OPEN) {
      if (kind === query) this.#firstQuery = framed(kind, bytes);
    } else if (kind === unreliable && this.#doesServerUseChannel) {
      this.#channel?.send(bytes, staleBytes);
    } else if (socket.bufferedAmount > maxUnsentBytes) {
      this.close();
    } else if (kind !== unreliable || socket.bufferedAmount < staleBytes) {
      socket.send(framed(kind, bytes));
    }
  }

  get #doesServerUseChannel() {
    const since = performance.now() - channelSilenceMs;
    return this.#heardOnChannelAt > since && this.#heardOnSocketAt < since;
  }

  receive() {
    return this.#frames.shift();
  }

  get unsentBytes() {
    return this.#socket.bufferedAmount;
  }

  close() {
    if (this.#isClosed) return;
    this.#isClosed = true;
    clearTimeout(this.#timer);
    this.#channel?.close();
    this.#socket.close();
    this.#frames.push(Uint8Array.of(closed));
  }
}

/** @param {number} kind @param {Uint8Array} bytes */
function framed(kind, bytes) {
  const frame = new Uint8Array(1 + bytes.length);
  frame[0] = kind;
  frame.set(bytes, 1);
  return frame;
}

export class Links {
  /** Called when a message has come. */
  onArrival = () => {};
  /** @type {Map<number, Link>} */
  #links = new Map();
  #lastId = 0;
  #onHomeBuild;

  /** @param {(build: string) => void} onHomeBuild told which build the page's own server has */
  constructor(onHomeBuild) {
    this.#onHomeBuild = onHomeBuild;
  }

  /** @param {string} url */
  open(url) {
    const onBuild = url === socketUrl(pageUrl, 0) ? this.#onHomeBuild : () => {};
    this.#links.set(++this.#lastId, new Link(url, () => this.onArrival(), onBuild));
    return this.#lastId;
  }

  /** @param {number} id */
  get(id) {
    const link = this.#links.get(id);
    if (!link) throw new Error(`there is no link ${id}`);
    return link;
  }

  /** @param {number} id */
  close(id) {
    this.get(id).close();
    this.#links.delete(id);
  }
}
