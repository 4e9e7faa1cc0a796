// The log of chat, and the log of what admins have done.
import { getJson, withQuery } from "./api.js";
import { pageSize } from "./entry_row.js";
import { dateAndTime, dotted, isolated } from "./format.js";
import { showPerson } from "./person.js";
import { searchField, StoredList } from "./stored_list.js";

/** @import { Entry } from "./entry_row.js" */
/** @import { AdminAction, ChatLine } from "./types.js" */

/** @param {ChatLine} line @returns {Entry} */
function chatEntry({ id, unix_s, room, name, account, team, text }) {
  return {
    key: String(id),
    title: text,
    fullName: `of the speaker of line ${id}`,
    detail: dotted(isolated(name), team && "to the team", `room ${room}`, dateAndTime(unix_s)),
    actions: [{ verb: "Details", act: () => showPerson(account, name) }],
  };
}

export function chatList() {
  const [search, room] = [searchField("Find in the chat"), searchField("Chat of one room")];
  return new StoredList("chat", [search, room], async (before) => {
    const query = { search: search.value.trim(), room: room.value.trim(), before, limit: pageSize };
    const page = await getJson(withQuery("api/chat", query));
    return { entries: page.chat.map(chatEntry), next: page.next };
  });
}

/** @param {AdminAction} action @returns {Entry} */
function actionEntry({ id, unix_s, address, moderator, moderator_name, method, path, body, status }) {
  const actor = moderator === null ? address : `moderator ${isolated(moderator_name ?? moderator)}`;
  const detail = dotted(status >= 400 && `refused with ${status}`, body !== "{}" && body, dateAndTime(unix_s), actor);
  return { key: String(id), title: `${method} ${path}`, detail, actions: [] };
}

export function adminLogList() {
  return new StoredList("admin-log", [], async (before) => {
    const page = await getJson(withQuery("api/log", { before, limit: pageSize }));
    return { entries: page.actions.map(actionEntry), next: page.next };
  });
}
