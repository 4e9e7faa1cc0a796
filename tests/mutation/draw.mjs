// Finds the places where a source can be broken, by the layout that clang-format gives it, and draws from them.
import { createHash } from "node:crypto";

const IDS_PER_FILE = 1024;
const COMMENT_OR_LITERAL = /\/\/.*|\/\*[^]*?\*\/|R"(\w*)\([^]*?\)\1"|"(?:\\.|[^"\\\n])*"|(?<!\w)'(?:\\.|[^'\\\n])+'/g;
// A call, an assignment or an increment. A declaration has a space after its first name.
const STATEMENT = /(?:\+\+|--)[\w(*]|\*?[a-z_][\w:.>[\]-]*(?:\(| (?:[-+*/%|&^]|<<|>>)?= | << )/y;
// An invariant fails only after some other break, and a prefetch changes only the speed.
const NO_BEHAVIOUR =
  /^(?:static_assert|invariant|(?:\w+(?:\.|->))*(?:\w+_)?prefetch\w*|operator\W+|alignas|decltype|requires)\(/;

/** The index of the first of `stops` outside brackets, or of a bracket that closes what `start` lies in. */
function skipTo(code, start, stops) {
  let depth = 0;
  let at = start;
  for (; at < code.length; ++at) {
    if (depth === 0 && stops.includes(code[at])) break;
    if ("([{".includes(code[at])) ++depth;
    if (")]}".includes(code[at])) --depth;
    if (depth < 0) break;
  }
  return at;
}

function* conditionsOf(code) {
  for (const found of code.matchAll(/\bif \(/g)) {
    const start = found.index + found[0].length;
    const end = skipTo(code, start, ";");
    const declares = code[end] === ";" || /^[\w:<>*& ]+ =\s/.test(code.slice(start, end));
    if (!declares) yield { isCondition: true, start, end };
  }
}

function* statementsOf(code) {
  const starts = [...code.matchAll(/(?:[;{}]|\belse|(?:case [\w:]+|default):(?=\s))\s+/g)].map(
    (found) => found.index + found[0].length,
  );
  const heads = [];
  for (const found of code.matchAll(/\b(?:if|for|while) \(/g)) {
    const body = skipTo(code, found.index + found[0].length, "") + 1;
    heads.push([found.index, body]);
    starts.push(body + code.slice(body).search(/\S/));
  }
  for (const start of new Set(starts)) {
    STATEMENT.lastIndex = start;
    if (!STATEMENT.test(code) || heads.some(([first, last]) => first < start && start < last)) continue;
    const end = skipTo(code, start, ";");
    if (code[end] === ";" && !NO_BEHAVIOUR.test(code.slice(start, end))) yield { isCondition: false, start, end };
  }
}

/** The places in one source. Each has an id, which stays the same while only other sources are edited. */
export function sitesOf(path, text, fileIndex) {
  const code = text.replace(COMMENT_OR_LITERAL, (found) => found.replace(/./g, " "));
  const sites = [...conditionsOf(code), ...statementsOf(code)];
  if (2 * sites.length > IDS_PER_FILE) throw new Error(`${path} has too many statements`);
  return sites.map((site, index) => ({
    ...site,
    id: fileIndex * IDS_PER_FILE + 2 * index,
    path,
    line: text.slice(0, site.start).split("\n").length,
    words: text.slice(site.start, site.end).replace(/\s+/g, " "),
  }));
}

/** The ways to break a place. */
export function mutantsOf({ id, isCondition, path, line, words }) {
  const ways = isCondition ? ["always false", "always true"] : ["left out"];
  return ways.map((way, index) => ({ id: id + index, title: `${path}:${line} ${way}: ${words.slice(0, 140)}` }));
}

/** One break for each place, in an order that the seed decides and that outlasts edits elsewhere. */
export function draw(sites, seed) {
  const repeats = new Map();
  const ranked = sites.map((site) => {
    const key = JSON.stringify([seed, site.path, site.words]);
    repeats.set(key, (repeats.get(key) ?? 0) + 1);
    const rank = createHash("sha256").update(`${key}${repeats.get(key)}`).digest();
    const mutants = mutantsOf(site);
    return { rank, ...mutants[rank.at(-1) % mutants.length] };
  });
  return ranked.sort((a, b) => a.rank.compare(b.rank)).map((mutant, index) => ({ ...mutant, number: index + 1 }));
}

/** The text with a switch at each of its places. Lines keep their numbers. */
export function withSwitches(text, sites) {
  const insertions = sites.flatMap(({ isCondition, id, start, end }) =>
    isCondition
      ? [
          [start, `::mastaba_mutation::condition(${id}, static_cast<bool>(`],
          [end, "))"],
        ]
      : [
          [start, `::mastaba_mutation::is_on(${id}) ? void() : static_cast<void>(`],
          [end, ")"],
        ],
  );
  insertions.sort((a, b) => b[0] - a[0]);
  let result = text;
  for (const [at, words] of insertions) result = result.slice(0, at) + words + result.slice(at);
  return `#include "tests/mutation/switch.hpp"\n#line 1\n${result}`;
}
