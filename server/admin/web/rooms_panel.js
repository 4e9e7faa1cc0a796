import { button, byId, element, find, setText } from "./dom.js";
import { anyOf, count, counted, dotted } from "./format.js";
import { reportOn } from "./notice.js";
import { press } from "./presses.js";
import * as actions from "./room_actions.js";
import { compareNames, matching } from "./search.js";
import { steadyList } from "./steady_list.js";

/** @import { Room } from "./types.js" */

const placesTaken = (/** @type {Room} */ room) => room.players.filter((player) => !player.bot).length;

/** The game's phase, and whatever else makes the match stand still. @param {Room} room */
function stateOf({ phase, paused, waiting_for }) {
  const progress = waiting_for.length > 0 ? `Waiting for ${anyOf(waiting_for)} to return` : phase;
  return dotted(progress, paused && progress !== "Paused" && "Paused");
}

/** The list is one stop for Tab, however long it is. @param {KeyboardEvent} event */
function moveByArrow(event) {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const buttons = [...byId("rooms").querySelectorAll("button")];
  const next = buttons[buttons.findIndex((one) => one === event.target) + step];
  next?.focus();
  next?.click();
}

/** The list of rooms, and the heading and buttons of the chosen one. */
export class RoomsPanel {
  /** @type {Room[]} */
  rooms = [];
  /** @type {Room | undefined} */
  chosen;
  #wanted = ""; // chosen as soon as it is listed
  #tabStop = "";
  #onChoice;
  #search = find("#room-search", HTMLInputElement);
  #showList = steadyList(byId("rooms"), (/** @type {Room} */ room) => room.name, (room) => this.#row(room.name));
  #pause = this.#actionButton("Pause", actions.togglePause);

  /** @param {() => void} onChoice */
  constructor(onChoice) {
    this.#onChoice = onChoice;
    this.#search.addEventListener("input", () => this.#draw());
    byId("rooms").addEventListener("keydown", moveByArrow);
    const openRoom = () => reportOn(actions.openRoom((name) => (this.#wanted = name)));
    byId("open-room").addEventListener("click", () => press(byId("open-room"), openRoom));
    byId("room-actions").append(
      this.#pause,
      this.#actionButton("Change map", actions.changeMap),
      this.#actionButton("Bots", actions.changeBots),
      this.#actionButton("Settings", actions.changeSettings),
      this.#actionButton("Save", actions.saveRoom),
      this.#actionButton("Load", actions.loadRoom),
      this.#actionButton("Close", actions.closeRoom, "danger"),
    );
  }

  /** @param {Room[]} rooms */
  show(rooms) {
    this.rooms = [...rooms].sort((a, b) => compareNames(a.name, b.name));
    const named = (/** @type {string | undefined} */ name) => rooms.find((room) => room.name === name);
    const before = this.chosen?.name;
    this.chosen = named(this.#wanted) ?? named(before) ?? rooms[0];
    if (named(this.#wanted)) this.#wanted = "";
    this.#draw();
    if (this.chosen?.name !== before) this.#onChoice();
  }

  /** @param {string} label @param {(room: Room) => unknown} action @param {string} [className] */
  #actionButton(label, action, className) {
    const run = () => {
      const result = this.chosen ? action(this.chosen) : undefined;
      return result instanceof Promise ? reportOn(result) : undefined;
    };
    return button(label, run, className);
  }

  /** @param {string} name */
  #row(name) {
    const [tag, places] = [element("span", "tag"), element("span")];
    const [facts, fill] = [element("span", "hint"), element("span", "fill")];
    const choose = button("", () => {
      this.#wanted = name;
      this.show(this.rooms);
    });
    choose.className = "repeatable";
    choose.append(element("span", "", element("b", "", name), tag), places, facts, fill);
    const show = (/** @type {Room} */ room) => {
      choose.setAttribute("aria-current", String(room === this.chosen));
      choose.tabIndex = name === this.#tabStop ? 0 : -1;
      setText(tag, dotted(room.password && "password", room.unlisted && "unlisted"));
      setText(places, `${count(placesTaken(room))} / ${count(room.max_players)}`);
      setText(facts, dotted(room.map, room.mode, stateOf(room), room.bots > 0 && counted(room.bots, "bot")));
      fill.style.setProperty("--share", `${(100 * placesTaken(room)) / room.max_players}%`);
    };
    return { node: element("li", "", choose), show };
  }

  #draw() {
    const listed = matching(this.rooms, this.#search.value, (room) => [room.name, room.map, room.mode]);
    this.#tabStop = (listed.find((room) => room === this.chosen) ?? listed[0])?.name ?? "";
    this.#showList(listed);
    const room = this.chosen;
    byId("room").hidden = !room;
    if (!room) return;
    setText(byId("room-name"), room.name);
    const spectators = room.spectators > 0 && counted(room.spectators, "spectator");
    setText(byId("room-facts"), dotted(room.map, room.mode, stateOf(room), spectators));
    setText(this.#pause, room.paused ? "Resume" : "Pause");
  }
}
