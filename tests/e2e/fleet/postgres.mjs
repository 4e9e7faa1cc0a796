// A real PostgreSQL in a temporary folder, from Debian's package, whether that is installed or only unpacked.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const password = "p@ss/w0rd";

function programFolder() {
  const unpacked = fileURLToPath(new URL("../../../build/unpacked", import.meta.url));
  for (const root of [unpacked, "/"]) {
    const versions = join(root, "usr/lib/postgresql");
    const folders = existsSync(versions) ? readdirSync(versions).map((one) => join(versions, one, "bin")) : [];
    const found = folders.find((folder) => existsSync(join(folder, "initdb")));
    if (found) return found;
  }
  throw new Error("there is no PostgreSQL: scripts/test unpacks it");
}

// PostgreSQL refuses to run as root.
const asNobody = (program) => ["--user", "--map-user=65534", "--map-group=65534", join(programFolder(), program)];

export class Postgres {
  #folder = mkdtempSync(join(tmpdir(), "mastaba-postgres-"));
  #databases = 0;

  constructor(host) {
    this.host = host;
    const [data, secret] = [join(this.#folder, "data"), join(this.#folder, "password")];
    writeFileSync(secret, password);
    const options = ["--no-sync", "-U", "mastaba", "--pwfile", secret, "--auth-host", "md5", "--auth-local", "trust"];
    execFileSync("unshare", [...asNobody("initdb"), ...options, "-E", "UTF8", "--no-locale", data], { stdio: "pipe" });
    appendFileSync(join(data, "pg_hba.conf"), "host all all all md5\n");
  }

  async start() {
    const options = ["-D", join(this.#folder, "data"), "-h", this.host, "-k", this.#folder];
    this.child = spawn("unshare", [...asNobody("postgres"), ...options], { stdio: "ignore" });
    this.ended = once(this.child, "exit");
    while (this.#psql("postgres", "SELECT 1").status !== 0) {
      if (this.child.exitCode !== null) throw new Error("PostgreSQL has not started");
      await sleep(50);
    }
  }

  /** As a crash would, so the next start recovers. */
  async stop() {
    this.child.kill("SIGQUIT");
    await this.ended;
  }

  async close() {
    await this.stop();
    rmSync(this.#folder, { recursive: true });
  }

  #psql(database, sql) {
    const options = ["-h", this.#folder, "-U", "mastaba", "-AtqX", "-c", sql, database];
    return spawnSync(join(programFolder(), "psql"), options, { encoding: "utf8" });
  }

  query(database, sql) {
    const { status, stdout, stderr } = this.#psql(database, sql);
    if (status !== 0) throw new Error(stderr);
    return stdout.trim();
  }

  newDatabase() {
    const name = `fleet${++this.#databases}`;
    this.query("postgres", `CREATE DATABASE ${name}`);
    return { name, url: `postgresql://mastaba:${encodeURIComponent(password)}@${this.host}/${name}` };
  }
}
