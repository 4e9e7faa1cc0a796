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
  const { account, names, sanctions, profile } = await getJson(`api/players/${id}`);
  const body = [
    factTable("Names", ["name", "visits", "first seen", "last seen", "address"], names.map(nameRow)),
    factTable("Bans and mutes", ["kind", "reason", "from", "until"], sanctions.map(sanctionRow)),
    ...(profile === null ? [] : [factTable("Profile", ["field", "value"], fieldsOf(profile))]),
    element("p", "hint", `account ${account}`),
  ];
  showFacts(isolated(name), body, [["Forget", () => forget(account, name)]]);
}

export const showPerson = (/** @type {string} */ id, /** @type {string} */ name) => reportOn(openPerson(id, name));
