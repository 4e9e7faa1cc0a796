import { button, byId, element, find } from "./dom.js";
import { Pager } from "./pager.js";
import { playerRow } from "./player_row.js";
import { compareNames, matching } from "./search.js";
import { steadyList } from "./steady_list.js";

/** @import { Room, SeatedPlayer } from "./types.js" */
/** @typedef {(a: SeatedPlayer, b: SeatedPlayer) => number} Order */

const pageSize = 20;

/** @type {Order} */
const byName = (a, b) => compareNames(a.name, b.name);

/** @type {[label: string, ascending: Order, firstDirection: number][]} */
const columns = [
  ["Name", byName, 1],
  ["Room", (a, b) => compareNames(a.room, b.room), 1],
  ["Score", (a, b) => a.score - b.score, -1],
  ["Ping", (a, b) => (a.ping_ms ?? -1) - (b.ping_ms ?? -1), -1],
  ["Loss", (a, b) => (a.loss ?? -1) - (b.loss ?? -1), -1],
  ["Address", (a, b) => compareNames(a.address ?? "", b.address ?? ""), 1],
];

const keyOf = (/** @type {SeatedPlayer} */ player) => `${player.room}/${player.id}/${player.spectator}`;

/** @param {Room} room @returns {SeatedPlayer[]} */
function peopleIn({ name: room, players, spectator_list }) {
  const watching = { room, spectator: true, connected: true, bot: false, score: 0, ping_ms: null, loss: null };
  return [
    ...players.map((player) => ({ ...player, room, spectator: false })),
    ...spectator_list.map((spectator) => ({ ...watching, ...spectator })),
  ];
}

/** The table of players and spectators. */
export class PlayersPanel {
  /** @type {SeatedPlayer[]} */
  #players = [];
  /** @type {string | undefined} */
  #room;
  #order = byName;
  #direction = 1;
  /** @type {Map<string, number>} */
  #ranks = new Map();
  #body = byId("players");
  #search = find("#player-search", HTMLInputElement);
  #allRooms = find("#all-rooms", HTMLInputElement);
  #pager = new Pager(byId("player-pages"), pageSize, () => this.#draw());
  #showRows = steadyList(this.#body, keyOf, playerRow);

  constructor() {
    for (const input of [this.#search, this.#allRooms]) input.addEventListener("input", () => this.#drawAfresh());
    const headings = columns.map(([label, order, firstDirection]) => {
      const sort = () => {
        this.#direction = order === this.#order ? -this.#direction : firstDirection;
        this.#order = order;
        for (const other of headings) other.removeAttribute("aria-sort");
        heading.setAttribute("aria-sort", this.#direction > 0 ? "ascending" : "descending");
        this.#drawAfresh();
      };
      const heading = element("th", label.toLowerCase(), button(label, sort, "repeatable"));
      if (order === this.#order) heading.setAttribute("aria-sort", "ascending");
      return heading;
    });
    byId("player-columns").append(...headings, element("th", "actions", "Actions"));
  }

  /** @param {Room[]} rooms @param {string} [chosenRoom] */
  show(rooms, chosenRoom) {
    this.#players = rooms.flatMap(peopleIn);
    if (chosenRoom !== this.#room) this.#pager.rewind();
    this.#room = chosenRoom;
    this.#draw();
  }

  #drawAfresh() {
    this.#ranks.clear();
    this.#pager.rewind();
    this.#draw();
  }

  #draw() {
    const inReach = this.#players.filter((player) => this.#allRooms.checked || player.room === this.#room);
    const players = matching(inReach, this.#search.value, ({ name, id, address }) => [name, address, id]);
    players.sort((a, b) => this.#direction * this.#order(a, b) || byName(a, b));
    // Rows stay on their page for someone who is about to press a button in one.
    if (this.#body.matches(":hover, :focus-within")) {
      const rank = (/** @type {SeatedPlayer} */ player) => this.#ranks.get(keyOf(player)) ?? this.#ranks.size;
      players.sort((a, b) => rank(a) - rank(b));
    }
    this.#ranks = new Map(players.map((player, rank) => [keyOf(player), rank]));
    this.#showRows(this.#pager.pageOf(players));
  }
}
