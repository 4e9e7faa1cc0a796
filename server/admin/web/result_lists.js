// The lists of results and of leaderboards.
import { getJson, withQuery } from "./api.js";
import { showFacts } from "./dialog.js";
import { element } from "./dom.js";
import { pageSize } from "./entry_row.js";
import { factTable, fieldsOf } from "./facts.js";
import { count, counted, dateAndTime, dotted, isolated, stopwatch } from "./format.js";
import { showPerson } from "./person.js";
import { downloadRecording } from "./server_actions.js";
import { searchField, StoredList } from "./stored_list.js";

/** @import { Entry } from "./entry_row.js" */
/** @import { Board, Result, Standing } from "./types.js" */

const nameOf = (/** @type {{name: string}} */ player) => player.name || "(forgotten)";
const titleOf = (/** @type {Result} */ result) => `${result.mode} on ${result.map}`;

/** @param {Result} result */
function summaryOf({ room, outcome, seconds, ended_unix_s, from_save }) {
  return dotted(`room ${room}`, outcome, stopwatch(seconds), dateAndTime(ended_unix_s), from_save && "from a save");
}

/** @param {Result} result */
function showResult(result) {
  const { teams, players, recording } = result;
  const figures = players.map((player) => new Map(fieldsOf(player.figures)));
  const names = [...new Set(figures.flatMap((fields) => [...fields.keys()]))];
  const rows = players.map((player, index) => [
    player.bot ? `${player.name} (bot)` : nameOf(player),
    ...(teams.length > 0 ? [player.team ?? "–"] : []),
    count(player.score),
    ...names.map((name) => figures[index]?.get(name) ?? "–"),
  ]);
  const ticks = `ticks ${count(recording.first_tick)} to ${count(recording.last_tick)}`;
  const teamTable = factTable("Teams", ["team", "score"], teams.map((team) => [team.name, count(team.score)]));
  const { file } = recording;
  showFacts(
    titleOf(result),
    [
      element("p", "", summaryOf(result)),
      ...(teams.length > 0 ? [teamTable] : []),
      factTable("Players", ["name", ...(teams.length > 0 ? ["team"] : []), "score", ...names], rows),
      element("p", "hint", dotted(`id ${result.id}`, file ?? "not recorded", ticks)),
    ],
    file === null ? [] : [["Download the recording", () => downloadRecording(file)]],
  );
}

/** @param {Result} result @returns {Entry} */
function resultEntry(result) {
  const scores = result.teams.length > 0 ? result.teams : result.players.slice(0, 3);
  const best = scores.map((one) => `${isolated(nameOf(one))} (${count(one.score)})`).join(", ");
  return {
    key: result.id,
    title: dotted(titleOf(result), best),
    fullName: `of result ${result.id}`,
    detail: summaryOf(result),
    actions: [{ verb: "Details", act: () => showResult(result) }],
  };
}

export function resultList() {
  const room = searchField("Results of one room");
  return new StoredList("results", [room], async (before) => {
    const page = await getJson(withQuery("api/results", { room: room.value.trim(), before, limit: pageSize }));
    return { entries: page.results.map(resultEntry), next: page.next };
  });
}

/**
 * Changes the options only if they differ, since that would close an open list.
 * @param {HTMLSelectElement} select @param {Board[]} boards
 */
function offerBoards(select, boards) {
  const options = boards.flatMap(({ name, title, per_map, maps }) =>
    per_map
      ? maps.map((map) => new Option(`${title} on ${map}`, JSON.stringify([name, map])))
      : [new Option(title, JSON.stringify([name, null]))],
  );
  const valuesOf = (/** @type {Iterable<HTMLOptionElement>} */ some) => [...some].map((one) => one.value).join();
  select.hidden = options.length === 0;
  if (valuesOf(options) === valuesOf(select.options)) return;
  const chosen = select.value;
  select.replaceChildren(...options);
  if (options.some((option) => option.value === chosen)) select.value = chosen;
}

export function leaderboardList() {
  const choice = element("select");
  choice.setAttribute("aria-label", "Leaderboard");
  return new StoredList("leaderboards", [choice], async (skip) => {
    offerBoards(choice, (await getJson("api/leaderboards")).leaderboards);
    if (choice.value === "") return { entries: [], next: null };
    const [name, map] = JSON.parse(choice.value);
    const board = await getJson(withQuery(`api/leaderboards/${name}`, { map, skip, limit: pageSize }));
    /** @param {Standing} standing @returns {Entry} */
    const entryOf = ({ rank, name: player, account, value }) => ({
      key: `${choice.value}/${account}`,
      title: `${count(rank)}. ${isolated(player)}`,
      fullName: `of rank ${rank}`,
      detail: board.is_time ? stopwatch(value) : count(value),
      actions: board.per_team ? [] : [{ verb: "Details", act: () => showPerson(account, player) }],
    });
    const shown = (skip ?? 0) + board.standings.length;
    const entrants = counted(board.players, board.per_team ? "team" : "player");
    const note = dotted(entrants, board.is_filling && "still being filled");
    return { entries: board.standings.map(entryOf), next: shown < board.players ? shown : null, note };
  });
}
