// The lists of recent players, bans, mutes and recordings.
import { button, byId, element, find } from "./dom.js";
import { entryRow, pageSize } from "./entry_row.js";
import { bytes, dateAndTime, dotted, isolated } from "./format.js";
import { Pager } from "./pager.js";
import { showPerson } from "./person.js";
import { ban, impose, lift, mute, toggleMute } from "./player_actions.js";
import { matching } from "./search.js";
import { downloadRecording } from "./server_actions.js";
import { isHeld, steadyList } from "./steady_list.js";

/** @import { Entry } from "./entry_row.js" */
/** @import { SanctionKind } from "./player_actions.js" */
/** @import { KnownPlayer, Recording, Sanction } from "./types.js" */

/**
 * Gives a function that shows entries.
 * @param {string} id @param {(typed: string) => void} [onSearch] For a list of which the server has more.
 */
export function recordList(id, onSearch) {
  /** @type {Entry[]} */
  let entries = [];
  const [search, list, footer] = [element("input"), element("ul", "record-list"), element("footer")];
  search.type = "search";
  search.placeholder = `Find in ${id.replace("-", " ")}`;
  search.setAttribute("aria-label", search.placeholder);
  byId(id).append(search, list, footer);

  const showRows = steadyList(list, (/** @type {Entry} */ entry) => entry.key, entryRow);
  const pager = new Pager(footer, pageSize, draw);
  function draw() {
    const isNeeded = entries.length > pageSize || search.value !== "" || search === document.activeElement;
    if (!isHeld(list)) search.hidden = !isNeeded;
    showRows(pager.pageOf(matching(entries, search.value, (one) => [one.title, one.detail, one.fullName ?? null])));
  }
  search.addEventListener("input", () => {
    onSearch?.(search.value);
    pager.rewind();
    draw();
  });
  return (/** @type {Entry[]} */ latest) => {
    entries = latest;
    draw();
  };
}

/** @param {SanctionKind} kind */
export function sanctionList(kind) {
  find("header", HTMLElement, byId(kind.list)).append(button(`Add a ${kind.verb.toLowerCase()}`, () => impose(kind)));
  const show = recordList(kind.list);
  /** @param {Sanction} sanction @returns {Entry} */
  const entryOf = ({ id, name, player, account, address, reason, expires_unix_s }) => {
    const person = name || player || account;
    const title = person || (address ?? "");
    const end = expires_unix_s === null ? "for ever" : `until ${dateAndTime(expires_unix_s)}`;
    const detail = dotted(person && address && `and ${address}`, reason && isolated(reason), end, name && player);
    return { key: `${id}/${title}`, title, detail, actions: [{ verb: kind.undo, act: () => lift(kind, id, title) }] };
  };
  return (/** @type {Sanction[]} */ sanctions) => show(sanctions.map(entryOf).reverse());
}

/**
 * Lists the players who have left. The others are in the table of players.
 * @param {(typed: string) => void} onSearch
 */
export function recentPlayerList(onSearch) {
  const show = recordList("recent-players", onSearch);
  /** @param {KnownPlayer} player @returns {Entry} */
  const entryOf = (player) => ({
    key: `${player.room}/${player.id}/${player.name}`,
    title: player.name,
    detail: dotted(player.muted && "muted", player.room, dateAndTime(player.last_seen_unix_s), player.address),
    actions: [
      { verb: "Details", act: () => showPerson(player.id, player.name) },
      { verb: player.muted ? mute.undo : mute.verb, act: () => toggleMute(player) },
      { verb: ban.verb, act: () => impose(ban, player) },
    ],
  });
  return (/** @type {KnownPlayer[]} */ players) => show(players.filter((player) => !player.present).map(entryOf));
}

export function recordingList() {
  const show = recordList("recordings");
  /** @param {Recording} file @returns {Entry} */
  const entryOf = ({ name, bytes: size, room, started_unix_s }) => ({
    key: name,
    title: room || name,
    fullName: name,
    detail: dotted(started_unix_s !== null && dateAndTime(started_unix_s), bytes(size)),
    actions: [{ verb: "Download", act: () => downloadRecording(name) }],
  });
  return (/** @type {Recording[]} */ files) => show(files.map(entryOf).reverse());
}
