// Where rooms are, and how they move.
import assert from "node:assert/strict";
import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, it } from "node:test";
import { fileURLToPath } from "node:url";

import { api, fleetFor, metric, peopleOf, postgres } from "./rig.mjs";

after(() => postgres.close());
const namesAt = async (server) => (await api(server, "rooms")).rooms.map(({ name }) => name);

it("any server leads to any room, and those who name none fill the whole fleet", async (test) => {
  const fleet = fleetFor(test, "--max-players", "3");
  const [first, second] = await fleet.addServers(2);
  assert.deepEqual([await namesAt(first), await namesAt(second)], [["main"], ["main-2"]]);
  await api(first, "rooms", { name: "Duel", unlisted: true });
  await assert.rejects(api(second, "rooms", { name: "duel" }), /409.*has a room named/);
  fleet.startBots(second, "duelist", 2, "--room", "DUEL");
  await fleet.untilPlaying("Duel", 2);
  fleet.startBots(first, "anyone", 6);
  await fleet.untilPlaying("main", 3);
  await fleet.untilPlaying("main-2", 3);
  assert.match(fleet.run("mastaba-bots", "--connect", first.address, "--room", "n\u00f6ne").text, /no room named/);
  assert.match(fleet.run("mastaba", "ctl", "--http", `${second.ip}:27601`, "fleet").text, /Duel +10\.79/);
  const listed = async () => (await api(first, "fleet")).rooms.find(({ name }) => name === "main-2");
  await fleet.until(async () => (await listed()).players === 3);
  assert.deepEqual([(await listed()).map, (await listed()).places], ["arena", 3]);

  await fleet.stop(second, "SIGKILL");
  await fleet.until(async () => (await api(first, "fleet")).servers.some(({ state }) => state === "silent"));
});

it("a room moves with its players, bots, settings and ticks, by ctl, a drain and SIGTERM", async (test) => {
  const fleet = fleetFor(test, "--endless");
  const [first, second, third] = await fleet.addServers(3);
  await api(first, "rooms/main", { bots: 2, password: "sesame", max_players: 9 }, "PATCH");
  const bots = fleet.startBots(first, "bot", 3, "--room", "main", "--password", "sesame");
  let before = await fleet.untilPlaying("main", 3);
  const hasMovedTo = async (server) => {
    await fleet.until(() => fleet.holderOf("main") === server);
    const now = await fleet.untilPlaying("main", 3);
    assert.deepEqual([peopleOf(now), now.settings], [peopleOf(before), before.settings]);
    assert.ok(
      Number(/"main" has come, and goes on at tick (\d+)[^]*$/.exec(server.log.split("has moved").at(-1))[1]) >=
        before.tick,
    );
    before = now;
  };
  const moved = fleet.run("mastaba", "ctl", "--http", `${third.ip}:27601`, "move", "main", second.address);
  assert.deepEqual(moved, { status: 0, text: "done\n" });
  await hasMovedTo(second);
  await api(third, "drain", {});
  await fleet.until(async () => (await namesAt(third)).length === 0);
  await assert.rejects(api(second, "rooms/main/move", { to: third.address }), /409.*draining/);
  await api(second, "drain", {});
  await hasMovedTo(first);
  await api(third, "drain", undefined, "DELETE");
  await fleet.until(async () => (await namesAt(third)).length === 1);
  await fleet.stop(first);
  await hasMovedTo(third);
  assert.equal(await metric(second, 'mastaba_fleet_moves_total{direction="in"}'), 1);
  assert.equal(await metric(third, "mastaba_fleet_takeovers_total"), 0);
  assert.equal(fleet.query("SELECT count(*) FROM revoked_fences WHERE fence = 1"), "1");
  assert.equal(bots.exitCode, null, bots.log);
});

it("an empty copy moves too if its endless match has been played", async (test) => {
  const fleet = fleetFor(test, "--endless");
  const [first, second] = await fleet.addServers(2);
  fleet.run("mastaba-bots", "--connect", second.address, "--room", "main-2", "--count", "1", "--seconds", "1");
  const isKeptEmpty = "SELECT is_lasting AND seats = '{}' FROM directory WHERE name = 'main-2'";
  await fleet.until(() => fleet.query(isKeptEmpty) === "t");
  await fleet.stop(second);
  assert.match(first.log, /"main-2" has come, and goes on at tick/);
});

it("a move that fails leaves the room where it was", async (test) => {
  const fleet = fleetFor(test, "--endless");
  const [first, second] = await fleet.addServers(2);
  cpSync(fileURLToPath(new URL("../../../games/tomb/maps", import.meta.url)), join(fleet.folder, "maps"), {
    recursive: true,
  });
  await api(first, "rooms", { name: "own", map: "maps/arena.tmx", endless: true });
  rmSync(join(fleet.folder, "maps"), { recursive: true });
  await assert.rejects(api(first, "rooms/own/move", { to: second.address }), /409.*has not moved.*arena.tmx/);
  await assert.rejects(api(first, "rooms/own/move", { to: "10.79.9.9:27600" }), /404.*no live server/);
  await assert.rejects(api(first, "rooms/none/move", { to: second.address }), /404.*no room named/);
  await api(second, "rooms/own/move", { to: first.address });

  // The heir cannot take the row, after the holder has frozen the room.
  fleet.startBots(first, "bot", 2, "--room", "main");
  const { tick } = await fleet.untilPlaying("main", 2);
  fleet.query("ALTER TABLE directory ADD CONSTRAINT stays CHECK (key <> 'main' OR fence = 1)");
  await assert.rejects(api(first, "rooms/main/move", { to: second.address }), /409.*has not moved/);
  await fleet.until(async () => (await fleet.untilPlaying("main", 2)).tick > tick + 120);
  assert.deepEqual([await namesAt(first), await namesAt(second)], [["main", "own"], ["main-2"]]);
  fleet.query("ALTER TABLE directory DROP CONSTRAINT stays");
  await api(first, "rooms/main/move", { to: second.address });
  await fleet.untilPlaying("main", 2);
});

it("an admin's password outlasts the closing of a configured room", async (test) => {
  const fleet = fleetFor(test);
  const server = await fleet.addServer();
  await api(server, "rooms/main", { password: "sesame" }, "PATCH");
  await api(server, "rooms/main", undefined, "DELETE");
  assert.equal(fleet.query("SELECT count(*) FROM directory"), "0");
  server.kill("SIGHUP");
  assert.equal((await fleet.until(() => api(server, "rooms/main").catch(() => null))).password, true);
});

it("a reload reaches copies and rooms that have come, and closes only those that it no longer names", async (test) => {
  const fleet = fleetFor(test, "--config", "server.toml");
  const configure = (text) => writeFileSync(join(fleet.folder, "server.toml"), text);
  configure("max_players = 5\n[rooms.old]\n");
  const [first, second] = await fleet.addServers(2);
  await api(first, "rooms", { name: "own", max_players: 2 });
  for (const room of ["old", "own"]) await api(first, `rooms/${room}/move`, { to: second.address });
  configure("max_players = 7\n[rooms.new]\nmax_players = 3\n");
  second.kill("SIGHUP");
  await fleet.until(async () => `${await namesAt(second)}` === "main-2,own,new");
  const placesAt = async (server) => (await api(server, "rooms")).rooms.map((room) => room.max_players);
  await fleet.until(async () => `${await placesAt(second)}` === "7,2,3");
  assert.deepEqual(await placesAt(first), [5, 64]);
});

it("a fleet's only server goes on after a stop and after a crash", async (test) => {
  const fleet = fleetFor(test, "--endless");
  let server = await fleet.addServer();
  await api(server, "rooms", { name: "kept" });
  fleet.startBots(server, "bot", 2);
  const people = peopleOf(await fleet.untilPlaying("main", 2));
  await fleet.untilKnown();
  for (const signal of ["SIGTERM", "SIGKILL"]) {
    await fleet.stop(server, signal);
    server = await fleet.addServer({ like: server });
    assert.match(server.log, /"main" goes on at tick/);
    assert.deepEqual(peopleOf(await fleet.untilPlaying("main", 2)), people);
    assert.deepEqual(await namesAt(server), ["kept", "main"]);
  }

  await fleet.stop(server, "SIGKILL");
  fleet.query("UPDATE directory SET strikes = 5");
  assert.match((await fleet.addServer({ like: server })).log, /"main" starts anew: its match keeps crashing/);
});
