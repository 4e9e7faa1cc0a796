// Usage: node history_test.js FOLDER-OF-PROGRAMS
// Results, leaderboards, the logs and a person's page, with a player whose name is markup and SQL.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { eventually } from "./rig.js";
import { answer, dialog, page, press, runSteps, see, signIn, stack } from "./visit.js";

const oddName = "'); DROP TABLE <b>";
const panel = (name) => page.getByRole("region", { name, exact: true });

await runSteps({
  async "results come in pages, and one opens with its figures"() {
    const short = "[match]\ncountdown_ticks = 0\nresults_ticks = 5\n[arena]\nmin_players = 1\ntime_limit_ticks = 5";
    writeFileSync(join(stack.folder, "short.toml"), short);
    await stack.startServer("--map", "arena", "--tuning", "short.toml");
    const bots = stack.startBots("main", oddName, 1);
    await eventually(async () => (await stack.api("results")).results.length > 7);
    bots.kill("SIGINT");
    await bots.ended;
    await page.goto(stack.origin);
    await signIn(stack.token);
    await see("#results li", oddName);
    await press("Next", panel("Results"));
    await see("#results footer", "Page 2");
    await panel("Results").getByRole("button", { name: "Details" }).first().click();
    await see("dialog td", oddName);
    await see("dialog th", "kills");
    await press("Close", dialog);
    await page.getByLabel("Results of one room").fill("nowhere");
    await see("#results footer", "None.");
  },

  async "a leaderboard leads to a person, who can be forgotten"() {
    await see("#leaderboards li", oddName);
    await press("Details of rank 1");
    await see("dialog td", oddName);
    await see("dialog td", "wins");
    assert.equal(await page.locator("#results b, #leaderboards b, dialog b").count(), 0);
    await press("Forget", dialog);
    await answer("Forget");
    await see("#leaderboards footer", "0 players");
    await see("#admin-log li", "POST /api/forget");
    await page.getByLabel("Results of one room").fill("");
    await see("#results li", "(forgotten)");
  },

  async "the database can be downloaded"() {
    const download = page.waitForEvent("download");
    await press("Back up");
    assert.match((await download).suggestedFilename(), /^mastaba-backup-.*\.db$/);
  },
});
