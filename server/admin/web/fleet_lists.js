// The fleet's servers and rooms. Outside a fleet they stay hidden.
import { roomPath, send } from "./api.js";
import { ask } from "./dialog.js";
import { byId } from "./dom.js";
import { counted, dotted } from "./format.js";
import { recordList } from "./record_lists.js";

/**
 * @typedef {{address: string, state: string, clients: number, rooms: number}} FleetServer
 * @typedef {object} FleetRoom
 * @property {string} name
 * @property {string | null} server
 * @property {string} map
 * @property {number} players
 * @property {number} places
 * @property {string | null} moving_to
 * @typedef {{address: string | null, servers: FleetServer[], rooms: FleetRoom[]}} Fleet
 */

/** @param {FleetRoom} room @param {FleetServer[]} servers */
function moveRoom({ name, server }, servers) {
  const others = servers.filter(({ address, state }) => state === "live" && address !== server);
  /** @type {[string, string][]} */
  const choices = others.map(({ address, clients }) => [address, `${address}, with ${counted(clients, "client")}`]);
  ask({
    title: `Move ${name}`,
    text: "Its players see a short pause, and go on.",
    fields: [{ name: "to", label: "To", required: true, choices }],
    verb: "Move",
    async run(typed) {
      await send("POST", roomPath(name, "move"), { to: typed("to") });
      return `Moved ${name} to ${typed("to")}.`;
    },
  });
}

export function fleetLists() {
  const [showServers, showRooms] = [recordList("fleet-servers"), recordList("fleet-rooms")];
  return (/** @type {Fleet} */ { address: own, servers, rooms }) => {
    byId("fleet-servers").hidden = byId("fleet-rooms").hidden = own === null;
    showServers(
      servers.map(({ address, state, clients, rooms: count }, place) => ({
        key: `${address}/${place}`,
        title: address,
        detail: dotted(address === own && "this one", state, counted(count, "room"), counted(clients, "client")),
        actions: [],
      })),
    );
    showRooms(
      rooms.map((room) => ({
        key: room.name,
        title: room.name,
        detail: dotted(
          room.server,
          room.moving_to && `moving to ${room.moving_to}`,
          room.map,
          `${room.players} of ${room.places}`,
        ),
        actions: [{ verb: "Move", act: () => moveRoom(room, servers) }],
      })),
    );
  };
}
