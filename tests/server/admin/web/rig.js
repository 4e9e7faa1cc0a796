// A real server, its bots and a browser, all on loopback.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

import { mutationVariables } from "../../../mutation/variables.mjs";

export const timeoutMs = 30_000;
const longestLifeS = "280"; // even if the test is killed

/** Gives the first truthy result. */
export async function eventually(check) {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await sleep(40)) {
    const result = await check();
    if (result) return result;
  }
  throw new Error(`it never came true: ${check}`);
}

export class Stack {
  folder = mkdtempSync(join(tmpdir(), "mastaba-dashboard-"));
  seed = process.env.MASTABA_TEST_SEED ?? "1";
  bind = "127.0.0.1";
  port = "0";
  #children = [];
  #programs;
  #serverProgram;
  #endChildren = () => this.#children.forEach((child) => child.kill());

  constructor(programs, serverProgram = "mastaba-server") {
    this.#serverProgram = serverProgram;
    this.#programs = resolve(programs);
    console.log(`MASTABA_TEST_SEED=${this.seed}`);
    process.on("exit", this.#endChildren);
  }

  #start(program, options, variables = {}) {
    const command = [join(this.#programs, program), ...options];
    const child = spawn("timeout", ["--foreground", "--kill-after=20", longestLifeS, ...command], {
      cwd: this.folder,
      env: { HOME: this.folder, PATH: process.env.PATH, ...mutationVariables, ...variables },
    });
    child.ended = once(child, "exit");
    child.log = "";
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (child.log += text));
    this.#children.push(child);
    return child;
  }

  /** A second start takes the HTTP port of the first. */
  async startServer(...options) {
    const http = this.origin ? new URL(this.origin).host : "127.0.0.1:0";
    const fixed = ["--bind", this.bind, "--port", this.port, "--http", http, "--data-dir", "data"];
    this.server = this.#start(this.#serverProgram, ["--seed", this.seed, ...fixed, ...options]);
    const logged = (pattern) => {
      if (this.server.exitCode !== null) throw new Error(`the server ended: ${this.server.log}`);
      return pattern.exec(this.server.log)?.[1];
    };
    this.address = await eventually(() => logged(/listening on ([\d.]+:\d+)/));
    this.origin = await eventually(() => logged(/dashboard is at (http:\S+)\//));
    this.token = readFileSync(join(this.folder, "data/admin.token"), "utf8").trim();
  }

  async stopServer() {
    this.server.kill();
    await this.server.ended;
  }

  /** The server is the child of `timeout`. */
  get serverPid() {
    const { pid } = this.server;
    return Number(readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8"));
  }

  async killServer() {
    process.kill(this.serverPid, "SIGKILL");
    await this.server.ended;
  }

  startBots(room, name, count, ...options) {
    const crowd = ["--room", room, "--name", name, "--count", String(count), "--brain", "load", "--seed", this.seed];
    return this.#start("mastaba-bots", ["--connect", this.address, ...crowd, ...options]);
  }

  /** Nothing in a build without the client. */
  startSpectator(name) {
    if (!existsSync(join(this.#programs, "mastaba-client"))) return null;
    const options = ["--connect", this.address, "--name", name, "--spectate"];
    return this.#start("mastaba-client", options, { SDL_VIDEODRIVER: "dummy", SDL_AUDIODRIVER: "dummy" });
  }

  /** Asks the API, past the page. */
  async api(path, body, method = body ? "POST" : "GET") {
    const response = await fetch(`${this.origin}/api/${path}`, {
      method,
      headers: { Authorization: `Bearer ${this.token}` },
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response.json();
  }

  async close() {
    process.off("exit", this.#endChildren);
    this.#endChildren();
    await Promise.all(this.#children.map((child) => child.ended));
    rmSync(this.folder, { recursive: true });
  }
}

export function launchBrowser({ mayReach = [], hasWebGl = false } = {}) {
  return chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: [
      hasWebGl ? "--enable-unsafe-swiftshader" : "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      `--host-resolver-rules=MAP * ~NOTFOUND, ${["127.0.0.1", ...mayReach].map((ip) => `EXCLUDE ${ip}`).join(", ")}`,
    ],
  });
}
