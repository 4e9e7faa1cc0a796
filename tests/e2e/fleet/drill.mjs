// The measurements of scripts/fleet-drill. docs/fleet.md has the method.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { auditJournal, checkHistory, soak } from "./faults.mjs";
import { Fleet, api, metric, peopleOf, postgres, program, shortMatches, sleep } from "./rig.mjs";

const spread = (values) => {
  const sorted = values.toSorted((a, b) => a - b);
  return `median ${sorted[sorted.length >> 1].toFixed(0)}, most ${sorted.at(-1).toFixed(0)}`;
};

/** A player whose frames are [time in ms, tick, tick of play]. */
function startProbe(fleet, server) {
  const probe = fleet.start(program("tick-probe"), [server.address, "probe", "3000"]);
  return () => {
    const end = probe.output.lastIndexOf("\n") + 1;
    const lines = probe.output.slice(0, end).split("\n").filter(Boolean);
    probe.output = probe.output.slice(end);
    return lines.map((line) => line.split(" ").map(Number));
  };
}

const tickResumedAt = (server) => Number([...server.log.matchAll(/"main"[^\n]* goes on at tick (\d+)/g)].at(-1)[1]);

async function moves(fleet, count = 50) {
  fleet.options.push("--endless");
  const servers = await fleet.addServers(2);
  fleet.startBots(servers[0], "bot", 16, "--room", "main");
  const takeFrames = startProbe(fleet, servers[0]);
  const people = peopleOf(await fleet.untilPlaying("main", 17));
  const pausesMs = [];
  for (let move = 1; move <= count; move++) {
    takeFrames();
    const [from, to] = [servers[(move + 1) % 2], servers[move % 2]];
    await api(from, "rooms/main/move", { to: to.address });
    await sleep(700);
    assert.deepEqual(peopleOf(await fleet.untilPlaying("main", 17)), people);
    assert.equal(tickResumedAt(to), Number([...from.log.matchAll(/"main" has moved .* at tick (\d+)/g)].at(-1)[1]));
    const advances = takeFrames().filter((frame, place, all) => frame[2] !== all[place - 1]?.[2]);
    pausesMs.push(Math.max(...advances.slice(1).map(([timeMs], place) => timeMs - advances[place][0])));
  }
  console.log(`${count} moves lost no tick and no player; the pause in ms: ${spread(pausesMs)}`);
}

async function kills(fleet, count = 50) {
  fleet.options.push(...shortMatches(fleet, 4));
  const [first] = await fleet.addServers(3);
  auditJournal(fleet);
  fleet.startBots(first, "bot", 16, "--room", "main");
  const people = peopleOf(await fleet.untilPlaying("main", 16));
  const [lostMs, backMs] = [[], []];
  for (let kill = 0; kill < count; kill++) {
    await fleet.untilKnown();
    await sleep((kill * 37) % 200);
    const holder = fleet.holderOf("main");
    const { tick } = await api(holder, "rooms/main");
    const killedAt = performance.now();
    await fleet.killWithDisk(holder);
    assert.deepEqual(peopleOf(await fleet.untilPlaying("main", 16)), people);
    backMs.push(performance.now() - killedAt);
    lostMs.push(((tick - tickResumedAt(fleet.holderOf("main"))) * 1000) / 60);
    await fleet.addServer();
  }
  console.log(`${count} kills; play lost in ms: ${spread(lostMs)}; all back in ms: ${spread(backMs)}`);
  console.log(`${await checkHistory(fleet, "main")} matches, each with one result`);
}

async function faults(fleet, rounds = 2) {
  fleet.options.push(...shortMatches(fleet, 4));
  console.log(`${rounds} rounds of faults; ${await soak(fleet, rounds, 16)} matches, each with one result`);
}

async function upgrade(fleet) {
  fleet.options.push("--max-players", "34", "--map", "colosseum", "--max-per-address", "200");
  const old = await fleet.addServers(3);
  const bots = fleet.startBots(old[0], "bot", 100, "--decoders", "4");
  const people = async () => {
    const rooms = (await Promise.all(fleet.servers.map((server) => api(server, "rooms")))).flatMap((one) => one.rooms);
    const playing = rooms.flatMap((room) =>
      room.players.filter((one) => one.connected).map((one) => `${room.name} ${one.id}`),
    );
    return playing.length === 100 && playing.sort();
  };
  const before = await fleet.until(people);
  for (const server of old) {
    await fleet.addServer();
    await fleet.stop(server);
    assert.deepEqual(await fleet.until(people), before);
  }
  await sleep(1000);
  bots.kill();
  await bots.ended;
  const { joined, connected_at_end: left } = JSON.parse(bots.output);
  console.log(`three servers were replaced; ${joined} bots joined, and ${left} played at the end`);
}

/** Counts its children too. One that has ended is in its parent's figures, which are in hundredths of a second. */
function cpuUs(pid) {
  try {
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g) ?? [];
    const times = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11, 15);
    return [...times.map((time) => time * 10_000), ...children.map(cpuUs)].reduce((sum, us) => sum + us);
  } catch (error) {
    if (error.code === "ENOENT") return 0;
    throw error;
  }
}

/** Both servers run at the same time, since a shared machine's speed varies by more than they differ. */
async function cost(fleet, rooms = 25) {
  const seconds = 20;
  const servers = [];
  for (const isAlone of [true, false]) {
    const server = await fleet.addServer({ isAlone, options: ["--max-players", "8", "--max-per-address", "4000"] });
    for (let room = 1; room < rooms; room++) await api(server, "rooms", { name: `room${room}`, max_players: 8 });
    fleet.startBots(server, "bot", 8 * rooms, "--decoders", "4");
    await fleet.until(async () => (await metric(server, "mastaba_players")) === 8 * rooms);
    servers.push(server);
  }
  await sleep(4000);
  const counts = () => [
    ...[...servers, postgres.child].map(({ pid }) => cpuUs(pid)),
    Number(fleet.query("SELECT pg_current_wal_lsn() - '0/0'")),
  ];
  for (let round = 0; round < 3; round++) {
    const before = counts();
    await sleep(seconds * 1000);
    const [alone, inFleet, database, wal] = counts().map((now, at) => Math.round((now - before[at]) / seconds / rooms));
    console.log(
      `\u00b5s per room-second: alone ${alone}, in a fleet ${inFleet}, the database ${database}, with ${wal} B of WAL`,
    );
  }
}

const drills = { moves, kills, faults, upgrade, cost };
for (const wanted of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(drills)) {
  const [name, count] = wanted.split("=");
  assert.ok(Object.hasOwn(drills, name), `${name} is no drill`);
  const fleet = new Fleet();
  await drills[name](fleet, count && Number(count)).finally(() => fleet.close());
}
await postgres.close();
