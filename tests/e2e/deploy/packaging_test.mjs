// The compose file and the image's files, as far as they can be checked with no engine.

import assert from "node:assert/strict";
import { cpSync, existsSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";

import { Bench, docker, isOnPath, programs, readYaml } from "./programs.mjs";

const [{ services }] = readYaml("compose.yaml");

it("the compose file is valid, and what it names exists", (test) => {
  const bench = new Bench(test);
  const profiles = ["--profile", "bots", "--profile", "monitoring", "--profile", "fleet"];
  const compose = isOnPath("docker-compose") ? ["docker-compose"] : ["docker", "compose"];
  bench.run([...compose, "--file", join(docker, "compose.yaml"), ...profiles, "config", "--quiet"]);
  for (const { build, volumes = [] } of Object.values(services)) {
    if (build) assert.ok(existsSync(join(docker, build.context, build.dockerfile)), build.dockerfile);
    for (const volume of volumes.filter((one) => !one.includes("/secrets/")))
      assert.ok(!volume.startsWith(".") || existsSync(join(docker, volume.split(":")[0])), volume);
  }
  const help = bench.run(["mastaba-server", "--help"]);
  for (const name of Object.keys({ ...services.server.environment, ...services.fleet1.environment }))
    assert.match(help, new RegExp(`\\b${name}\\b`));
});

it("each server keeps its data in a volume of its own", () => {
  const servers = Object.values(services).filter((service) => service.environment?.MASTABA_CONFIG);
  const volumes = servers.map((server) => server.volumes.find((volume) => volume.endsWith(":/data")));
  assert.deepEqual(volumes, ["data:/data", "fleet1:/data", "fleet2:/data", "fleet3:/data"]);
});

it("each service is confined, and only the players' ports are open to others, on IPv4 alone", () => {
  for (const [name, service] of Object.entries(services)) {
    assert.ok(service.read_only && service.cap_drop.includes("ALL") && service.logging.options["max-size"], name);
  }
  const ports = Object.values(services).flatMap((service) => service.ports ?? []);
  assert.deepEqual(
    ports.filter((port) => !port.startsWith("127.0.0.1:")),
    ["0.0.0.0:27600:27600/udp", "0.0.0.0:27600:27600/tcp", "0.0.0.0:27610:27610/udp"],
  );
});

it("the image's build is given all that CMake reads without the tests", (test) => {
  const bench = new Bench(test);
  const root = join(docker, "..");
  for (const given of readFileSync(join(root, ".dockerignore"), "utf8").match(/(?<=^!).+/gm) ?? [])
    cpSync(join(root, given), join(bench.folder, "source", given), { recursive: true });
  bench.run(["cmake", "-S", "source", "-B", "build", "-G", "Ninja", "-DMASTABA_CLIENT=OFF", "-DMASTABA_TESTS=OFF"]);
});

it("the image's libraries suffice, also for names that need ICU's tables", async (test) => {
  const bench = new Bench(test);
  bench.run([join(docker, "gather-files.sh"), programs, "image"]);
  const files = bench.run(["find", "image", "-type", "f", "-name", "*.so*"]).trim().split("\n");
  assert.doesNotMatch(files.join(), /SDL/);
  const folders = new Set(files.map((file) => join(file, "..")));
  const variables = { LD_LIBRARY_PATH: [...folders].join(":") };
  assert.doesNotMatch(bench.run(["ldd", "image/usr/bin/mastaba-server"], variables), /=> (\/|not found)/);

  const config = join(docker, "config/server.toml");
  const server = await bench.startServer(["image/usr/bin/mastaba-server", "--config", config], variables);
  const flag = "\u{1f1ea}\u{1f1ec}";
  // The second is in Cyrillic and looks like the first. The third has its accent apart, and is too long.
  for (const name of ["cop", "\u0441\u043e\u0440", `Zoe\u0308${flag.repeat(9)}`]) {
    const options = ["--connect", server.address, "--name", name, "--seconds", "240"];
    bench.start(["image/usr/bin/mastaba-bots", ...options], variables);
    const joined = server.log.split("joined room").length;
    await bench.until(() => server.log.split("joined room").length > joined);
  }
  const ctl = ["image/usr/bin/mastaba", "ctl", "--http", server.http, "--data-dir", "data"];
  const { rooms } = JSON.parse(bench.run([...ctl, "rooms", "--json"], variables));
  const names = rooms[0].players.map((/** @type {any} */ player) => player.name);
  for (const name of ["cop1", "\u0441\u043e\u04401 (2)", `Zo\u00eb${flag.repeat(5)}`])
    assert.ok(names.includes(name), `${name} is not among ${names}`);
  bench.run([...ctl, "save", "main", "\u00c9T\u00c9"], variables);
  assert.match(readdirSync(join(bench.folder, "data/saves")).join(), /\u00e9t\u00e9/);
});
