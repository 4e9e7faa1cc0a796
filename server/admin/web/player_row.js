import { button, element, setText } from "./dom.js";
import { count, dotted, percent } from "./format.js";
import { showPerson } from "./person.js";
import { ban, impose, kick, mute, setGod, toggleMute } from "./player_actions.js";

/** @import { SeatedPlayer } from "./types.js" */

const pingLimitsMs = { poor: 100, bad: 200 };
const lossLimits = { poor: 0.02, bad: 0.1 };

/**
 * @param {HTMLElement} cell @param {number | null} value
 * @param {{poor: number, bad: number}} limits @param {(value: number) => string} format
 */
function showGraded(cell, value, limits, format) {
  setText(cell, value === null ? "–" : format(value));
  cell.dataset.grade = value === null ? "" : value >= limits.bad ? "bad" : value >= limits.poor ? "poor" : "good";
}

/** @param {SeatedPlayer} player */
export function playerRow(player) {
  const [name, tag] = [element("bdi"), element("span", "tag")];
  const heading = element("th", "name", name, tag);
  heading.scope = "row";
  heading.title = `id ${player.id}`;
  const [score, ping] = [element("td", "score"), element("td", "ping")];
  const [loss, address] = [element("td", "loss"), element("td", "address")];

  const muting = button("", () => toggleMute(player), "muting");
  const buttons = element("div", "buttons");
  if (!player.bot) buttons.append(button("Details", () => showPerson(player.id, player.name)));
  if (!player.spectator) buttons.append(button("God", () => setGod(player)));
  if (!player.bot)
    buttons.append(muting, button("Kick", () => kick(player)), button("Ban", () => impose(ban, player), "danger"));

  const room = element("td", "room", player.room);
  return {
    node: element("tr", "", heading, room, score, ping, loss, address, element("td", "actions", buttons)),
    show(/** @type {SeatedPlayer} */ latest) {
      player = latest;
      setText(name, player.name);
      const role = dotted(player.bot && "server bot", player.spectator && "spectator");
      setText(tag, dotted(role, player.muted && "muted", !player.connected && "away"));
      setText(score, player.spectator ? "–" : count(player.score));
      showGraded(ping, player.ping_ms, pingLimitsMs, (ms) => `${count(ms)} ms`);
      showGraded(loss, player.loss, lossLimits, percent);
      setText(address, player.address ?? "–");
      setText(muting, player.muted ? mute.undo : mute.verb);
    },
  };
}
