// The systemd unit. systemd's tools judge the file, and the tests run its commands in systemd's place.

import assert from "node:assert/strict";
import { chownSync, mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";

import { Bench, docker, needs, programs } from "./programs.mjs";

const packaging = join(docker, "../packaging");
const unit = readFileSync(join(packaging, "mastaba.service"), "utf8");
const needsRoot = { skip: process.getuid?.() === 0 ? false : "only root can give a file away" };

/** @param {string} key */
function valuesOf(key) {
  return unit.replaceAll("\\\n", " ").match(new RegExp(`(?<=^${key}=).*`, "gm")) ?? [];
}

/**
 * Runs those of a key's commands that match, with the unit's folders in the bench.
 * @param {Bench} bench
 * @param {string} key
 * @param {Record<string, string>} variables
 */
function runCommands(bench, key, variables, pattern = /^[^-]/) {
  for (const line of valuesOf(key).filter((value) => pattern.test(value))) {
    assert.doesNotMatch(line, /^\S*kill /, "kill belongs to procps");
    const command = line
      .replace(/^[-+]+/, "")
      .replaceAll("$$", () => "$")
      .replaceAll("/run/mastaba", ".")
      .replaceAll("/var/lib/mastaba", "data")
      .replaceAll("_mastaba", "4711");
    bench.run(["sh", "-c", command], variables);
  }
}

/**
 * Starts the server as the unit does.
 * @param {Bench} bench
 * @param {Record<string, string>} variables
 */
async function startService(bench, variables) {
  runCommands(bench, "ExecStartPre", variables);
  return bench.startServer(valuesOf("ExecStart"), variables);
}

/**
 * @param {Bench} bench
 * @param {import("./programs.mjs").Server} server
 * @param {string} password
 */
async function admits(bench, server, password) {
  const options = ["--connect", server.address, "--room", "main", "--password", password, "--seconds", "240"];
  const joins = server.log.split("joined room").length;
  const bot = bench.start(["mastaba-bots", ...options]);
  const joined = () => server.log.split("joined room").length > joins;
  await bench.until(() => joined() || bot.child.exitCode !== null);
  return joined();
}

it("systemd accepts the unit, and rates its exposure at 1.5 of 10 or less", needs("systemd-analyze"), (test) => {
  const bench = new Bench(test);
  const built = unit.replaceAll("=mastaba-server", `=${programs}/mastaba-server`);
  writeFileSync(join(bench.folder, "mastaba.service"), built);
  // An unknown key is only a warning.
  assert.doesNotMatch(bench.run(["systemd-analyze", "verify", "--man=no", "./mastaba.service"]), /mastaba/);
  bench.run(["systemd-analyze", "security", "--offline=true", "--threshold=15", "./mastaba.service"]);
});

it("the admin's HTTP may listen on IPv6", () => {
  assert.deepEqual(valuesOf("RestrictAddressFamilies"), ["AF_INET AF_INET6"]);
});

it("the data folder is a real folder, of a user that the package makes", () => {
  assert.deepEqual(valuesOf("DynamicUser"), []);
  assert.deepEqual(valuesOf("StateDirectory"), ["mastaba"]);
  assert.match(readFileSync(join(packaging, "mastaba.sysusers"), "utf8"), new RegExp(`^u ${valuesOf("User")} `, "m"));
});

it("a start gives the server the files that root restored, but not what a link points to", needsRoot, (test) => {
  const bench = new Bench(test);
  const owner = (/** @type {string} */ file) => statSync(join(bench.folder, file)).uid;
  mkdirSync(join(bench.folder, "data/saves"), { recursive: true });
  chownSync(join(bench.folder, "data"), 4711, 4711);
  for (const file of ["data/server.key", "data/saves/sunday", "outside"]) writeFileSync(join(bench.folder, file), "");
  symlinkSync("../outside", join(bench.folder, "data/link"));
  runCommands(bench, "ExecStartPre", {}, /^-?\+/);
  assert.deepEqual(["data/server.key", "data/saves/sunday", "outside"].map(owner), [4711, 4711, 0]);
});

it("a reload reads the files of secrets that server.toml offers", async (test) => {
  const bench = new Bench(test);
  const shipped = readFileSync(join(docker, "config/server.toml"), "utf8");
  writeFileSync(join(bench.folder, "server.toml"), shipped.replace(/^# (?=\w+_file =)/gm, ""));
  mkdirSync(join(bench.folder, "secrets"));
  const setSecrets = (/** @type {string} */ word) => {
    writeFileSync(join(bench.folder, "secrets/password"), `${word}\n`);
    writeFileSync(join(bench.folder, "secrets/admin.token"), `${word}-token\n`);
  };
  setSecrets("old");
  const variables = { MASTABA_CONFIG: "server.toml" };
  const server = await startService(bench, variables);
  const status = async (/** @type {string} */ token) =>
    (await fetch(`http://${server.http}/api/rooms`, { headers: { Authorization: `Bearer ${token}` } })).status;
  assert.ok(await admits(bench, server, "old"));

  setSecrets("new");
  runCommands(bench, "ExecReload", { ...variables, MAINPID: `${server.child.pid}` });
  await bench.until(() => server.log.includes("reloaded"));
  assert.deepEqual([await status("new-token"), await status("old-token")], [200, 401]);
  assert.deepEqual([await admits(bench, server, "new"), await admits(bench, server, "old")], [true, false]);
});

it("a reload after a change to secrets.env stops the server, for systemd to start it again", async (test) => {
  const bench = new Bench(test);
  const config = { MASTABA_CONFIG: join(docker, "config/server.toml") };
  const server = await startService(bench, { ...config, MASTABA_PASSWORD: "old" });
  const reload = (/** @type {string} */ password) =>
    runCommands(bench, "ExecReload", { ...config, MASTABA_PASSWORD: password, MAINPID: `${server.child.pid}` });
  reload("old");
  await bench.until(() => server.log.includes("reloaded"));
  assert.ok(await admits(bench, server, "old"));

  reload("new");
  await bench.until(() => server.child.exitCode === 0);
  assert.deepEqual(valuesOf("Restart"), ["always"]);
});
