// Stands in for the Agones sidecar, and for the cluster behind it. What the real one lets pass in silence,
// this one refuses and lists in `faults`.

import { once } from "node:events";
import { createServer } from "node:http";
import { connect, Server as NetServer } from "node:net";
import { text } from "node:stream/consumers";

const queueDelayMs = 300;

/**
 * @param {unknown} condition
 * @param {string} fault
 */
function demand(condition, fault) {
  if (!condition) throw new Error(fault);
}

export class Sidecar {
  port = 0;
  state = "Scheduled";
  /** @type {Record<string, string>} */
  labels = {};
  /** @type {Record<string, string>} */
  annotations = {};
  /** @type {Record<string, {count: number, capacity: number}>} */
  counters;
  /** @type {string[]} */
  faults = [];
  /** @type {string[]} the paths of the calls that it accepted */
  calls = [];
  /** Takes requests and answers none. */
  hangs = false;
  /** The real watch misses a change that comes just as it is opened. */
  watchMissesChanges = false;

  #listener = createServer((request, response) => this.#answer(request, response).catch(() => {}));
  /** @type {Set<import("node:net").Socket>} */
  #connections = new Set();
  /** @type {import("node:net").Socket[]} */
  #portKeepers = [];
  /** @type {Set<import("node:http").ServerResponse>} */
  #watchers = new Set();
  /** @type {Set<NodeJS.Timeout>} */
  #queue = new Set();

  /** @param {Sidecar["counters"]} counters as in the manifest */
  constructor(counters) {
    this.counters = structuredClone(counters);
    this.#listener.on("connection", (socket) => {
      this.#connections.add(socket.on("close", () => this.#connections.delete(socket)));
    });
  }

  async start() {
    await once(this.#listener.listen(this.port, "127.0.0.1"), "listening");
    if (this.port !== 0) return;
    this.port = /** @type {import("node:net").AddressInfo} */ (this.#listener.address()).port;
    // A connection to itself keeps the port from other programs while it is stopped.
    const near = connect(this.port, "127.0.0.1");
    const [far] = await once(this.#listener, "connection");
    this.#connections.delete(far);
    this.#portKeepers = [near.on("error", () => {}), far];
  }

  /** As a crash does: what was queued is lost, and what the cluster knows stays. */
  stop() {
    for (const timer of this.#queue) clearTimeout(timer);
    for (const socket of this.#connections) socket.destroy();
    // The close of an HTTP server would end the connection that keeps the port.
    NetServer.prototype.close.call(this.#listener);
  }

  dispose() {
    this.stop();
    for (const socket of this.#portKeepers) socket.destroy();
  }

  /** As an allocation does that reserves one place. False if there is none. */
  allocate() {
    const { players } = this.counters;
    if (players.count >= players.capacity) return false;
    this.update(() => {
      this.state = "Allocated";
      this.annotations["agones.dev/last-allocated"] = `${performance.now()}`;
      players.count++;
    });
    return true;
  }

  /** @param {string} path */
  count(path) {
    return this.calls.filter((call) => call === path).length;
  }

  /** @param {() => void} change to the cluster's record, which the watch then shows */
  update(change) {
    change();
    if (this.watchMissesChanges) return;
    for (const watcher of this.#watchers) this.#show(watcher);
  }

  #gameServer() {
    const counters = Object.entries(this.counters).map(([name, { count, capacity }]) => [
      name,
      { count: `${count}`, capacity: `${capacity}` },
    ]);
    return {
      object_meta: { name: "mastaba-1", generation: "1", annotations: this.annotations, labels: this.labels },
      status: {
        state: this.state,
        address: "192.0.2.7",
        ports: [{ name: "game", port: 7042 }],
        players: null,
        counters: Object.fromEntries(counters),
      },
    };
  }

  /** @param {import("node:http").ServerResponse} watcher */
  #show(watcher) {
    const line = JSON.stringify({ result: this.#gameServer() });
    // A chunk need not be a line.
    for (const chunk of [line.slice(0, 20), line.slice(20), "\n"]) watcher.write(chunk);
  }

  /** @param {() => void} change */
  #enqueue(change) {
    this.#queue.add(setTimeout(() => this.update(change), queueDelayMs));
  }

  /**
   * @param {import("node:http").IncomingMessage} request
   * @param {import("node:http").ServerResponse} response
   */
  async #answer(request, response) {
    const body = await text(request);
    if (this.hangs) return;
    const call = `${request.method} ${request.url}`;
    response.setHeader("Content-Type", "application/json");
    if (call === "GET /watch/gameserver") {
      this.#watchers.add(response.on("close", () => this.#watchers.delete(response)));
      this.#show(response);
    } else if (call === "GET /gameserver") {
      this.calls.push("/gameserver");
      response.end(JSON.stringify(this.#gameServer()));
    } else {
      try {
        demand(request.headers["content-type"] === "application/json", "the body is not declared as JSON");
        this.#accept(call, JSON.parse(body));
        this.calls.push(`${request.url}`);
      } catch (fault) {
        this.faults.push(`${call} ${body}: ${fault}`);
        response.statusCode = 400;
      }
      response.end("{}");
    }
  }

  /**
   * @param {string} call
   * @param {Record<string, unknown>} fields
   */
  #accept(call, fields) {
    const counter = call.match(/^PATCH \/v1beta1\/counters\/(.*)/);
    if (counter) return this.#acceptCounter(counter[1], fields);
    if (call === "PUT /metadata/annotation") {
      demand(Object.keys(fields).sort().join() === "key,value", "it takes a key and a value");
      return this.#enqueue(() => (this.annotations[`agones.dev/sdk-${fields.key}`] = `${fields.value}`));
    }
    demand(JSON.stringify(fields) === "{}", "it takes an empty object");
    demand(!this.calls.includes("/shutdown"), "it comes after /shutdown");
    if (call === "POST /ready") {
      demand(this.state !== "Allocated", "it would offer a match in play to be scaled down");
      this.#enqueue(() => {
        this.state = "RequestReady";
        this.#enqueue(() => (this.state = "Ready"));
      });
    } else if (call === "POST /allocate") {
      demand(["Ready", "Allocated"].includes(this.state), "the server was never ready");
      this.#enqueue(() => (this.state = "Allocated"));
    } else if (call === "POST /shutdown") {
      this.#enqueue(() => (this.state = "Shutdown"));
    } else {
      demand(call === "POST /health", "there is no such call");
    }
  }

  /**
   * @param {string} name
   * @param {Record<string, unknown>} fields
   */
  #acceptCounter(name, fields) {
    demand(Object.hasOwn(this.counters, name), "the manifest has no such counter");
    demand(Object.keys(fields).length > 0, "it changes nothing");
    const counter = this.counters[name];
    for (const [key, value] of Object.entries(fields)) {
      demand(key === "countDiff" || key === "capacity", `${key} is no field, or would overwrite what allocations add`);
      demand(typeof value === "string" && /^-?\d+$/.test(value), `${key} must be digits in a string`);
    }
    const difference = Number(fields.countDiff ?? 0);
    const capacity = fields.capacity === undefined ? undefined : Number(fields.capacity);
    demand(counter.count + difference <= (capacity ?? counter.capacity), "the count is over the capacity");
    this.#enqueue(() =>
      Object.assign(counter, { count: counter.count + difference, capacity: capacity ?? counter.capacity }),
    );
  }
}
