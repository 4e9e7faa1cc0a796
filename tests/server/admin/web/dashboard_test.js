// Usage: node dashboard_test.js FOLDER-OF-PROGRAMS
// One visit to the dashboard. Each step starts where the one before it ended.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { eventually } from "./rig.js";
import { answer, dialog, fill, nextRefresh, page, player, press, refusals, requests } from "./visit.js";
import { room, rowOf, runSteps, see, signIn, stack } from "./visit.js";

const script = "<script>1";
const markup = '<img src="x"><b>bold</b>';
const stateOf = async (name) => (await stack.api("rooms/main/entities")).entities.find((e) => e.name === name).state;

const steps = {
  async "a wrong token is refused, and the right one outlasts a reload"() {
    await stack.startServer("--map", "arena", "--endless");
    stack.startBots("main", "<script>", 1);
    stack.startBots("main", "guest", 2);
    await page.goto(stack.origin);
    await signIn("guess");
    await see("#sign-in-error", "the admin token is wrong");
    assert.deepEqual(refusals.splice(0), ["401 /api/rooms"]);
    await signIn(` ${stack.token} `);
    await see("#status", "Admitting players");
    await page.reload();
    await see("#status", "Admitting players");
  },

  async "players, graphs and the map are live"() {
    await eventually(async () => /\d+ ms\s+\d+\.\d%\s+127\.0\.0\.1/.test(await rowOf(script).innerText()));
    await see("#rooms", "3 / 64");
    await see("#map-legend", "hero 3");
    for (const graph of ["#tick-graph", "#traffic-graph"])
      await eventually(async () => /^M[\d. ]+L/.test(await page.locator(`${graph} .gold .line`).getAttribute("d")));
    const picture = () => page.locator("#map").evaluate((canvas) => canvas.toDataURL());
    const first = await picture();
    await eventually(async () => (await picture()) !== first);
  },

  async "refreshes leave typing and focus alone"() {
    await page.getByLabel("Find a player").fill("<SCR");
    await nextRefresh();
    await page.keyboard.type("ipt");
    assert.deepEqual(await page.locator("#players bdi").allTextContents(), [script]);
    await page.getByLabel("Find a player").fill("");
    await rowOf("guest2").getByRole("button", { name: "Kick" }).focus();
    stack.startBots("main", "early", 1);
    await rowOf("early1").waitFor();
    await page.keyboard.press("Enter");
    await see("dialog h2", "guest2");
    await page.keyboard.press("Escape");
    assert.equal((await player("guest2")).connected, true);
  },

  async "mute, God, kick and ban, with names and reasons as text"() {
    await press("Mute", rowOf(script));
    await see("dialog h2", script);
    await answer("Mute", { Reason: markup });
    await see("#mutes li", markup);
    await see("#mutes li", script);
    assert.equal((await player(script)).muted, true);
    assert.equal(await page.locator("body script, img, #mutes b").count(), 0);
    await press("Unmute", rowOf(script));
    await eventually(async () => !(await player(script)).muted);

    await press("God", rowOf(script));
    await answer("Apply");
    await eventually(async () => (await stateOf(script)) === "God");
    await press("God", rowOf(script));
    await answer("Apply", { God: { choice: "take away" } });
    await eventually(async () => (await stateOf(script)) !== "God");

    await press("Kick", rowOf("guest1"));
    await answer("Kick");
    await rowOf("guest1").waitFor({ state: "detached" });

    await press("Ban", rowOf("guest2"));
    await answer("Ban", { Length: { choice: "for ever" } });
    await rowOf("guest2").waitFor({ state: "detached" });
    await press("Add a ban");
    await answer("Ban", { "Address or range": "2001:db8::/32" });
    const bans = async () => (await stack.api("bans")).bans.map((b) => [b.name || b.address, b.expires_unix_s > 0]);
    assert.deepEqual(await bans(), [["guest2", false], ["2001:db8::/32", true]]);
    await press("Unban guest2");
    await see("#notice", "Unbanned");
    assert.deepEqual(await bans(), [["2001:db8::/32", true]]);
  },

  async "pause, announce and drain"() {
    await press("Pause");
    await see("#room-facts", "Paused");
    await press("Resume");
    await eventually(async () => !(await room()).paused);

    await press("Announce");
    await answer("Announce", { Text: "Back soon", Audience: { choice: "only main" } });
    await eventually(() => /announce.*"Back soon".* gave 200/.test(stack.server.log));

    await press("Drain");
    await answer("Drain");
    await see("#status", "no new players");
    await press("Stop draining");
    await see("#status", "Admitting players");
  },

  async "a refusal is shown in the server's words, and what was typed stays"() {
    await press("New room");
    await fill({ Name: "main", "Max players": "5", Map: "crypt" });
    await fill({ Password: { choice: "set a new one" }, "New password": "x" });
    await press("Open", dialog);
    await see("dialog .error", 'there is a room named "main" already');
    assert.deepEqual(refusals.splice(0), ["409 /api/rooms"]);
    await answer("Open", { Name: "annex" });
    await see("#room-name", "annex");
  },

  async "a room is changed, saved, loaded and closed"() {
    await press("Settings");
    await answer("Apply", { Unlisted: { choice: "yes" } });
    const { max_players, password, unlisted } = await room("annex");
    assert.deepEqual({ max_players, password, unlisted }, { max_players: 5, password: true, unlisted: true });
    await press("Save");
    await answer("Save", { "Name of the save": "early" });
    await press("Change map");
    await answer("Change map", { Map: "arena" });
    await see("#room-facts", "arena");
    await press("Load");
    await answer("Load");
    await see("#room-facts", "crypt");
    await press("Bots");
    await answer("Apply", { Bots: "1" });
    await see("#players", "server bot");
    await page.getByLabel("Find a room").focus();
    for (const key of ["Tab", "ArrowDown"]) await page.keyboard.press(key);
    await see("#room-name", "main");
    for (const key of ["ArrowUp", "Tab"]) await page.keyboard.press(key);
    assert.equal(await page.locator(":focus").innerText(), "Pause");
    await press("Close");
    await answer("Close room");
    await see("#room-name", "main");
    assert.deepEqual((await stack.api("rooms")).rooms.map(({ name }) => name), ["main"]);
  },

  async "a recording is downloaded"() {
    const [{ name }] = (await stack.api("recordings")).recordings;
    const [download] = await Promise.all([page.waitForEvent("download"), press(`Download ${name}`)]);
    assert.equal(download.suggestedFilename(), name);
    const got = readFileSync(await download.path());
    assert.ok(got.length > 1000);
    assert.deepEqual(got, readFileSync(join(stack.folder, "data/recordings", name)).subarray(0, got.length));
  },

  async "a crowd is paged, and fits a phone"() {
    const real = await room();
    const [model] = real.players;
    const crowd = (r) => Array.from({ length: 10 }, (_, p) => ({ ...model, id: `${p}`, ping_ms: r * 10 + p }));
    const rooms = Array.from({ length: 100 }, (_, r) => ({ ...real, name: r ? `r${r}` : "main", players: crowd(r) }));
    await page.route("**/api/rooms", (route) => route.fulfill({ json: { rooms } }));
    await page.setViewportSize({ width: 360, height: 740 });
    await page.getByLabel("All rooms").check();
    await see("#player-pages", "1–20 of 1,000");
    await press("Ping");
    await press("Next", page.locator("#player-pages"));
    assert.equal(await page.locator("#players .ping").first().innerText(), "979 ms");
    assert.ok((await page.locator("#players .ping").first().boundingBox()).height < 40, "a ping fits on a line");
    assert.ok((await page.locator("html").evaluate((html) => html.scrollWidth)) <= 360);
    await page.unrouteAll({ behavior: "wait" });
  },

  async "a server that is away is reported, and one with a new token ends the polling"() {
    await page.clock.install();
    await stack.stopServer();
    await see("#status", "Unreachable");
    await stack.startServer();
    await see("#status", "Admitting players");
    assert.equal(await page.locator("#trouble").isVisible(), false);

    await stack.stopServer();
    await stack.startServer("--admin-token", "another");
    await see("#sign-in-error", "the admin token is wrong");
    const sent = requests.length;
    await page.clock.runFor(10_000); // longer than any wait between two polls
    await page.evaluate(async () => (await fetch("healthz")).status);
    assert.deepEqual(requests.slice(sent), [`${stack.origin}/healthz`]);
    refusals.length = 0; // of a server that was stopping, and of the old token
  },
};

await runSteps(steps);
