// What an admin can do to a room. Whoever calls an action that gives a promise reports its failure.
import { getJson, roomPath, send } from "./api.js";
import { ask } from "./dialog.js";
import { bytes, dateAndTime, dotted } from "./format.js";
import { reportOn } from "./notice.js";
import { roomForm } from "./room_form.js";

/** @import { Field } from "./dialog.js" */
/** @import { Room, Save, Setting } from "./types.js" */

/** @returns {Promise<Setting[]>} */
const listSettings = async () => (await getJson("api/settings")).room;

/** @param {(name: string) => void} onOpened */
export async function openRoom(onOpened) {
  const form = roomForm(await listSettings());
  ask({
    title: "New room",
    fields: [{ name: "name", label: "Name", required: true }],
    parts: form.parts,
    wide: true,
    verb: "Open",
    async run(typed) {
      const { name } = await send("POST", "api/rooms", { ...form.changes(), name: typed("name").trim() });
      onOpened(name);
      return `Opened ${name}.`;
    },
  });
}

/** @param {string} name @param {string} title @param {(setting: Setting) => boolean} isShown */
async function editRoom(name, title, isShown) {
  const [table, { settings }] = await Promise.all([listSettings(), getJson(roomPath(name))]);
  const form = roomForm(table.filter(isShown), settings);
  ask({
    title,
    parts: form.parts,
    wide: true,
    verb: "Apply",
    async run() {
      const changes = form.changes();
      if (Object.keys(changes).length === 0) return "Nothing was changed.";
      const { dropped } = await send("PATCH", roomPath(name), changes);
      return { done: `Changed ${name}.`, dropped };
    },
  });
}

/** @param {Room} room */
export const changeSettings = ({ name }) => editRoom(name, `Settings of ${name}`, () => true);

/** @param {Room} room */
export const changeBots = ({ name }) => editRoom(name, `Bots in ${name}`, (setting) => setting.name.startsWith("bot"));

/** @param {Room} room */
export function togglePause({ name, paused }) {
  const done = `Told ${name} to ${paused ? "resume" : "pause"}.`;
  return reportOn(send("POST", roomPath(name, "pause"), { paused: !paused }), done);
}

/** @param {Room} room */
export async function changeMap({ name }) {
  const table = await listSettings();
  // The two keys of this route take what the settings of the same names do.
  const choicesOf = (/** @type {string} */ key) => table.find((setting) => setting.name === key)?.choices ?? [];
  const hint = "A built-in map, or a file on the server.";
  /** @type {[string, string][]} */
  const modes = choicesOf("mode").map((mode) => [mode, mode]);
  ask({
    title: `Change the map of ${name}`,
    text: "This ends the match and plays that map now. Then the rotation goes on.",
    fields: [
      { name: "map", label: "Map", required: true, suggestions: choicesOf("map"), hint },
      { name: "mode", label: "Mode", choices: [["", "the usual one"], ...modes] },
    ],
    verb: "Change map",
    destructive: true,
    async run(typed) {
      const wanted = { map: typed("map").trim(), mode: typed("mode") || undefined };
      return `${name} plays ${(await send("POST", roomPath(name, "map"), wanted)).map}.`;
    },
  });
}

/** @param {Room} room */
export function saveRoom({ name }) {
  ask({
    title: `Save ${name}`,
    fields: [{ name: "name", label: "Name of the save", required: true, hint: "It replaces a save of the same name." }],
    verb: "Save",
    run: async (typed) => `Saved as ${(await send("POST", roomPath(name, "save"), { name: typed("name") })).name}.`,
  });
}

/** @param {Save} save */
function describeSave({ name, saved_unix_s, room, map, bytes: size }) {
  const origin = map === null ? "cannot be read" : dotted(room && `room ${room}`, `map ${map}`);
  return dotted(name, dateAndTime(saved_unix_s), origin, bytes(size));
}

/** @param {Room} room */
export async function loadRoom({ name }) {
  /** @type {{saves: Save[]}} */
  const { saves } = await getJson("api/saves");
  if (saves.length === 0) throw new Error("there are no saves yet");
  saves.sort((a, b) => b.saved_unix_s - a.saved_unix_s);
  /** @type {Field["choices"]} */
  const choices = saves.map((save) => [save.name, describeSave(save)]);
  ask({
    title: `Load a save into ${name}`,
    text: "This ends the match that is being played.",
    fields: [{ name: "name", label: "Save", choices }],
    wide: true,
    verb: "Load",
    destructive: true,
    async run(typed) {
      const { dropped } = await send("POST", roomPath(name, "load"), { name: typed("name") });
      return { done: `Loaded ${typed("name")}.`, dropped };
    },
  });
}

/** @param {Room} room */
export function closeRoom({ name }) {
  ask({
    title: `Close ${name}?`,
    text: "Its match ends, and everyone in it is disconnected.",
    verb: "Close room",
    destructive: true,
    async run() {
      await send("DELETE", roomPath(name));
      return `Closed ${name}.`;
    },
  });
}
