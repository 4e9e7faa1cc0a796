// All that the database has on one person, and erasing it.
import { getJson, send } from "./api.js";
import { ask, showFacts } from "./dialog.js";
import { element } from "./dom.js";
import { factTable, fieldsOf } from "./facts.js";
import { count, dateAndTime, isolated } from "./format.js";
import { reportOn } from "./notice.js";

/** @import { KnownName, PastSanction } from "./types.js" */

/** @param {string} account @param {string} name */
function forget(account, name) {
  ask({
    title: `Forget ${isolated(name)}?`,
    text: "This erases their names, addresses, chat, profile and standings for good. Recordings still hold their name.",
    fields: [{ name: "keep", label: "Keep their bans and mutes, which would otherwise be lifted", type: "checkbox" }],
    verb: "Forget",
    destructive: true,
    async run(typed) {
      await send("POST", "api/forget", { player: account, keep_sanctions: typed("keep") === "true" });
      return `Forgot ${isolated(name)}.`;
    },
  });
}

/** @param {string} account @param {string} name @param {boolean} promotes */
function changeRole(account, name, promotes) {
  ask({
    title: `${promotes ? "Promote" : "Demote"} ${isolated(name)}?`,
    text: "A moderator can kick, mute, ban for up to 30 days and change the map, from the game's menu.",
    verb: promotes ? "Promote" : "Demote",
    async run() {
      if (promotes) await send("POST", "api/moderators", { player: account });
      else await send("DELETE", `api/moderators/${account}`);
      return `${isolated(name)} is ${promotes ? "now" : "no longer"} a moderator.`;
    },
  });
}

/** @param {KnownName} seat */
function nameRow({ name, visits, first_seen_unix_s, last_seen_unix_s, address }) {
  return [name, count(visits), dateAndTime(first_seen_unix_s), dateAndTime(last_seen_unix_s), address ?? "–"];
}

/** @param {PastSanction} sanction */
function sanctionRow({ kind, reason, made_unix_s, expires_unix_s, ended_unix_s }) {
  const end = ended_unix_s ?? expires_unix_s;
  const start = made_unix_s === null ? "–" : dateAndTime(made_unix_s);
  return [kind, reason || "–", start, end === null ? "for ever" : dateAndTime(end)];
}

/** @param {string} id Of a seat or of an account. @param {string} name */
async function openPerson(id, name) {
  const { account, names, sanctions, profile, moderator } = await getJson(`api/players/${id}`);
  const body = [
    factTable("Names", ["name", "visits", "first seen", "last seen", "address"], names.map(nameRow)),
    factTable("Bans and mutes", ["kind", "reason", "from", "until"], sanctions.map(sanctionRow)),
    ...(profile === null ? [] : [factTable("Profile", ["field", "value"], fieldsOf(profile))]),
    element("p", "hint", `account ${account}${moderator ? ", a moderator" : ""}`),
  ];
  showFacts(isolated(name), body, [
    [moderator ? "Demote" : "Promote", () => changeRole(account, name, !moderator)],
    ["Forget", () => forget(account, name)],
  ]);
}

export const showPerson = (/** @type {string} */ id, /** @type {string} */ name) => reportOn(openPerson(id, name));
