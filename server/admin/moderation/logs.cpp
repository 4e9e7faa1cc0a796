#include "server/admin/moderation/logs.hpp"

#include <nlohmann/json.hpp>

#include "net/secure/keys.hpp"
#include "server/admin/moderation/text_search.hpp"

namespace mastaba {
namespace {

// The query's first column is the serial number.
Json read_log_page(Connection& connection, SqlQuery query, const LogFilter& filter, const char* key,
                   Json (*line_json)(const SqlRow&)) {
  if (!filter.account.empty()) query.add(" AND account = ?", filter.account);
  const SqlRows rows = connection.run(query.add(" ORDER BY serial DESC LIMIT ?", filter.limit + 1));
  Json page{{key, Json::array()}, {"next", nullptr}};
  for (std::size_t i = 0; i < rows.size() && std::cmp_less(i, filter.limit); ++i)
    page[key].push_back(line_json(rows[i]));
  if (std::ssize(rows) > filter.limit) page["next"] = rows[filter.limit - 1][0].number();
  return page;
}

}  // namespace

void store_chat(Connection& connection, const HeardChat& chat, std::int64_t now_unix_s) {
  connection.run(
      "INSERT INTO chat (unix_s, room, account, name, text, folded_text, to_team) VALUES ($1, $2, $3, $4, "
      "$5, $6, $7)",
      {now_unix_s, chat.room, player_id_text(chat.account), chat.name, chat.text, folded_text(chat.text),
       chat.to_team});
}

void store_admin_action(Connection& connection, const AdminAction& action, std::int64_t now_unix_s) {
  connection.run(
      "INSERT INTO admin_log (unix_s, address, method, route, path, body, status, account, names_address, "
      "moderator) "
      "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)",
      {now_unix_s, action.address, action.method, action.route, action.path, action.body, action.status,
       action.account ? SqlValue(player_id_text(*action.account)) : SqlValue(), action.names_address,
       action.moderator ? SqlValue(player_id_text(*action.moderator)) : SqlValue()});
}

Json read_chat_log(Connection& connection, const LogFilter& filter) {
  SqlQuery query{"SELECT serial, unix_s, room, name, account, to_team, text FROM chat"};
  query.add(" WHERE serial < ?", filter.before);
  if (!filter.room.empty()) query.add(" AND room = ?", filter.room);
  if (!filter.search.empty())
    query.add(" AND folded_text LIKE ? ESCAPE '!'", pattern_that_finds(filter.search));
  return read_log_page(connection, query, filter, "chat", [](const SqlRow& row) -> Json {
    return {{"id", row[0].number()}, {"unix_s", row[1].number()}, {"room", row[2].text()},
            {"name", row[3].text()}, {"account", row[4].text()},  {"team", row[5].number() != 0},
            {"text", row[6].text()}};
  });
}

Json read_admin_log(Connection& connection, const LogFilter& filter) {
  SqlQuery query{
      "SELECT serial, unix_s, address, method, path, body, status, moderator, "
      "(SELECT name FROM seats WHERE account = moderator ORDER BY last_seen_unix_s DESC LIMIT 1) FROM "
      "admin_log"};
  query.add(" WHERE serial < ?", filter.before);
  return read_log_page(connection, query, filter, "actions", [](const SqlRow& row) -> Json {
    return {{"id", row[0].number()},
            {"unix_s", row[1].number()},
            {"address", row[2].is_null() ? Json() : Json(row[2].text())},
            {"method", row[3].text()},
            {"path", row[4].text()},
            {"body", row[5].text()},
            {"status", row[6].number()},
            {"moderator", row[7].is_null() ? Json() : Json(row[7].text())},
            {"moderator_name", row[8].is_null() ? Json() : Json(row[8].text())}};
  });
}

}  // namespace mastaba
