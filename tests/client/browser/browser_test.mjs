// Players in headless Chromium. scripts/test-web runs it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, it } from "node:test";
import { gzipSync } from "node:zlib";

import { Postgres } from "../../e2e/fleet/postgres.mjs";
import { Game, build, eventually, host, launch, link, newPage, pageOf } from "./rig.mjs";
import { tickOf, untilCarriedBy, untilPlaying } from "./rig.mjs";

const browser = await launch();
after(() => browser.close());
const phone = { viewport: { width: 740, height: 360 }, hasTouch: true, isMobile: true };

async function openPage(test, options) {
  const page = await newPage(browser, options);
  test.after(async () => {
    await page.context().close();
    assert.deepEqual(page.errors, []);
  });
  return page;
}

async function startGame(test, options = [], game = new Game()) {
  test.after(() => game.close());
  await game.start(...options);
  return game;
}

async function enter(page, url = `${link}?name=Ada`) {
  await page.goto(url);
  await untilPlaying(page);
}

/** Holds each key in turn, until the server has seen the body go that way. */
async function walkBothWays(page, game, name = "Ada") {
  for (const [key, way] of Object.entries({ d: 1, a: -1 })) {
    const start = await eventually(() => game.body(name));
    await page.keyboard.down(key);
    await eventually(async () => ((await game.body(name))?.x - start.x) * way >= 12);
    await page.keyboard.up(key);
  }
}

/** A screen that opens takes keys only after a few frames. */
async function pressInMenu(page, key) {
  await page.keyboard.press(key);
  for (let frame = 0; frame < 6; frame++) await page.evaluate(() => new Promise(globalThis.requestAnimationFrame));
}

const untilTyping = (page) => eventually(() => page.evaluate(() => globalThis.document.activeElement.id === "text"));
const untilSaid = (game, text) => eventually(async () => JSON.stringify(await game.api("chat")).includes(text));

/** Gives the function that lets it through again. */
function blockUdp() {
  const input = "table ip firewall { chain input { type filter hook input priority 0; udp dport 27610 drop; }; }";
  execFileSync("nft", [input]);
  return () => execFileSync("nft", ["delete table ip firewall"]);
}

it("a link joins native bots over WebRTC, and the hero outlasts a reload and a crash", async (test) => {
  const options = ["--map", "training"];
  const game = await startGame(test, options);
  game.startBots("main", "native", 2);
  const page = await openPage(test);
  await enter(page);
  assert.equal(await page.evaluate(() => globalThis.isSecureContext), false);
  await untilCarriedBy(page, "channel");
  await eventually(async () => (await game.api("rooms/main")).players.length === 3);
  const transports = (await game.api("rooms/main")).players.map((player) => player.transport);
  assert.deepEqual(transports.sort(), ["udp", "udp", "webrtc"]);
  await walkBothWays(page, game);

  await page.keyboard.press("Enter");
  await untilTyping(page);
  await page.keyboard.type("Gr\u00fc\u00dfe, <b>all</b>");
  await page.keyboard.press("Enter");
  await untilSaid(game, "Gr\u00fc\u00dfe, <b>all</b>");

  const { id } = await game.player("Ada");
  const isBack = async () => {
    await untilCarriedBy(page, "channel");
    const { players } = await game.api("rooms/main");
    const mine = players.filter((player) => player.name.startsWith("Ada"));
    assert.deepEqual(
      mine.map((player) => [player.id, player.connected]),
      [[id, true]],
    );
    assert.match(game.server.log, /Ada.* is back/);
    await walkBothWays(page, game);
  };
  await page.reload();
  await isBack();
  await game.killServer();
  await game.start(...options);
  await isBack();
});

it("play goes on over the WebSocket when UDP is blocked, from the start or later", async (test) => {
  const game = await startGame(test, ["--map", "training"]);
  const page = await openPage(test);
  await enter(page);
  await untilCarriedBy(page, "channel");
  test.after(blockUdp());
  // Only the way to the server is blocked, so the channel still brings snapshots.
  await walkBothWays(page, game);
  assert.ok(await page.evaluate(() => globalThis.arrivals.isChannelOpen()));
  assert.doesNotMatch(game.server.log, /lost|left/);

  await page.reload();
  await untilCarriedBy(page, "socket");
  await walkBothWays(page, game);
  assert.equal((await game.player("Ada")).transport, "websocket");
});

it("both ways take IPv6, and a link can name the room", async (test) => {
  const game = await startGame(test);
  test.after(blockUdp());
  const page = await openPage(test);
  await game.api("rooms", { name: "other" });
  await enter(page, "http://[fd77::1]:27600/?name=Ada&room=other");
  await untilCarriedBy(page, "channel");
  assert.match((await game.player("Ada", "other")).address, /fd77::/);
});

it("the address of a private room's page invites a friend, and a pad moves the hero", async (test) => {
  const game = await startGame(test, ["--player-rooms", "1", "--map", "training"]);
  const page = await openPage(test);
  await page.addInitScript(() => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    globalThis.pad = {
      id: "Pad",
      index: 0,
      connected: true,
      mapping: "standard",
      timestamp: 1,
      axes: [0, 0, 0, 0],
      buttons,
    };
    globalThis.navigator.getGamepads = () => [globalThis.pad];
  });
  await enter(page);
  const start = await eventually(() => game.body("Ada"));
  const tilt = (x) =>
    page.evaluate((axes) => Object.assign(globalThis.pad, { axes, timestamp: Date.now() }), [x, 0, 0, 0]);
  await tilt(1);
  await eventually(async () => (await game.body("Ada")).x > start.x + 12);
  await tilt(0);

  for (const key of ["Escape", "ArrowUp", "Enter", "Enter"]) await pressInMenu(page, key);
  await eventually(() => page.evaluate(() => globalThis.arrivals.answers > 0));
  for (const key of ["ArrowDown", "Enter"]) await pressInMenu(page, key);
  await eventually(() => page.url().includes("#mastaba://"));
  await enter(await openPage(test), page.url().replace("Ada", "Bo"));
  assert.match(game.server.log, /"Bo".* joined room "private-/);
});

it("in a fleet, a page follows its room through a move and the death of its server", async (test) => {
  const postgres = new Postgres(host);
  await postgres.start();
  const [first, second] = [new Game(), new Game()];
  const key = join(first.folder, "fleet.key");
  writeFileSync(key, "7".repeat(64));
  const options = ["--map", "training", "--database", postgres.newDatabase().url, "--key-file", key];
  Object.assign(first, { bind: "0.0.0.0" });
  Object.assign(second, { bind: "0.0.0.0", port: "27602" });
  for (const game of [first, second]) await startGame(test, options, game);
  test.after(() => postgres.close());
  const page = await openPage(test);
  await enter(page);
  const playsAt = async (game) => {
    await eventually(async () => (await game.player("Ada").catch(() => null))?.transport === "webrtc");
    await walkBothWays(page, game);
  };
  await playsAt(first);
  await first.api("rooms/main/move", { to: `${host}:27602` });
  await playsAt(second);
  await second.killServer();
  await playsAt(first);
});

it("a token in the link admits a player", async (test) => {
  const game = new Game();
  const tool = (line) =>
    execFileSync(join(build, "bin/mastaba"), line.split(" "), { cwd: game.folder, encoding: "utf8" });
  const hexIn = (text) => /[0-9a-f]{64}/.exec(text)[0];
  await startGame(test, ["--token-key", hexIn(tool("token key maker.key"))], game);
  const token = tool(`token sign --key-file maker.key --server-key ${hexIn(game.server.log)} --room main`);
  await enter(await openPage(test), `${link}?name=Ada#token=${token.trim()}`);
});

it("a phone without full screen asks for the password in a masked field", async (test) => {
  await startGame(test, ["--password", "sesame"]);
  const page = await openPage(test, phone);
  await page.addInitScript(() => {
    for (const name of ["fullscreenElement", "exitFullscreen"]) delete globalThis.Document.prototype[name];
  });
  await page.goto(`${link}?name=Ada`);
  await page.locator("#text.shown[type=password]").waitFor();
  await page.keyboard.insertText("sesame");
  await page.keyboard.press("Enter");
  await untilPlaying(page);
});

it("a page that gets no frames keeps up with the match", async (test) => {
  await startGame(test);
  const page = await openPage(test);
  await enter(page);
  // As in a hidden tab, which a headless browser never has.
  await page.evaluate(() => void (globalThis.requestAnimationFrame = () => 0));
  const stoppedAt = await tickOf(page);
  await eventually(async () => (await tickOf(page)) > stoppedAt + 180);
});

it("a page of an older build reloads itself", async (test) => {
  const game = await startGame(test);
  const page = await openPage(test);
  await enter(page);
  await game.stopServer();
  const [built, next] = [readFileSync(join(game.site, "build.txt"), "utf8").trim(), "0123456789abcdef"];
  const site = join(game.folder, "site");
  cpSync(game.site, site, { recursive: true });
  renameSync(join(site, built), join(site, next));
  for (const file of [join(site, "index.html"), join(site, "build.txt")])
    writeFileSync(file, readFileSync(file, "utf8").replaceAll(built, next));
  game.site = site;
  await game.start();
  await page.waitForSelector(`html[data-build="${next}"]`);
  await untilPlaying(page);
});

it("a browser without WebAssembly is told so", async (test) => {
  await startGame(test);
  const page = await openPage(test);
  await page.addInitScript(() => delete globalThis.WebAssembly);
  await page.goto(link);
  await page.getByText("This browser has no WebAssembly").waitFor();
});

it("training needs only a static host, and at most 3 MB", async (test) => {
  const site = pageOf("mastaba");
  const files = readdirSync(site, { recursive: true }).filter((file) => /\.(html|css|js|wasm)$/.test(file));
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(join(site, file))).length, 0);
  assert.ok(bytes <= 3_000_000, `${bytes} bytes`);

  const types = { html: "text/html", css: "text/css", js: "text/javascript" };
  const server = createServer(({ url }, response) => {
    const file = files.find((one) => url.split("?")[0] === `/games/tomb/${one}`);
    response.writeHead(file ? 200 : 404, { "Content-Type": types[url.match(/\.(\w+)/)?.[1]] ?? "text/plain" });
    response.end(file && readFileSync(join(site, file)));
  });
  test.after(() => server.close());
  await once(server.listen(8080, host), "listening");
  const page = await openPage(test);
  await page.goto(`http://${host}:8080/games/tomb/index.html?name=Ada`);
  await page.locator("#cover").waitFor({ state: "hidden" });
  await pressInMenu(page, "Shift");
  await page.keyboard.press("Enter");
  await eventually(async () => (await tickOf(page)) > 60);
});

it("a finger moves the hero, and the system's keyboard chats", async (test) => {
  const game = await startGame(test, ["--map", "training"]);
  const page = await openPage(test, phone);
  await enter(page);
  const start = await eventually(() => game.body("Ada"));
  await page.locator(".stick.move").waitFor();
  const { x, y, width, height } = await page.locator(".stick.move").boundingBox();
  const screen = await page.context().newCDPSession(page);
  const touchPoints = [{ x: x + width * 0.9, y: y + height / 2 }];
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
  await eventually(async () => (await game.body("Ada")).x > start.x + 12);
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });

  await page.getByText("Chat", { exact: true }).tap();
  await untilTyping(page);
  await page.keyboard.insertText("from a phone");
  await page.keyboard.press("Enter");
  await untilSaid(game, "from a phone");
});

it("Duneball plays", async (test) => {
  const game = await startGame(test, ["--bots", "1"], new Game("duneball"));
  const page = await openPage(test);
  await enter(page);
  await untilCarriedBy(page, "channel");
  await walkBothWays(page, game);
});
