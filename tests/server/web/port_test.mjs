// The public port of a real server, with a made-up client folder, through plain sockets.

import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { after, before, it } from "node:test";
import { gzipSync } from "node:zlib";

import { Stack, eventually } from "../admin/web/rig.js";

const stack = new Stack(process.argv[2]);
const build = "0123456789abcdef";
let port;

before(async () => {
  const write = (name, bytes) => writeFileSync(join(stack.folder, name), bytes);
  mkdirSync(join(stack.folder, "site", build), { recursive: true });
  write("secret.txt", "secret");
  write("site/.hidden", "secret");
  symlinkSync("../secret.txt", join(stack.folder, "site/link.txt"));
  write("site/build.txt", `\uFEFF${build}\r\n`);
  write("site/index.html", "page");
  write(`site/${build}/client.wasm`, "module");
  write(`site/${build}/client.wasm.gz`, gzipSync("module"));
  await stack.startServer("--web", "site", "--max-per-address", "3", "--web-proxy", "127.0.0.2");
  port = Number(/browsers play at http:\S+:(\d+)/.exec(stack.server.log)[1]);
  assert.equal(stack.address, `127.0.0.1:${port}`);
});
after(() => stack.close());

async function open(text, localAddress = "127.0.0.1") {
  const socket = connect({ host: "127.0.0.1", port, localAddress });
  socket.heard = "";
  socket.on("data", (bytes) => (socket.heard += bytes.toString("latin1")));
  socket.on("error", () => {});
  await once(socket, "connect");
  socket.write(text);
  return socket;
}

async function answerTo(request) {
  const socket = await open(request);
  await eventually(() => socket.destroyed);
  return socket.heard;
}

const get = (target, headers = "") => answerTo(`GET ${target} HTTP/1.1\r\nConnection: close\r\n${headers}\r\n`);

/** It is destroyed if it was refused. */
async function openWebSocket(from, forwardedFor) {
  const upgrade = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n";
  const key = "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";
  const headers = `Host: game\r\n${upgrade}${key}X-Forwarded-For: ${forwardedFor}\r\n`;
  const socket = await open(`GET /socket HTTP/1.1\r\n${headers}\r\n`, from);
  await eventually(() => socket.destroyed || socket.heard.includes(build));
  return socket;
}

it("serves the folder, compressed and cacheable", async () => {
  const page = await get("/?name=Ada");
  assert.match(page, /^HTTP\/1.1 200[^]*Cache-Control: no-cache[^]*Content-Security-Policy[^]*\r\n\r\npage$/);
  assert.match(await get("/", `If-None-Match: ${/ETag: (\S+)/.exec(page)[1]}\r\n`), /^HTTP\/1.1 304[^]*\r\n\r\n$/);
  assert.match(await get(`/${build}/client.wasm`), /immutable[^]*application\/wasm[^]*\r\n\r\nmodule$/);
  assert.match(await get(`/${build}/client.wasm`, "Accept-Encoding: gzip\r\n"), /Content-Encoding: gzip/);
  assert.match(await answerTo("HEAD / HTTP/1.0\r\n\r\n"), /Content-Length: 4\r\n\r\n$/);
});

it("tells a page that it comes from a game's server, also as a connection's second request", async () => {
  const both = await answerTo("GET / HTTP/1.1\r\n\r\nGET /server.json HTTP/1.1\r\nConnection: close\r\n\r\n");
  assert.match(both, /\r\npageHTTP\/1.1 200[^]*\r\n\{\}\n$/);
});

it("frees the place of a visitor who leaves without asking", async () => {
  for (let count = 0; count < 70; count++) {
    const socket = await open("", "127.0.0.6");
    socket.end();
    await once(socket, "close");
  }
  const socket = await open("GET / HTTP/1.0\r\n\r\n", "127.0.0.6");
  await once(socket, "close");
  assert.match(socket.heard, /200 OK/);
});

it("gives nothing outside the folder, and nothing of the admin's", async () => {
  const outside = ["/../secret.txt", "/%2e%2e/secret.txt", `/${build}/../../secret.txt`, `/${stack.folder}/secret.txt`];
  for (const target of [...outside, "/link.txt", "/.hidden", "/api/rooms", "/metrics", "/healthz"]) {
    assert.match(await get(target, `Authorization: Bearer ${stack.token}\r\n`), /^HTTP\/1.1 404/, target);
  }
});

it("refuses what is malformed, huge or no reading", async () => {
  assert.match(await answerTo("\x16\x03\x01 hello\r\n\r\n"), /^HTTP\/1.1 400/);
  assert.match(await answerTo("DELETE / HTTP/1.0\r\n\r\n"), /^HTTP\/1.0 405/);
  assert.doesNotMatch(await get("/", `Cookie: ${"x".repeat(17_000)}\r\n`), /200 OK/);
  assert.doesNotMatch(await answerTo("POST / HTTP/1.1\r\nContent-Length: 9999999999\r\n\r\nx"), /200 OK/);
});

it("limits the WebSockets of an address, and believes only its proxy about whose they are", async () => {
  const admitted = async (from, addressOf) => {
    const sockets = [];
    for (let number = 1; number <= 5; number++) sockets.push(await openWebSocket(from, addressOf(number)));
    const count = sockets.filter((socket) => !socket.destroyed).length;
    for (const socket of sockets) socket.destroy();
    return count;
  };
  assert.equal(await admitted("127.0.0.3", (number) => `192.0.2.${number}`), 3);
  assert.equal(await admitted("127.0.0.2", (number) => `192.0.2.${number}`), 5);
  assert.equal(await admitted("127.0.0.2", (number) => `2001:db8::${number}`), 3);
});

it("warns once of a proxy that is not named", async () => {
  await eventually(() => stack.server.log.includes("127.0.0.3 forwards for others"));
  assert.equal(stack.server.log.match(/forwards for others/g).length, 1);
});

it("ends a WebSocket that sends a huge message, a text or an unknown kind", async () => {
  const frames = [
    [0x82, 0xfe, 0x10, 0, 0, 0, 0, 0],
    [0x81, 0x81, 0, 0, 0, 0, 65],
    [0x82, 0x81, 0, 0, 0, 0, 9],
  ];
  for (const [number, frame] of frames.entries()) {
    const socket = await openWebSocket("127.0.0.2", `198.51.100.${number}`);
    const sentAt = Date.now();
    socket.write(Buffer.from(frame));
    await eventually(() => socket.destroyed);
    // Silence alone would end it only after a ping.
    assert.ok(!socket.heard.includes("\x89"), `frame ${number}, after ${Date.now() - sentAt} ms`);
  }
});

it("ends slow and silent connections, and serves others meanwhile", async () => {
  const slow = [];
  for (let count = 0; count < 70; count++) slow.push(await open("GET / HT", "127.0.0.4"));
  await eventually(() => slow.filter((socket) => socket.destroyed).length >= 6);
  assert.equal(slow.filter((socket) => socket.destroyed).length, 6);
  const silent = await openWebSocket("127.0.0.5", "");
  assert.match(await get("/"), /200 OK/);
  await eventually(() => silent.destroyed && slow.every((socket) => socket.destroyed));
});
