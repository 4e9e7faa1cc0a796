// Runs real programs for one test, on loopback and in a folder of its own, and ends them with the test.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { mutationVariables } from "../../mutation/variables.mjs";

export const docker = fileURLToPath(new URL("../../../docker", import.meta.url));
export const programs = process.env.PROGRAMS ?? join(docker, "../build/bin");
const seed = process.env.MASTABA_TEST_SEED ?? "1";
console.log(`MASTABA_TEST_SEED=${seed}`);

/**
 * @typedef {{child: import("node:child_process").ChildProcess, log: string, ended: Promise<number|string>}} Program
 * @typedef {Program & {address: string, http: string}} Server
 */

/**
 * @param {string} file under docker/
 * @returns {any[]} its documents
 */
export function readYaml(file) {
  return JSON.parse(execFileSync("yq", ["--slurp", ".", join(docker, file)], { encoding: "utf8" }));
}

/** @param {string} program */
export function isOnPath(program) {
  return spawnSync("sh", ["-c", 'command -v "$0"', program]).status === 0;
}

/**
 * The options of a test that is skipped on a system that has no package of the program.
 * @param {string} program
 */
export function needs(program) {
  return { skip: isOnPath(program) ? false : `${program} is not installed` };
}

/**
 * @param {Server} server
 * @param {string} name
 */
export async function metric(server, name) {
  const text = await (await fetch(`http://${server.http}/metrics`)).text();
  return Number(text.match(new RegExp(`^${name} (.*)`, "m"))?.[1]);
}

export class Bench {
  folder = mkdtempSync(join(tmpdir(), "mastaba-"));
  /** @type {Program[]} */
  #started = [];
  /** @type {(() => void)[]} */
  cleanUps = [];

  /** @param {import("node:test").TestContext} test */
  constructor(test) {
    test.after(async () => {
      for (const { child } of this.#started) child.kill("SIGKILL");
      await Promise.all(this.#started.map((program) => program.ended));
      for (const cleanUp of this.cleanUps) cleanUp();
      rmSync(this.folder, { recursive: true });
    });
  }

  /** @param {Record<string, string>} variables */
  #options(variables) {
    const env = { PATH: `${programs}:${process.env.PATH}`, HOME: this.folder, LANG: "C.UTF-8", ...variables };
    return { cwd: this.folder, env: { ...env, ...mutationVariables } };
  }

  /**
   * Runs a command that must succeed, and returns all that it printed.
   * @param {string[]} words
   * @param {Record<string, string>} variables
   */
  run([command, ...options], variables = {}) {
    const result = spawnSync(command, options, { ...this.#options(variables), encoding: "utf8" });
    const output = `${result.error ?? result.stdout + result.stderr}`;
    assert.equal(result.status, 0, `${command} failed: ${output}`);
    return output;
  }

  /**
   * @param {string[]} words
   * @param {Record<string, string>} variables
   * @returns {Program}
   */
  start([command, ...options], variables = {}) {
    const child = spawn(command, options, this.#options(variables));
    const ended = new Promise((resolve) => child.on("close", (status, signal) => resolve(status ?? signal)));
    const program = { child, log: "", ended };
    for (const stream of [child.stdout, child.stderr])
      stream.setEncoding("utf8").on("data", (text) => (program.log += text));
    child.on("error", (error) => (program.log += error));
    this.#started.push(program);
    return program;
  }

  /**
   * @param {string[]} words the command, to which the options for loopback are added
   * @param {Record<string, string>} variables
   * @returns {Promise<Server>}
   */
  async startServer(words, variables = {}) {
    const local = ["--bind", "127.0.0.1", "--port", "0", "--http", "127.0.0.1:0", "--data-dir", "data"];
    const server = this.start([...words, ...local, "--seed", seed], variables);
    const [, address] = await this.until(() => server.log.match(/listening on ([\d.]+:\d+)/));
    const [, http] = await this.until(() => server.log.match(/dashboard is at http:\/\/([\d.:]+)/));
    return Object.assign(server, { address, http });
  }

  /**
   * @param {Server} server
   * @param {number} count
   */
  startBots(server, count) {
    const options = ["--count", `${count}`, "--brain", "load", "--seconds", "240", "--seed", seed];
    return this.start(["mastaba-bots", "--connect", server.address, ...options]);
  }

  /**
   * @template T
   * @param {() => T | Promise<T>} look
   * @returns {Promise<NonNullable<T>>} its first result that is true
   */
  async until(look) {
    for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(100)) {
      const result = await look();
      if (result) return result;
    }
    throw new Error(`never true: ${look}\n${this.#started.map((program) => program.log).join("\n")}`);
  }
}
