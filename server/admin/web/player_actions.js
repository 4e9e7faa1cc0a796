// What an admin can do to a player, or to a range of addresses.
import { send } from "./api.js";
import { ask } from "./dialog.js";
import { isolated } from "./format.js";
import { reportOn } from "./notice.js";

/** @import { Field } from "./dialog.js" */
/** @import { Person, SeatedPlayer } from "./types.js" */
/** @typedef {{list: "bans" | "mutes", verb: string, done: string, undo: string, undone: string}} SanctionKind */

/** @type {SanctionKind} */
export const ban = { list: "bans", verb: "Ban", done: "Banned", undo: "Unban", undone: "Unbanned" };
/** @type {SanctionKind} */
export const mute = { list: "mutes", verb: "Mute", done: "Muted", undo: "Unmute", undone: "Unmuted" };

/** @type {Field} */
const reasonField = { name: "reason", label: "Reason" };

/** @type {Field} */
const lengthField = {
  name: "seconds",
  label: "Length",
  value: "3600",
  choices: [
    ["600", "10 minutes"],
    ["3600", "an hour"],
    ["86400", "a day"],
    ["604800", "a week"],
    ["2592000", "30 days"],
    ["", "for ever"],
  ],
};

/** @type {Field[]} */
const targetFields = [
  { name: "by", label: "By", choices: [["address", "address"], ["player", "player"]] },
  { name: "address", label: "Address or range", required: true, hint: "As 192.0.2.0/24", onlyIf: ["by", "address"] },
  { name: "player", label: "Name or id", required: true, onlyIf: ["by", "player"] },
  { name: "with_address", label: "Their last address too", type: "checkbox", onlyIf: ["by", "player"] },
];

/** @param {Person} player @returns {Field[]} */
function addressOffer({ address }) {
  const label = `Their ${address ? `address too, ${address}` : "last address too"}, and so everyone who shares it`;
  return [{ name: "with_address", label, type: "checkbox" }];
}

/** @param {SeatedPlayer} player */
export function kick({ id, name, room }) {
  ask({
    title: `Kick ${isolated(name)}?`,
    text: "They may come back.",
    fields: [reasonField],
    verb: "Kick",
    destructive: true,
    async run(typed) {
      await send("POST", "api/kick", { player: id, room, reason: typed("reason") });
      return `Kicked ${isolated(name)}.`;
    },
  });
}

/** @param {SeatedPlayer} player */
export function setGod({ id, name, room }) {
  ask({
    title: `God for ${isolated(name)}`,
    fields: [{ name: "granted", label: "God", choices: [["true", "grant"], ["false", "take away"]] }],
    verb: "Apply",
    async run(typed) {
      const granted = typed("granted") === "true";
      await send("POST", "api/god", { player: id, room, granted });
      return `${granted ? "Granted God to" : "Took God from"} ${isolated(name)}.`;
    },
  });
}

/** @param {SanctionKind} kind @param {Person} [player] Without one, it asks whom. */
export function impose(kind, player) {
  ask({
    title: player ? `${kind.verb} ${isolated(player.name)}?` : `${kind.verb} an address or a player`,
    text: "This holds in all rooms. On a player it holds under any name that they take.",
    fields: player ? [reasonField, lengthField, ...addressOffer(player)] : [...targetFields, reasonField, lengthField],
    verb: kind.verb,
    destructive: true,
    async run(typed) {
      const added = await send("POST", `api/${kind.list}`, {
        ...(player ? { player: player.id } : { [typed("by")]: typed(typed("by")).trim() }),
        ...(typed("with_address") && typed("by") !== "address" && { with_address: true }),
        ...(typed("seconds") !== "" && { seconds: Number(typed("seconds")) }),
        reason: typed("reason"),
      });
      return `${kind.done} ${isolated(added.name || added.player || added.address)}.`;
    },
  });
}

/** @param {SanctionKind} kind @param {string | number} target A sanction's id or a player's. @param {string} name */
export function lift(kind, target, name) {
  return reportOn(send("DELETE", `api/${kind.list}/${target}`), `${kind.undone} ${isolated(name)}.`);
}

/** @param {Person} player */
export const toggleMute = (player) => (player.muted ? lift(mute, player.id, player.name) : impose(mute, player));
