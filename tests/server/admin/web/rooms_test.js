// Usage: node rooms_test.js FOLDER-OF-PROGRAMS
// An operator runs rooms, in a window 640 px high.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { eventually } from "./rig.js";
import { answer, dialog, fill, page, press, refusals, room, rowOf, runSteps, see, signIn, stack } from "./visit.js";

const largestSeed = "18446744073709551615";
const field = (label) => dialog.getByLabel(label, { exact: true });

/** What the form shows of a setting: its value, and where that comes from. */
async function shown(label) {
  const row = page.locator(".setting", { has: page.getByLabel(label, { exact: true }) });
  return [await field(label).inputValue(), await row.locator(".tag").innerText()];
}

/** Gives what the page sent. */
async function apply(fields) {
  const isPatch = (request) => request.method() === "PATCH";
  const [request] = await Promise.all([page.waitForRequest(isPatch), answer("Apply", fields)]);
  return request.postDataJSON();
}

/** Changes the server's answers to a route, until the step ends them. */
function alter(pattern, change) {
  return page.route(pattern, async (route) => {
    const json = await (await route.fetch()).json();
    await route.fulfill({ json: change(json) });
  });
}

await runSteps({
  async "the form shows the present values, and sends only what was changed"() {
    await stack.startServer("--map", "arena,crypt", "--max-players", "12");
    await page.setViewportSize({ width: 1024, height: 640 });
    await page.goto(stack.origin);
    await signIn(stack.token);
    await press("Settings");
    assert.deepEqual(await shown("Map"), ["arena, crypt", "from the configuration"]);
    assert.deepEqual(await shown("Max players"), ["12", "from the configuration"]);
    assert.deepEqual(await shown("Bot skill"), ["normal", "default"]);
    assert.equal(await dialog.getByRole("button", { name: "Clear" }).count(), 0);
    assert.ok((await field("Mode").locator("option").count()) > 2, "the game's modes are offered");
    await fill({ "Add to map": { choice: "training" }, Password: { choice: "set a new one" } });
    const sent = await apply({ "Max players": "20", Seed: largestSeed, "New password": "sesame" });
    assert.deepEqual(sent, { map: "arena, crypt, training", max_players: 20, seed: largestSeed, password: "sesame" });
  },

  async "the reopened form has them, and one is cleared"() {
    await press("Settings");
    assert.deepEqual(await shown("Map"), ["arena, crypt, training", "set by an admin"]);
    assert.deepEqual(await shown("Max players"), ["20", "set by an admin"]);
    assert.deepEqual(await shown("Seed"), [largestSeed, "set by an admin"]);
    assert.deepEqual(await shown("Password"), ["", "set by an admin"]);
    for (const name of ["Clear seed", "Clear max players", "Keep seed"]) await press(name, dialog);
    assert.deepEqual(await apply(), { max_players: null });
    await press("Settings");
    assert.deepEqual(await shown("Max players"), ["12", "from the configuration"]);
    assert.deepEqual(await shown("Seed"), [largestSeed, "set by an admin"]);
    assert.equal((await room()).password, true);
  },

  async "a refusal and the buttons are in view"() {
    await fill({ Tuning: "missing.toml" });
    await field("Tuning").press("Enter");
    await see("dialog .error", "missing.toml");
    assert.deepEqual(refusals.splice(0), ["400 /api/rooms/main"]);
    for (const part of [dialog.getByRole("alert"), dialog.getByRole("button", { name: "Apply" })]) {
      const [box, frame] = [await part.boundingBox(), await dialog.boundingBox()];
      assert.ok(box.y >= frame.y && box.y + box.height <= Math.min(640, frame.y + frame.height));
    }
    await press("Cancel", dialog);
  },

  async "a setting that is new to the page gets a field, and losses are listed"() {
    const tide = { name: "tide_px", type: "integer", help: "", default: 3, applies: "", minimum: 0, maximum: 9 };
    await alter("**/api/settings", (json) => ({ room: [...json.room, tide] }));
    await page.route("**/api/rooms/main", (route) =>
      route.request().method() === "GET" ? route.fallback() : route.fulfill({ json: { dropped: ["A boat sank."] } }),
    );
    await press("Settings");
    assert.deepEqual(await shown("Tide px"), ["3", "default"]);
    await fill({ "Tide px": "4" });
    await press("Apply", dialog);
    await see("dialog li", "A boat sank.");
    await press("OK", dialog);
    await page.unrouteAll({ behavior: "wait" });
  },

  async "a pause that cannot begin is refused, or else shown"() {
    await see("#room-facts", "Waiting");
    await press("Pause");
    await page.locator('#notice[data-grade="bad"]').waitFor();
    assert.deepEqual(refusals.splice(0), ["409 /api/rooms/main/pause"]);
    await alter("**/api/rooms", ({ rooms }) => ({ rooms: rooms.map((one) => ({ ...one, paused: true })) }));
    await see("#room-facts", "Waiting · Paused");
    await see("#room-actions", "Resume");
    await page.unrouteAll({ behavior: "wait" });
  },

  async "a room that names no map offers the one that it plays"() {
    await press("New room");
    await answer("Open", { Name: "duel-1", Endless: { choice: "yes" } });
    await see("#room-name", "duel-1");
    await press("Settings");
    assert.deepEqual(await shown("Map"), [(await room("duel-1")).map, "default"]);
    await press("Cancel", dialog);
  },

  async "a save is chosen by its date, room and map, and says for whom it waits"() {
    const bots = stack.startBots("duel-1", "sleeper", 1);
    await see("#players", "sleeper1");
    await stack.api("rooms/duel-1/save", { name: "nap" });
    writeFileSync(join(stack.folder, "data/saves/torn.mrec"), "torn");
    bots.kill();
    await bots.ended;
    await press("Load");
    await see("dialog h2", "Load a save");
    const labels = (await field("Save").locator("option").allTextContents()).sort();
    assert.match(labels[0], /^nap · .*\d{4}.* · room duel-1 · map arena · /);
    assert.match(labels[1], /^torn · .* · cannot be read/);
    await answer("Load", { Save: { choice: labels[0] } });
    await see("#room-facts", /Waiting for .sleeper1. to return/);
  },

  async "an absent player is shown as muted, and a ban frees their seat"() {
    await press("Mute", rowOf("sleeper1"));
    await answer("Mute");
    await see("#players tr", "muted · away");
    await press("Ban", rowOf("sleeper1"));
    await answer("Ban");
    await rowOf("sleeper1").waitFor({ state: "detached" });
  },

  async "a room's recordings are found by its name"() {
    const others = Array.from({ length: 7 }, (_, i) => ({ name: `${i}`, bytes: 1, room: "other", started_unix_s: i }));
    await alter("**/api/recordings", ({ recordings }) => ({ recordings: [...recordings, ...others] }));
    await page.getByLabel("Find in recordings").fill("duel-1");
    await see("#recordings li", /^duel-1.*\d{4}/);
    assert.equal(await page.locator("#recordings li", { hasText: "other" }).count(), 0);
    await page.unrouteAll({ behavior: "wait" });
  },

  async "a server without rooms is not taken to be draining"() {
    for (const name of ["main", "duel-1"]) await stack.api(`rooms/${name}`, undefined, "DELETE");
    await see("#status", "no new players");
    assert.equal(await page.locator("#drain").innerText(), "Drain");
    await stack.api("drain", {});
    await eventually(async () => (await page.locator("#drain").innerText()) === "Stop draining");
  },
});
