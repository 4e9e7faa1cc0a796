// Faults in a seeded order, and what must hold through them all.
import assert from "node:assert/strict";

import { api, cutFromDatabase, cutFromPlayers, metric, peopleOf, postgres, seed, sleep } from "./rig.mjs";

// Past the lease, and past the time after which clients ask other servers.
const outageMs = 5000;

/** Has the database list each part of a journal that lands under another fencing number than its room's. */
export function auditJournal(fleet) {
  fleet.query(`
    CREATE TABLE stale_writes (fence BIGINT);
    CREATE FUNCTION audit() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
      INSERT INTO stale_writes SELECT NEW.fence FROM directory WHERE key = NEW.room AND fence <> NEW.fence;
      RETURN NULL; END $$;
    CREATE TRIGGER audit AFTER INSERT ON journal FOR EACH ROW EXECUTE FUNCTION audit()`);
}

/** Gives the number of results. */
export async function checkHistory(fleet, room) {
  assert.equal(fleet.query("SELECT count(*) FROM stale_writes"), "0");
  const openings = fleet.everyServer.flatMap(({ log }) => log.match(/, with fencing number \d+/g) ?? []);
  assert.equal(new Set(openings).size, openings.length, "a fencing number has run in two places");

  // In the order of their ticks, the matches must neither overlap nor leave space for one more.
  const rows = fleet.query(`SELECT first_tick, last_tick FROM results WHERE room = '${room}' ORDER BY last_tick`);
  const matches = rows
    .split("\n")
    .filter(Boolean)
    .map((row) => row.split("|").map(Number));
  const shortest = Math.min(...matches.map(([first, last]) => last - first));
  for (const [place, [first]] of matches.entries()) {
    const gap = first - (matches[place - 1]?.[1] ?? 0);
    assert.ok(gap >= 0 && gap < shortest, `${gap} ticks lie before match ${place} of ${rows}`);
  }
  return matches.length;
}

const hasRoom = async (server, room) => (await api(server, "rooms")).rooms.some(({ name }) => name === room);

/** Each takes the fleet, and the server that has the room main. */
export const faults = {
  async "cut from the database"(fleet, holder) {
    const mend = cutFromDatabase(holder);
    await fleet.until(async () => (await metric(holder, "mastaba_fleet_lease_age_seconds")) > outageMs / 1000);
    // A stranger is sent to the room, and starts no second copy.
    const stranger = fleet.startBots(
      fleet.servers.find((one) => one !== holder),
      "stranger",
      1,
      "--room",
      "main",
      "--seconds",
      "0.2",
    );
    assert.deepEqual(await stranger.ended, [0, null], stranger.log);
    mend();
    await fleet.until(async () => (await metric(holder, "mastaba_fleet_journal_lag_seconds")) < 1);
    assert.equal(fleet.holderOf("main"), holder);
  },

  async "cut from its players"(fleet, holder) {
    const mend = cutFromPlayers(holder);
    await sleep(outageMs);
    assert.equal(fleet.holderOf("main"), holder);
    mend();
  },

  async "cut from both"(fleet, holder) {
    const mends = [cutFromDatabase(holder), cutFromPlayers(holder)];
    await fleet.until(() => fleet.holderOf("main") !== holder);
    await sleep(2000);
    for (const mend of mends) mend();
    await fleet.until(async () => !(await hasRoom(holder, "main")));
  },

  async frozen(fleet, holder) {
    holder.kill("SIGSTOP");
    await fleet.until(() => fleet.holderOf("main") !== holder);
    await sleep(500);
    holder.kill("SIGCONT");
    await fleet.until(async () => !(await hasRoom(holder, "main")));
  },

  async "PostgreSQL restarts"(fleet, holder) {
    const { tick } = await api(holder, "rooms/main");
    await postgres.stop();
    await fleet.until(async () => (await api(holder, "rooms/main")).tick > tick + (outageMs * 60) / 1000);
    await postgres.start();
    await fleet.until(async () => (await metric(holder, "mastaba_fleet_journal_lag_seconds")) < 1);
    assert.equal(fleet.holderOf("main"), holder);
  },

  async "killed with its disk"(fleet, holder) {
    await fleet.killWithDisk(holder);
    await fleet.addServer();
  },

  async "stopped and replaced"(fleet, holder) {
    await fleet.stop(holder);
    await fleet.addServer();
  },
};

/** Every fault comes once in each round. */
export async function soak(fleet, rounds, players) {
  let state = seed;
  const draw = (count) => {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    return Math.floor((state / 2 ** 32) * count);
  };
  const [first] = await fleet.addServers(3);
  auditJournal(fleet);
  fleet.startBots(first, "bot", players, "--room", "main");
  const people = peopleOf(await fleet.untilPlaying("main", players));
  for (let round = 0; round < rounds; round++) {
    for (const left = Object.keys(faults); left.length > 0;) {
      const [name] = left.splice(draw(left.length), 1);
      console.log(name);
      await fleet.untilKnown();
      await faults[name](fleet, fleet.holderOf("main"));
      assert.deepEqual(peopleOf(await fleet.untilPlaying("main", players)), people);
    }
  }
  return checkHistory(fleet, "main");
}
