// Runs CTest's tests one by one, so that each can have its own variables and time limit.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { availableParallelism } from "node:os";

// Whatever a broken program starts or takes ends with its test.
const CONFINE = "--pid --fork --kill-child --mount-proc prlimit --data=8000000000 --fsize=2000000000".split(" ");

export function listTests(build) {
  const listing = execFileSync("ctest", ["--test-dir", build, "--show-only=json-v1"], { maxBuffer: 1 << 28 });
  return JSON.parse(listing).tests.map(({ name, command, properties }) => {
    const property = Object.fromEntries(properties.map((each) => [each.name, each.value]));
    return { name, command, folder: property.WORKING_DIRECTORY, variables: property.ENVIRONMENT ?? [] };
  });
}

export async function runTest(test, variable, limitSeconds) {
  const started = performance.now();
  // The first process of a namespace ignores most signals, so that is a shell and not the test.
  const command = ["env", variable, ...test.variables, "sh", "-c", '"$@"; exit $?', "sh", ...test.command];
  const child = spawn("unshare", [...CONFINE, ...command], {
    cwd: test.folder,
    stdio: "ignore",
    timeout: Math.ceil(limitSeconds * 1000),
    killSignal: "SIGKILL",
  });
  const [status] = await once(child, "exit");
  const skipped = 77;
  return { passed: status === 0 || status === skipped, seconds: (performance.now() - started) / 1000 };
}

export async function onEveryCore(items, work) {
  const queue = items.values();
  const worker = async () => {
    for (const item of queue) await work(item);
  };
  await Promise.all(Array.from({ length: availableParallelism() }, worker));
}
