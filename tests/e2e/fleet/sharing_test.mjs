// What the servers of a fleet have in common.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, it } from "node:test";

import { password } from "./postgres.mjs";
import { api, cutFromDatabase, fleetFor, metric, postgres, shortMatches } from "./rig.mjs";

after(() => postgres.close());
const hexIn = (text) => /[0-9a-f]{64}/.exec(text)[0];

it("results, profiles, saves, roles and sanctions are the same everywhere", async (test) => {
  const fleet = fleetFor(test);
  fleet.options.push(...shortMatches(fleet, 1));
  const [first, second] = await fleet.addServers(2);
  const bots = fleet.startBots(first, "Zo\u00eb'", 2, "--room", "main");
  const [{ name, account }] = (await fleet.untilPlaying("main", 2)).players;
  const { results } = await fleet.until(async () => {
    const page = await api(second, `results?room=main&player=${account}`).catch(() => null);
    return page?.results.length > 0 && page;
  });
  assert.ok((await api(second, `results/${results[0].id}`)).players.some((player) => player.name === name));
  await api(second, `profiles/${account}`, { add: { wins: 70 } }, "PATCH");
  assert.ok((await api(first, `profiles/${account}`)).profile.wins >= 70);
  const boards = (await api(second, "leaderboards")).leaderboards.map(
    (board) => `leaderboards/${board.name}${board.per_map ? "?map=arena" : ""}`,
  );
  for (const path of [...boards, "players?search=zo", `players/${account}`, "chat?search=100%25", "log"])
    await api(second, path);

  for (let count = 0; count < 2; count++) await api(first, "rooms/main/save", { name: "\u00c9t\u00e9" });
  assert.deepEqual(
    (await api(second, "saves")).saves.map((save) => save.name),
    ["\u00e9t\u00e9", "\u00e9t\u00e9.previous"],
  );
  await api(second, "rooms/main-2/load", { name: "\u00e9t\u00e9" });
  await api(second, "moderators", { player: account });
  await fleet.until(async () => (await api(first, "moderators")).moderators.length === 1);

  const ids = await Promise.all(
    [first, second].map(async (server, n) => (await api(server, "mutes", { address: `192.0.2.${n}` })).id),
  );
  assert.deepEqual(ids.sort(), [1, 2]);
  await api(second, "bans", { player: account, reason: "far away" });
  await fleet.until(() => bots.log.includes("far away") || first.log.includes("far away"));
  await api(second, "forget", { player: account });
  await fleet.until(async () => (await api(first, "bans")).bans.length === 0);
  await assert.rejects(api(first, "backup"), /400.*pg_dump/);
  for (const server of fleet.servers)
    assert.equal(await metric(server, "mastaba_database_errors_total"), 0, server.log);

  const mend = cutFromDatabase(first);
  await api(first, "bans", { address: "198.51.100.0/24" });
  mend();
  await fleet.until(async () => (await api(second, "bans")).bans.length === 1);
});

it("a token works once in the whole fleet, and follows its room", async (test) => {
  const fleet = fleetFor(test);
  fleet.options.push("--token-key", hexIn(fleet.run("mastaba", "token", "key", "maker.key").text));
  const [first, second] = await fleet.addServers(2);
  const sign = ["token", "sign", "--key-file", "maker.key", "--server-key", hexIn(first.log)];
  const token = fleet.run("mastaba", ...sign).text.trim();
  fleet.startBots(first, "bot", 1, "--token", token);
  await fleet.untilPlaying("main", 1);
  assert.match(fleet.run("mastaba-bots", "--connect", second.address, "--token", token).text, /has been used already/);
  await fleet.until(() => second.log.includes("has been used already"));
  await api(first, "rooms/main/move", { to: second.address });
  await fleet.untilPlaying("main", 1);
});

it("a revoked fencing number stores no result", async (test) => {
  const fleet = fleetFor(test, "--bots", "2");
  fleet.options.push(...shortMatches(fleet, 1));
  const server = await fleet.addServer();
  const before = fleet.query("INSERT INTO revoked_fences SELECT fence FROM directory; SELECT count(*) FROM results");
  await fleet.until(async () => (await metric(server, "mastaba_fleet_fenced_reports_total")) > 0);
  assert.equal(fleet.query("SELECT count(*) FROM results"), before);
});

it("a server that does not fit is refused, and the password stays out of what it prints", async (test) => {
  const fleet = fleetFor(test);
  const first = await fleet.addServer();
  const { url } = fleet.database;
  const local = ["--bind", "127.0.0.1", "--http", "off"];
  writeFileSync(join(fleet.folder, "url.txt"), `\ufeff ${url} \r\n`);
  const refusals = [
    [/same --key-file/, "--database-file", "url.txt"],
    [/own --public-address/, "--database", url, "--key-file", "fleet.key", "--public-address", first.address],
    [/write @ as %40/, "--database", decodeURIComponent(url)],
    [/malformed URL/, "--database", `${url}?nonsense=1`],
    [/begins with postgresql/, "--database", `mysql://me:${password}@host/db`],
    [/for a server alone/, "--database", url, "--fresh"],
    [/needs webhook_secret/, "--database", url, "--webhook", "http://127.0.0.1:9/"],
  ];
  for (const [place, [pattern, ...options]] of refusals.entries()) {
    const { status, text } = fleet.run("mastaba-server", ...local, "--data-dir", `refused${place}`, ...options);
    assert.match(text, pattern);
    assert.equal(status, 2);
    assert.doesNotMatch(text, /w0rd/);
  }
  const shown = [
    first.log,
    JSON.stringify(await api(first, "settings")),
    fleet.run("mastaba-server", "--check-config", "--database", url).text,
  ];
  assert.doesNotMatch(shown.join(), /w0rd/);
});

it("a single server's database and saves are copied into a new fleet, once", async (test) => {
  const fleet = fleetFor(test, "--bots", "2");
  fleet.options.push(...shortMatches(fleet, 1));
  const alone = await fleet.addServer({ isAlone: true });
  await api(alone, "rooms", { name: "club", password: "sesame" });
  await api(alone, "bans", { address: "192.0.2.7", reason: 'a "reason"' });
  await api(alone, "rooms/main/save", { name: "sunday" });
  await fleet.until(async () => (await api(alone, "results")).results.length > 0);
  await api(alone, "rooms/main", { bots: 0 }, "PATCH");
  const stateOf = async (server) => [
    await api(server, "bans"),
    await api(server, "saves"),
    (await api(server, "rooms/club")).settings,
  ];
  const [before, [result]] = [await stateOf(alone), (await api(alone, "results")).results];
  writeFileSync(join(fleet.folder, "url.txt"), `\ufeff${fleet.database.url}\r\n`);
  assert.match(fleet.run("mastaba", "fleet", "import").text, /give either/);
  const copy = () => fleet.run("mastaba", "fleet", "import", "--data-dir", alone.ip, "--database-file", "url.txt");
  assert.match(copy().text, /stop the server first/);
  await fleet.stop(alone);
  assert.match(copy().text, /^sanctions +1$/m);
  assert.match(copy().text, /has been used/);

  const server = await fleet.addServer();
  assert.deepEqual(await stateOf(server), before);
  assert.deepEqual(await api(server, `results/${result.id}`), result);
  assert.equal((await api(server, "bans", { address: "192.0.2.8" })).id, 2);
  await api(server, "rooms/main", { bots: 2 }, "PATCH");
  await fleet.until(async () => (await metric(server, "mastaba_results_total")) > 0);
});
