// A fleet of real servers, each in a network namespace of its own. The players and the database are on the bridge
// that joins them, in the namespace that run.sh has made.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readlinkSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { Postgres } from "./postgres.mjs";

export { sleep };
export const seed = Number(process.env.MASTABA_TEST_SEED ?? 1);
console.log(`MASTABA_TEST_SEED=${seed}`);
const adminToken = randomBytes(24).toString("hex");
const ip = (line) => execFileSync("ip", line.split(" "));
export const program = (name) => join(process.env.PROGRAMS, name);

ip("link set lo up");
// A bridge with no hardware address of its own takes a new port's, which cuts off those who know the old one.
ip("link add fleet address 02:00:00:00:00:01 type bridge");
ip("address add 10.79.0.1/16 dev fleet");
ip("link set fleet up");
export const postgres = new Postgres("10.79.0.1");
await postgres.start();

let hosts = 0;
async function newHost() {
  const number = ++hosts;
  const holder = spawn("unshare", ["--net", "sleep", "infinity"]);
  while (readlinkSync(`/proc/${holder.pid}/ns/net`) === readlinkSync("/proc/self/ns/net")) await sleep(2);
  const [address, enter] = [`10.79.${1 + (number >> 7)}.${1 + (number & 127)}`, ["-t", `${holder.pid}`, "--net"]];
  ip(`link add host${number} master fleet up type veth peer name wire netns ${holder.pid}`);
  for (const line of [`address add ${address}/16 dev wire`, "link set wire up", "link set lo up"])
    execFileSync("nsenter", [...enter, "ip", ...line.split(" ")]);
  return { holder, ip: address, enter };
}

/** Drops a server's packets of that protocol, both ways. Gives the function that mends the link. */
function cut(server, match) {
  const table = `cut${randomBytes(4).toString("hex")}`;
  const chain = (hook, end, port) =>
    `chain ${hook} { type filter hook ${hook} priority 0; ip ${end} ${server.ip} ${match(port)} drop; };`;
  execFileSync("nft", [
    `table ip ${table} { ${chain("input", "saddr", "dport")} ${chain("output", "daddr", "sport")} }`,
  ]);
  return () => execFileSync("nft", [`delete table ip ${table}`]);
}
export const cutFromDatabase = (server) => cut(server, (port) => `tcp ${port} 5432`);
export const cutFromPlayers = (server) => cut(server, () => "ip protocol udp");

export async function api(server, path, body, method = body ? "POST" : "GET") {
  const response = await fetch(`http://${server.ip}:27601/api/${path}`, {
    method,
    headers: { Authorization: `Bearer ${adminToken}`, Connection: "close" },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${response.status} ${await response.text()}`);
  return response.json();
}

export async function metric(server, name) {
  const text = await (await fetch(`http://${server.ip}:27601/metrics`, { headers: { Connection: "close" } })).text();
  return Number(
    text
      .split("\n")
      .find((line) => line.startsWith(`${name} `))
      ?.split(" ")[1],
  );
}

export class Fleet {
  folder = mkdtempSync(join(tmpdir(), "mastaba-fleet-"));
  database = postgres.newDatabase();
  /** Those that run. */
  servers = [];
  everyServer = [];
  #children = [];

  /** @param {string[]} options of every server */
  constructor(...options) {
    this.options = options;
    writeFileSync(join(this.folder, "fleet.key"), `${randomBytes(32).toString("hex")}\n`);
  }

  #environment = () => ({
    cwd: this.folder,
    env: { ...process.env, HOME: this.folder, MASTABA_ADMIN_TOKEN: adminToken },
  });

  start(command, options) {
    const child = spawn(command, options, this.#environment());
    Object.assign(child, { ended: once(child, "close"), log: "", output: "" });
    child.stdout.setEncoding("utf8").on("data", (text) => (child.output += text));
    child.stderr.setEncoding("utf8").on("data", (text) => (child.log += text));
    this.#children.push(child);
    return child;
  }

  /** Gives the status and all that it printed. */
  run(name, ...options) {
    const { status, stdout, stderr } = spawnSync(program(name), options, { ...this.#environment(), encoding: "utf8" });
    return { status, text: stdout + stderr };
  }

  /** With `like`, it has the address and the folder of that server. */
  async addServer({ options = [], like, isAlone = false } = {}) {
    const host = like?.host ?? (await newHost());
    if (!like) this.#children.push(Object.assign(host.holder, { ended: once(host.holder, "close") }));
    const own = ["--bind", host.ip, "--http", `${host.ip}:27601`, "--data-dir", host.ip, "--key-file", "fleet.key"];
    const all = [...own, ...(isAlone ? [] : ["--database", this.database.url]), ...this.options, ...options];
    const server = this.start("nsenter", [...host.enter, program("mastaba-server"), "--seed", `${seed}`, ...all]);
    Object.assign(server, { host, ip: host.ip, address: `${host.ip}:27600` });
    this.everyServer.push(server);
    await this.until(() => server.log.includes("listening on") || server.exitCode !== null);
    assert.equal(server.exitCode, null, server.log);
    this.servers.push(server);
    return server;
  }

  async addServers(count) {
    for (let number = 0; number < count; number++) await this.addServer();
    return [...this.servers];
  }

  async stop(server, signal = "SIGTERM") {
    this.servers = this.servers.filter((one) => one !== server);
    server.kill(signal);
    assert.deepEqual(await server.ended, signal === "SIGTERM" ? [0, null] : [null, signal], server.log);
  }

  async killWithDisk(server) {
    await this.stop(server, "SIGKILL");
    rmSync(join(this.folder, server.ip), { recursive: true });
  }

  startBots(server, name, count, ...options) {
    const crowd = ["--name", name, "--count", `${count}`, "--brain", "load", "--seed", `${seed}`, "--json"];
    return this.start(program("mastaba-bots"), ["--connect", server.address, ...crowd, ...options]);
  }

  query = (sql) => postgres.query(this.database.name, sql);

  holderOf(room) {
    const address = this.query(`SELECT address FROM directory JOIN servers ON id = server WHERE name = '${room}'`);
    return this.servers.find((server) => server.address === address);
  }

  /** Waits until the room's server has that many connected players there, and gives the room. */
  untilPlaying(room, count) {
    return this.until(async () => {
      const holder = this.holderOf(room);
      const report = holder && (await api(holder, `rooms/${room}`).catch(() => null));
      const people = report?.players.filter((player) => player.connected && player.address);
      return people?.length === count && report.waiting_for.length === 0 && report;
    });
  }

  /** Waits until each client has had the time to hear of every server. */
  async untilKnown() {
    const ticks = () => Promise.all(this.servers.map((server) => metric(server, "mastaba_ticks_total")));
    const before = await ticks();
    await this.until(async () => (await ticks()).every((now, place) => now > before[place] + 60));
  }

  async until(look) {
    for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(50)) {
      const result = await look();
      if (result) return result;
    }
    const logs = this.#children.map((child) => child.log?.slice(-2500) ?? "");
    throw new Error(`never true: ${look}\n${logs.filter(Boolean).slice(-8).join("\n")}`);
  }

  async close() {
    for (const child of this.#children) child.kill("SIGKILL");
    await Promise.all(this.#children.map((child) => child.ended));
    rmSync(this.folder, { recursive: true });
  }
}

export function fleetFor(test, ...options) {
  const fleet = new Fleet(...options);
  test.after(() => fleet.close());
  return fleet;
}

/** Each player's id, by name. */
export const peopleOf = (room) => Object.fromEntries(room.players.map(({ name, id }) => [name, id]));

/** Writes a tuning under which Tomb's arena matches last that long, and gives the options for it. */
export function shortMatches(fleet, seconds) {
  writeFileSync(
    join(fleet.folder, "short.toml"),
    `[match]\ncountdown_ticks = 6\nresults_ticks = 18\n[arena]\ntime_limit_ticks = ${seconds * 60}\n`,
  );
  return ["--tuning", "short.toml"];
}
