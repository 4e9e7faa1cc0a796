// The real server, set up as the Fleet says, against the stand-in for the sidecar.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";

import { Bench, metric, readYaml } from "./programs.mjs";
import { Sidecar } from "./sidecar.mjs";

const [fleet, autoscaler] = readYaml("agones/fleet.yaml");
const [allocation] = readYaml("agones/allocation.yaml");
const gameServer = fleet.spec.template.spec;
const [container] = gameServer.template.spec.containers;
const fleetKey = randomBytes(32).toString("hex");

class Pod extends Bench {
  sidecar = new Sidecar(gameServer.counters);

  /** @param {import("node:test").TestContext} test */
  static async make(test) {
    const pod = new Pod(test);
    pod.cleanUps.push(() => pod.sidecar.dispose());
    await pod.sidecar.start();
    return pod;
  }

  /** @param {Record<string, string>} variables beyond the manifest's */
  launch(variables = {}) {
    writeFileSync(join(this.folder, "fleet.key"), `${fleetKey}\n`);
    const listed = container.env.map((/** @type {any} */ { name, value }) => [name, value ?? "from the secret"]);
    return this.startServer(["mastaba-server", ...container.args], {
      ...Object.fromEntries(listed),
      MASTABA_KEY_FILE: "fleet.key",
      // tests/e2e/fleet has the database, and tests/client/browser the page.
      MASTABA_DATABASE_FILE: "",
      MASTABA_WEB: "",
      AGONES_SDK_HTTP_PORT: `${this.sidecar.port}`,
      ...variables,
    });
  }

  /**
   * @param {string} state
   * @param {number} count
   * @param {number} capacity
   */
  async shows(state, count, capacity = 32) {
    const { sidecar } = this;
    const shown = () => `${sidecar.state} ${sidecar.counters.players.count}/${sidecar.counters.players.capacity}`;
    await this.until(() => sidecar.faults.length > 0 || shown() === `${state} ${count}/${capacity}`).catch(
      (error) => assert.fail(`${shown()}, not ${state} ${count}/${capacity}: ${error}`),
    );
    assert.deepEqual(sidecar.faults, []);
  }

  /** @param {string} path @param {number} count */
  async awaitCalls(path, count) {
    const wanted = this.sidecar.count(path) + count;
    await this.until(() => this.sidecar.count(path) >= wanted);
    assert.deepEqual(this.sidecar.faults, []);
  }

  /**
   * @param {import("./programs.mjs").Server} server
   * @param {number} count
   */
  async awaitTicks(server, count) {
    const wanted = (await metric(server, "mastaba_ticks_total")) + count;
    await this.until(async () => (await metric(server, "mastaba_ticks_total")) >= wanted);
  }
}

/** @type {Record<string, (pod: Pod, test: import("node:test").TestContext) => Promise<void>>} */
const scenarios = {
  "gets ready, counts its players, and shuts down on SIGTERM": async (pod) => {
    const server = await pod.launch({ MASTABA_MAX_PLAYERS: "5" });
    await pod.shows("Ready", 0, 5);
    await pod.until(() => server.log.includes("192.0.2.7:7042"));
    pod.sidecar.update(() => (pod.sidecar.state = "Allocated"));
    const bots = pod.startBots(server, 3);
    await pod.shows("Allocated", 3, 5);
    bots.child.kill("SIGTERM");
    await pod.shows("Allocated", 0, 5);
    server.child.kill("SIGTERM");
    // Its own /shutdown brings a second one.
    await pod.until(() => pod.sidecar.count("/shutdown") > 0);
    server.child.kill("SIGTERM");
    assert.equal(await server.ended, 0);
    await pod.shows("Shutdown", 0, 5);
  },

  "allocates itself for players who just come, drains on the label, and ends with the last": async (pod) => {
    const server = await pod.launch();
    const bots = pod.startBots(server, 2);
    await pod.shows("Allocated", 2);
    pod.sidecar.update(() => Object.assign(pod.sidecar.labels, fleet.spec.allocationOverflow.labels));
    await pod.shows("Allocated", 2, 2);
    assert.equal((await fetch(`http://${server.http}/readyz`)).status, 503);
    pod.startBots(server, 1);
    await pod.until(async () => (await metric(server, 'mastaba_refusals_total{reason="draining"}')) > 0);
    assert.equal(await metric(server, "mastaba_players"), 2);
    bots.child.kill("SIGTERM");
    await pod.until(() => pod.sidecar.state === "Shutdown");
    assert.equal(await server.ended, 0);
    assert.deepEqual(pod.sidecar.faults, []);
  },

  "keeps the places that a burst of allocations reserves, and shows its key": async (pod) => {
    const server = await pod.launch();
    await pod.shows("Ready", 0);
    assert.equal(pod.sidecar.annotations["agones.dev/sdk-server-key"], server.log.match(/public key is (\w+)/)?.[1]);
    let allocated = 0;
    for (let player = 0; player < 50; player++) {
      if (pod.sidecar.allocate()) allocated++;
      if (player === 10) pod.startBots(server, 2);
      await pod.awaitTicks(server, 1);
    }
    assert.equal(allocated, 32);
  },

  "reports health only while its ticks advance": async (pod) => {
    const server = await pod.launch({ LD_PRELOAD: `${process.env.STALL_TICKS}` });
    await pod.shows("Ready", 0);
    await pod.awaitCalls("/health", 1);
    writeFileSync(join(pod.folder, "stall"), "");
    await pod.until(async () => (await fetch(`http://${server.http}/healthz`)).status === 503);
    // A server that is starting asks for its state every 250 ms. Twelve of those outlast the 2 s between pings.
    pod.sidecar.update(() => (pod.sidecar.state = "Scheduled"));
    await pod.awaitCalls("/gameserver", 1);
    const pings = pod.sidecar.count("/health");
    await pod.awaitCalls("/gameserver", 12);
    assert.equal(pod.sidecar.count("/health"), pings);
    rmSync(join(pod.folder, "stall"));
    await pod.awaitCalls("/health", 1);
  },

  "plays on and catches up when the sidecar starts 10 s late and restarts mid-match": async (pod) => {
    pod.sidecar.stop();
    const server = await pod.launch();
    pod.startBots(server, 2);
    await pod.awaitTicks(server, 600);
    assert.equal(server.log.match(/does not answer/g)?.length, 1);
    await pod.sidecar.start();
    await pod.shows("Allocated", 2);

    pod.sidecar.stop();
    pod.startBots(server, 1);
    await pod.until(async () => (await metric(server, "mastaba_players")) === 3);
    await pod.awaitTicks(server, 60);
    await pod.sidecar.start();
    await pod.shows("Allocated", 3);
    pod.sidecar.update(() => Object.assign(pod.sidecar.labels, fleet.spec.allocationOverflow.labels));
    await pod.shows("Allocated", 3, 3);
  },

  "ticks and stops although the sidecar hangs": async (pod) => {
    pod.sidecar.hangs = true;
    const server = await pod.launch();
    await pod.awaitTicks(server, 300);
    server.child.kill("SIGTERM");
    await pod.until(() => server.child.exitCode !== null);
    assert.equal(await server.ended, 0);
  },

  "does not undo an allocation that the watch has missed": async (pod) => {
    pod.sidecar.watchMissesChanges = true;
    await pod.launch();
    await pod.shows("Ready", 0);
    pod.sidecar.state = "Allocated";
    await pod.awaitCalls("/health", 3);
  },

  "has the same public key in every pod": async (first, test) => {
    const keys = [];
    for (const pod of [first, await Pod.make(test)])
      keys.push((await pod.launch()).log.match(/public key is (\w+)/)?.[1]);
    assert.equal(keys[0]?.length, 64);
    assert.equal(keys[0], keys[1]);
  },
};

describe("a server under Agones", { concurrency: true }, () => {
  for (const [name, scenario] of Object.entries(scenarios))
    it(name, async (test) => scenario(await Pod.make(test), test));
});

it("the manifests agree with each other and with the server", (test) => {
  const settings = new Bench(test).run(["mastaba-server", "--check-config"]);
  assert.match(settings, new RegExp(`^port = ${gameServer.ports[0].containerPort}$`, "m"));
  const help = new Bench(test).run(["mastaba-server", "--help"]);
  for (const { name } of container.env) assert.match(help, new RegExp(`\\b${name}\\b`));
  const { volumes } = gameServer.template.spec;
  const secret = volumes.find((/** @type {any} */ volume) => volume.secret);
  const { mountPath } = container.volumeMounts.find((/** @type {any} */ mount) => mount.name === secret.name);
  assert.deepEqual(
    container.env.find((/** @type {any} */ variable) => variable.name === "MASTABA_KEY_FILE").value,
    `${mountPath}/${secret.secret.items[0].path}`,
  );
  assert.equal(allocation.spec.counters.players.action, "Increment");
  assert.equal(autoscaler.spec.fleetName, fleet.metadata.name);
  for (const selector of allocation.spec.selectors) {
    assert.equal(selector.matchLabels["agones.dev/fleet"], fleet.metadata.name);
    for (const name of Object.keys(selector.counters ?? {})) assert.ok(name in gameServer.counters, name);
  }
});

it("the stand-in refuses what is sloppy", async (test) => {
  const { sidecar } = await Pod.make(test);
  sidecar.state = "Allocated";
  for (const [method, path, body] of [
    ["POST", "/health", ""],
    ["POST", "/health", '{"ok":true}'],
    ["POST", "/ready", "{}"],
    ["PATCH", "/v1beta1/counters/players", '{"countDiff":1}'],
    ["PATCH", "/v1beta1/counters/players", '{"cuont":"1"}'],
    ["PATCH", "/v1beta1/counters/players", '{"countDiff":"2","capacity":"1"}'],
    ["PATCH", "/v1beta1/counters/rooms", '{"countDiff":"1"}'],
  ]) {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(`http://127.0.0.1:${sidecar.port}${path}`, { method, body, headers });
    assert.equal(response.status, 400, `${path} ${body}`);
  }
});
