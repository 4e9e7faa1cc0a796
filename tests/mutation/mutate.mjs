// scripts/mutate runs this. It works on a copy of the checkout, in build/mutants.
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

import { draw, mutantsOf, sitesOf, withSwitches } from "./draw.mjs";
import { listTests, onEveryCore, runTest } from "./runner.mjs";

const root = fileURLToPath(new URL("../..", import.meta.url));
const copy = join(root, "build/mutants/checkout");
const build = join(copy, "build");

function recall(name, otherwise) {
  const file = join(copy, `${name}.json`);
  return fs.existsSync(file) ? JSON.parse(fs.readFileSync(file)) : otherwise;
}

function remember(name, value) {
  fs.mkdirSync(copy, { recursive: true });
  fs.writeFileSync(join(copy, `${name}.json`), JSON.stringify(value));
}

function filesOf(...folders) {
  const listing = execFileSync("git", ["ls-files", "-z", "-co", "--exclude-standard", ...folders], { cwd: root });
  return `${listing}`.split("\0").filter((path) => path !== "" && fs.existsSync(join(root, path)));
}

function findSites() {
  const paths = filesOf("server", "shared").filter((path) => /(?<!_windows|_browser)\.[ch]pp$/.test(path));
  // A source keeps its number from run to run, or a new file would have all the others compiled again.
  const numbered = [...new Set([...recall("numbered", []), ...paths])];
  remember("numbered", numbered);
  return paths.flatMap((path) => sitesOf(path, fs.readFileSync(join(root, path), "utf8"), numbered.indexOf(path)));
}

/** Writes only what has changed, so that a second run compiles little. */
function copyCheckout(sites) {
  const paths = filesOf();
  for (const path of recall("copied", [])) {
    if (!paths.includes(path)) fs.rmSync(join(copy, path), { force: true });
  }
  for (const path of paths) {
    const own = sites.filter((site) => site.path === path);
    const target = join(copy, path);
    let bytes = fs.readFileSync(join(root, path));
    if (own.length > 0) bytes = Buffer.from(withSwitches(`${bytes}`, own));
    if (fs.existsSync(target) && bytes.equals(fs.readFileSync(target))) continue;
    fs.mkdirSync(dirname(target), { recursive: true });
    fs.writeFileSync(target, bytes, { mode: fs.statSync(join(root, path)).mode });
  }
  remember("copied", paths);
  fs.mkdirSync(build, { recursive: true });
  for (const path of ["../shared", "build/unpacked", "tests/server/admin/web/node_modules"]) {
    fs.rmSync(join(copy, path), { force: true });
    fs.symlinkSync(join(root, path), join(copy, path));
  }
}

/** Changes when the test, or a program that it may run, is built or edited again. */
function stampOf(test) {
  const files = [...test.command.filter((word) => word.startsWith(copy) && fs.existsSync(word)), join(build, "bin")];
  return files.map((file) => fs.statSync(file).mtimeMs).join();
}

async function surveyOne(test, log) {
  fs.writeFileSync(log, "");
  // Some tests run a program as another user.
  fs.chmodSync(log, 0o666);
  let result = await runTest(test, `MASTABA_MUTANT_LOG=${log}`, 300);
  // A test that limits a program's files can fail for the log alone.
  if (!result.passed) result = await runTest(test, "MASTABA_MUTANT=-1", 300);
  const ids = [...new Set(fs.readFileSync(log, "utf8").split("\n").map(Number))];
  return { ...result, ids, stamp: stampOf(test) };
}

/** Runs the tests unbroken, and returns those that pass, the quickest first, each with the breaks that it reaches. */
async function survey(scratch) {
  const known = recall("survey", {});
  const tests = listTests(build);
  await onEveryCore([...tests.entries()], async ([index, test]) => {
    if (known[test.name]?.stamp !== stampOf(test)) known[test.name] = await surveyOne(test, join(scratch, `${index}`));
    Object.assign(test, known[test.name], { reaches: new Set(known[test.name].ids) });
    if (!test.passed) console.log(`${test.name} fails with nothing broken, and is left out.`);
  });
  remember("survey", known);
  return tests.filter((test) => test.passed).sort((a, b) => a.seconds - b.seconds);
}

async function judge(mutant, tests, budgetSeconds) {
  const reaching = tests.filter((test) => test.reaches.has(mutant.id));
  let spentSeconds = 0;
  let ran = 0;
  for (const test of reaching) {
    if (spentSeconds > budgetSeconds) break;
    const { passed, seconds } = await runTest(test, `MASTABA_MUTANT=${mutant.id}`, 3 * test.seconds + 15);
    if (!passed) return { isCaught: true, words: `caught by ${test.name}` };
    spentSeconds += seconds;
    ++ran;
  }
  return { isCaught: false, words: `MISSED by ${ran} of the ${reaching.length} tests that reach it` };
}

async function tryDraw(mutants, tests, budgetSeconds) {
  let caught = 0;
  await onEveryCore(mutants, async (mutant) => {
    const verdict = await judge(mutant, tests, budgetSeconds);
    if (verdict.isCaught) ++caught;
    console.log(`${mutant.number} ${mutant.title}\n    ${verdict.words}`);
  });
  console.log(`The tests catch ${caught} of ${mutants.length}.`);
}

function listUnreached(mutants, tests) {
  const reached = new Set(tests.flatMap((test) => test.ids));
  const unreached = mutants.filter((mutant) => !reached.has(mutant.id));
  for (const mutant of unreached) console.log(mutant.title);
  console.log(`No test reaches ${unreached.length} of ${mutants.length} breaks.`);
}

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: "string", default: "1" },
    budget: { type: "string", default: "60" },
    unreached: { type: "boolean" },
  },
});
const ranges = (positionals.length > 0 ? positionals : ["1-50"]).map((range) => range.split("-").map(Number));
const sites = findSites();

copyCheckout(sites);
process.env.CCACHE_BASEDIR = copy;
process.env.PATH += `:${build}/unpacked/usr/bin`;
const settings = ["-G", "Ninja", "--log-level=WARNING", "-DCMAKE_UNITY_BUILD_BATCH_SIZE=0"];
execFileSync("cmake", ["-S", copy, "-B", build, ...settings], { stdio: "inherit" });
execFileSync("ninja", ["-C", build, "-k", "0", "-j", `${availableParallelism()}`], { stdio: "inherit" });

const scratch = fs.mkdtempSync(join(tmpdir(), "mutants."));
fs.chmodSync(scratch, 0o1777);
process.env.TMPDIR = scratch;
const tests = await survey(scratch);
if (options.unreached) {
  listUnreached(sites.flatMap(mutantsOf), tests);
} else {
  const isChosen = ({ number }) => ranges.some(([first, last = first]) => first <= number && number <= last);
  await tryDraw(draw(sites, options.seed).filter(isChosen), tests, Number(options.budget));
}
fs.rmSync(scratch, { recursive: true });
