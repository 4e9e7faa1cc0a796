// The workloads of scripts/bench-web. docs/browser.md has the method.
import { execFileSync, spawn } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { Game, eventually, launch, link, newPage, sleep } from "../../client/browser/rig.mjs";
import { nativeFrames, percentile, playingPage, run, takeFrames } from "./samples.mjs";

const tickMs = 1000 / 60;
const figures = (values, shares) => shares.map((share) => percentile(values, share).toFixed(1)).join(" / ");

async function start(game, browser) {
  await game.start("--bots", "5");
  const timesMs = [];
  for (let round = 0; round < 5; round++) {
    const page = await newPage(browser, { viewport: { width: 1280, height: 720 } });
    await page.goto(`${link}?name=Ada`, { waitUntil: "commit" });
    const time = await page.waitForFunction(() => globalThis.snapshotTick?.() >= 0 && performance.now());
    timesMs.push(await time.jsonValue());
    await page.context().close();
  }
  console.log(`from link to play, least / median / most: ${figures(timesMs, [0, 0.5, 1])} ms`);
}

async function frame(game, browser) {
  await game.start("--map", "colosseum", "--max-players", "64");
  game.startBots("main", "bot", 63, "--decoders", "0");
  const page = await playingPage(browser, `${link}?name=Ada`, "channel", { width: 1280, height: 720 });
  await eventually(async () => (await game.api("rooms/main")).players.length === 64);
  await takeFrames(page);
  await sleep(20_000);
  const costsMs = (await takeFrames(page)).map(([, , costMs]) => costMs);
  console.log(`a frame with 64 players, median / 99%: ${figures(costsMs, [0.5, 0.99])} ms, of ${costsMs.length}`);
}

/** A namespace at 10.78.0.2, behind a link of 75 ms and 5% loss each way. */
async function farNetwork(folder) {
  const lasting = (...command) => spawn("timeout", ["250", ...command], { stdio: ["pipe", "ignore", "ignore"] });
  const holder = spawn("unshare", ["--net", "sleep", "250"]);
  const enter = ["--target", String(holder.pid), "--net"];
  const here = (line) => execFileSync("ip", line.split(" "));
  const there = (line) => execFileSync("nsenter", [...enter, "ip", ...line.split(" ")]);
  for (const tap of ["tapnear", "tapfar"]) here(`tuntap add ${tap} mode tap`);
  const hub = lasting("vde_switch", "--hub", "--tap", "tapnear", "--sock", join(folder, "hub"));
  await sleep(500);
  const filter = lasting("wirefilter", "-v", `${join(folder, "hub")}:tap://tapfar`, "-d", "75", "-l", "5");
  await sleep(500);
  here(`link set tapfar netns ${holder.pid}`);
  here("address add 10.78.0.1/24 dev tapnear");
  here("link set tapnear up");
  there("link set tapfar addrgenmode none");
  there("address add 10.78.0.2/24 dev tapfar");
  for (const device of ["lo", "tapfar"]) there(`link set ${device} up`);
  there("route add default via 10.78.0.1");
  return { enter, close: () => [holder, hub, filter].forEach((child) => child.kill()) };
}

async function age(game) {
  const seconds = 90;
  const far = await farNetwork(game.folder);
  game.bind = "0.0.0.0";
  await game.start("--bots", "8", "--map", "arena");
  const port = game.address.split(":")[1];
  const near = await nativeFrames(`127.0.0.1:${port}`, "near", 10);
  const tickZeroMs = Math.min(...near.map(([timeMs, tick]) => timeMs - tick * tickMs));
  const players = ["node", fileURLToPath(new URL("far_players.mjs", import.meta.url)), "10.78.0.1", port, seconds];
  const { stdout } = await run("nsenter", [...far.enter, ...players.map(String)], { maxBuffer: 2 ** 26 }).finally(
    far.close,
  );
  for (const [kind, frames] of Object.entries(JSON.parse(stdout))) {
    const agesMs = frames.filter(([, tick]) => tick >= 0).map(([timeMs, tick]) => timeMs - tickZeroMs - tick * tickMs);
    const counts = `${agesMs.length} of ${frames.length} frames`;
    console.log(`${kind}: a snapshot's age, median / 99% / most: ${figures(agesMs, [0.5, 0.99, 1])} ms, in ${counts}`);
  }
}

async function cpu(game, browser) {
  const [count, seconds] = [12, 15];
  await game.start("--map", "colosseum", "--max-players", "64");
  const tasks = `/proc/${game.serverPid}/task`;
  const spentUs = (task) => parseInt(readFileSync(`${tasks}/${task}/schedstat`, "utf8")) / 1000;
  const totalUs = () => readdirSync(tasks).reduce((sum, task) => sum + spentUs(task), 0);
  const report = async (kind) => {
    await sleep(3000);
    const beforeUs = totalUs();
    await sleep(seconds * 1000);
    console.log(`${kind}: ${((totalUs() - beforeUs) / seconds / count).toFixed(0)} \u00b5s per player-second`);
  };
  const emptyRoom = async () => {
    for (const { id } of (await game.api("rooms/main")).players) await game.api("kick", { player: id });
  };
  const natives = Array.from({ length: count }, (_, place) => nativeFrames(game.address, `n${place}`, seconds + 5));
  await report("native");
  await Promise.all(natives);
  await emptyRoom();
  for (const [kind, way] of Object.entries({ WebRTC: "channel", WebSocket: "socket" })) {
    const pages = [];
    for (let place = 0; place < count; place++) {
      pages.push(await playingPage(browser, `${link}?name=${way}${place}`, way, { width: 320, height: 180 }));
      // It goes on playing, but no longer draws.
      await pages.at(-1).evaluate(() => void (globalThis.requestAnimationFrame = () => 0));
    }
    await report(kind);
    for (const page of pages) await page.context().close();
    await emptyRoom();
  }
}

const workloads = { start, frame, age, cpu };
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(workloads)) {
  if (!Object.hasOwn(workloads, name)) throw new Error(`${name} is no workload`);
  const [game, browser] = [new Game(), await launch()];
  try {
    await workloads[name](game, browser);
  } finally {
    await browser.close();
    await game.close();
  }
}
