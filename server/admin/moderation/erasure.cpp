#include "server/admin/moderation/erasure.hpp"

#include "net/secure/keys.hpp"
#include "server/admin/moderation/logs.hpp"
#include "server/admin/moderation/visits.hpp"
#include "server/database/matches/leaderboards.hpp"

namespace mastaba {

bool erase_expired(Connection& connection, const Retention& retention, std::int64_t now_unix_s) {
  constexpr std::int64_t day_s = std::int64_t{24} * 3600;
  constexpr std::size_t batch = 5000;
  bool has_more = false;
  const auto erase = [&](std::string_view sql, const SqlValue& bound) {
    if (connection.run(sql, {bound, batch}).size() == batch) has_more = true;
  };
  erase("DELETE FROM chat WHERE serial IN (SELECT serial FROM chat WHERE unix_s <= $1 LIMIT $2) RETURNING 1",
        now_unix_s - retention.chat_days * day_s);
  erase("DELETE FROM chat WHERE serial IN (SELECT serial FROM chat WHERE serial <= $1 LIMIT $2) RETURNING 1",
        connection.value("SELECT max(serial) FROM chat").number() - max_log_lines);
  erase(
      "DELETE FROM admin_log WHERE serial IN (SELECT serial FROM admin_log WHERE serial <= $1 LIMIT $2) "
      "RETURNING 1",
      connection.value("SELECT max(serial) FROM admin_log").number() - max_log_lines);
  erase(
      "DELETE FROM seats WHERE (id, name) IN (SELECT id, name FROM seats WHERE last_seen_unix_s < $1 LIMIT "
      "$2) RETURNING 1",
      connection.value("SELECT last_seen_unix_s FROM seats ORDER BY last_seen_unix_s DESC LIMIT 1 OFFSET $1",
                       {max_known_seats}));

  const std::int64_t oldest_address_unix_s = now_unix_s - retention.address_days * day_s;
  erase(
      "UPDATE seats SET address = NULL WHERE (id, name) IN "
      "(SELECT id, name FROM seats WHERE address IS NOT NULL AND last_seen_unix_s <= $1 LIMIT $2) RETURNING "
      "1",
      oldest_address_unix_s);
  erase(
      "UPDATE admin_log SET address = NULL, path = CASE WHEN names_address = 1 THEN route ELSE path END, "
      "body = CASE WHEN names_address = 1 THEN '' ELSE body END WHERE serial IN "
      "(SELECT serial FROM admin_log WHERE address IS NOT NULL AND unix_s <= $1 LIMIT $2) RETURNING 1",
      oldest_address_unix_s);
  erase(
      "UPDATE sanctions SET address = NULL WHERE id IN (SELECT id FROM sanctions WHERE address IS NOT NULL "
      "AND (ended_unix_s <= $1 OR expires_unix_s <= $1) LIMIT $2) RETURNING 1",
      oldest_address_unix_s);
  return has_more;
}

void erase_account(Connection& connection, PlayerId account, bool keeps_sanctions) {
  const SqlRow id{player_id_text(account)};
  if (!keeps_sanctions) {
    connection.run(
        "DELETE FROM sanctions WHERE account = $1 OR player = $1 OR player IN (SELECT id FROM seats WHERE "
        "account = $1)",
        id);
  }
  for (const char* statement :
       {"DELETE FROM seats WHERE account = $1", "DELETE FROM chat WHERE account = $1",
        "DELETE FROM profiles WHERE account = $1", "DELETE FROM stints WHERE account = $1",
        "DELETE FROM roles WHERE account = $1", "UPDATE admin_log SET moderator = NULL WHERE moderator = $1",
        "UPDATE result_players SET name = '', account = NULL WHERE account = $1",
        "UPDATE admin_log SET path = route, body = '', account = NULL WHERE account = $1"})
    connection.run(statement, id);
  erase_standings(connection, player_id_text(account));
}

}  // namespace mastaba
