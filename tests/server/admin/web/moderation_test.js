// Usage: node moderation_test.js FOLDER-OF-PROGRAMS
// An admin reaches exactly the person meant, and only once.
import assert from "node:assert/strict";
import { eventually } from "./rig.js";
import { answer, dialog, page, player, press, refusals, room, rowOf, runSteps, see, signIn, stack } from "./visit.js";

const buttonNamed = (name) => page.getByRole("button", { name, exact: true });
const banned = async () => (await stack.api("bans")).bans.map((ban) => ban.name || ban.address);
const changes = [];
page.on("request", (request) => request.method() !== "GET" && changes.push(request.url()));

/** Leaves the pointer on a button, and gives that place. */
async function aimAt(name) {
  await buttonNamed(name).hover();
  const { x, y, width, height } = await buttonNamed(name).boundingBox();
  return [x + width / 2, y + height / 2];
}

/** The changes that were sent before the page's next refresh. */
async function takeChanges() {
  await page.waitForResponse("**/api/rooms");
  return changes.splice(0);
}

await runSteps({
  async "a second click on Unban lifts no other ban"() {
    await stack.startServer("--map", "arena", "--endless");
    for (let host = 1; host <= 7; ++host) await stack.api("bans", { address: `203.0.113.10${host}` });
    await page.goto(stack.origin);
    await signIn(stack.token);
    const place = await aimAt("Unban 203.0.113.107");
    await page.mouse.click(...place);
    await buttonNamed("Unban 203.0.113.107").waitFor({ state: "detached" });
    await page.mouse.click(...place);
    await page.mouse.click(place[0] + 10, place[1]);
    assert.equal((await takeChanges()).length, 1);
    assert.equal((await banned()).length, 6);
  },

  async "a row stays under the pointer while the list and the page above it change"() {
    const place = await aimAt("Unban 203.0.113.105");
    await stack.api("bans", { address: "203.0.113.108" });
    await stack.api("bans/203.0.113.106", undefined, "DELETE");
    stack.startBots("main", "guest", 3);
    await rowOf("guest3").waitFor();
    await buttonNamed("Unban 203.0.113.108").waitFor();
    await buttonNamed("Unban 203.0.113.106").waitFor({ state: "detached" });
    await page.mouse.click(...place);
    await see("#notice", "203.0.113.105");
    await buttonNamed("Unban 203.0.113.105").waitFor({ state: "detached" });
    await page.mouse.move(0, 0);
    await page.locator(".gap").first().waitFor({ state: "detached" });
    assert.deepEqual(await page.locator("#bans bdi").allTextContents(), (await banned()).reverse());
  },

  async "a double click or a doubled key acts once"() {
    await takeChanges();
    await buttonNamed("Pause").dblclick();
    await see("#room-facts", "Paused");
    assert.equal((await takeChanges()).length, 1);

    await buttonNamed("Resume").and(page.locator(":not([aria-disabled])")).focus();
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await page.route("**/pause", (route) => released.then(() => route.fallback()));
    for (let i = 0; i < 2; ++i) await page.keyboard.press("Enter");
    release();
    // Counted at the server, since the browser does not report every request while they are being held back.
    const resumptions = () => stack.server.log.split('{"paused":false}').length - 1;
    await eventually(() => resumptions() > 0);
    await takeChanges();
    assert.equal(resumptions(), 1);
    assert.equal((await room()).paused, false);
    await page.unrouteAll({ behavior: "wait" });

    // The second click of a pair may land on a button of the dialog that the first opens.
    await buttonNamed("Announce").evaluate((announce) => {
      const click = (target) => target.dispatchEvent(new globalThis.MouseEvent("click", { bubbles: true, detail: 1 }));
      click(announce);
      click(announce.ownerDocument.querySelector("dialog footer button"));
    });
    assert.equal(await page.locator("dialog[open]").count(), 1);
    await page.keyboard.press("Escape");
  },

  async "a player who is muted by a range is shown so, and the range is named"() {
    await press("Add a mute");
    await answer("Mute", { "Address or range": "127.0.0.0/8" });
    await press("Unmute", rowOf("guest1"));
    await eventually(async () => refusals.length > 0);
    await see("#notice", "127.0.0.0/8");
    assert.match(refusals.splice(0).join(), /^409 \/api\/mutes\/\w+$/);
    await press("Unmute 127.0.0.0/8");
    await eventually(async () => !(await player("guest1")).muted);
  },

  async "a spectator is listed, muted and kicked"() {
    if (!stack.startSpectator("Owl")) return console.log("skipped: this build has no client");
    await see("#players tr", /Owl\s*spectator/);
    await press("Mute", rowOf("Owl"));
    await answer("Mute");
    await see("#players tr", /Owl\s*spectator · muted/);
    await press("Kick", rowOf("Owl"));
    await answer("Kick");
    await rowOf("Owl").waitFor({ state: "detached" });
  },

  async "someone who has left is muted, unmuted and banned with their address"() {
    await press("Kick", rowOf("guest1"));
    await answer("Kick");
    await press("Mute guest1");
    await answer("Mute");
    await see("#recent-players li", /guest1\s*muted/);
    await press("Unmute guest1", page.locator("#recent-players"));
    await buttonNamed("Mute guest1").waitFor();
    await press("Ban guest1");
    await dialog.getByLabel(/Their address too, 127\.0\.0\.1/).check();
    await answer("Ban");
    await see("#bans li", /guest1.*127\.0\.0\.1/);
  },
});
