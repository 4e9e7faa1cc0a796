// A room's settings as fields, and back. An empty field is not sent, so its setting stays as it is.

/** @import { Field, Typed } from "./dialog.js" */
/** @import { Room } from "./types.js" */

export const mapHint = "Built-in maps or files on the server. Commas make a rotation.";

/** @param {Room} [room] None for a new one. @returns {Field[]} */
export function botFields(room) {
  const placeholder = room ? "unchanged" : "0";
  const presentSkill = room ? `still ${room.bot_skill}` : "default";
  return [
    { name: "bots", label: "Bots", type: "number", half: true, placeholder, hint: "Always there." },
    {
      name: "bot_fill",
      label: "Bot fill",
      type: "number",
      half: true,
      placeholder: String(room?.bot_fill ?? 0),
      hint: "Up to this many players.",
    },
    {
      name: "bot_skill",
      label: "Bot skill",
      choices: [["", presentSkill], ["easy", "easy"], ["normal", "normal"], ["hard", "hard"]],
    },
  ];
}

/** @param {Room} [room] None for a new one. @returns {Field[]} */
export function settingFields(room) {
  const placeholder = room ? "unchanged" : "default";
  /** @type {Field["choices"]} */
  const yesOrNo = [["", placeholder], ["true", "yes"], ["false", "no"]];
  return [
    { name: "map", label: "Map", placeholder: room?.rotation.join(", ") ?? placeholder, hint: mapHint },
    { name: "mode", label: "Mode", half: true, placeholder },
    { name: "max_players", label: "Places", type: "number", half: true, placeholder },
    { name: "tuning", label: "Tuning file", half: true, placeholder },
    { name: "seed", label: "Seed", type: "number", half: true, placeholder },
    { name: "endless", label: "Endless", half: true, choices: yesOrNo },
    { name: "unlisted", label: "Unlisted", half: true, choices: yesOrNo },
    {
      name: "lock",
      label: "Password",
      choices: [["", placeholder], ["server", "the server's"], ["none", "none"], ["own", "its own"]],
    },
    { name: "password", label: "New password", type: "password", required: true, onlyIf: ["lock", "own"] },
  ];
}

/** @param {Typed} typed */
export function settingsFrom(typed) {
  /** @type {Record<string, unknown>} */
  const settings = {};
  /** @param {string[]} names @param {(text: string) => unknown} convert */
  const take = (names, convert) => {
    for (const name of names) if (typed(name).trim() !== "") settings[name] = convert(typed(name).trim());
  };
  take(["name", "map", "mode", "tuning", "bot_skill"], String);
  take(["max_players", "bots", "bot_fill", "seed"], Number);
  take(["endless", "unlisted"], (text) => text === "true");
  if (typed("lock") !== "") settings.password = { server: null, none: "", own: typed("password") }[typed("lock")];
  return settings;
}
