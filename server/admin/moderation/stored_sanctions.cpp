#include "server/admin/moderation/stored_sanctions.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <set>

#include "net/secure/keys.hpp"
#include "server/database/facts.hpp"
#include "server/settings/json_input.hpp"
#include "text/numbers.hpp"

namespace mastaba {
namespace {

constexpr std::string_view select_sanctions =
    "SELECT id, kind, player, account, address, expires_unix_s, name, reason, made_unix_s, ended_unix_s FROM "
    "sanctions";

const char* kind_name(Sanction::Kind kind) { return kind == Sanction::Kind::Ban ? "ban" : "mute"; }

Sanction sanction_of_row(const SqlRow& row) {
  Sanction sanction{.id = row[0].number(),
                    .kind = row[1].text() == "mute" ? Sanction::Kind::Mute : Sanction::Kind::Ban,
                    .player = parse_player_id(row[2].text()),
                    .account = parse_player_id(row[3].text()),
                    .name = row[6].text(),
                    .reason = row[7].text()};
  if (!row[4].is_null()) sanction.addresses = AddressRange::parse(row[4].text());
  if (!row[5].is_null()) sanction.expires_unix_s = row[5].number();
  return sanction;
}

std::int64_t last_sanction_id(Connection& connection) {
  return parse_number<std::int64_t>(read_fact(connection, "last sanction")).value_or(0);
}

void note_sanction_id(Connection& connection, std::int64_t id) {
  if (connection.dialect().is_shared && id >= least_random_sanction_id) return;
  connection.run(
      "INSERT INTO facts (name, value) VALUES ('last sanction', $1) ON CONFLICT (name) DO UPDATE "
      "SET value = excluded.value WHERE CAST(facts.value AS BIGINT) < CAST(excluded.value AS BIGINT)",
      {std::to_string(id)});
}

Sanction sanction_of_file(const Json& json, Sanction::Kind kind) {
  expect_only_keys(json, {"id", "player", "account", "address", "name", "reason", "expires_unix_s"});
  Sanction sanction{.id = number_in(json, "id", 1, INT32_MAX), .kind = kind};
  const auto given = [&](const char* key) { return json.contains(key) && !json[key].is_null(); };
  if (given("player")) sanction.player = parse_player_id(text_in(json, "player"));
  if (given("account")) sanction.account = parse_player_id(text_in(json, "account"));
  if (given("address")) sanction.addresses = AddressRange::parse(text_in(json, "address"));
  if (given("expires_unix_s")) sanction.expires_unix_s = number_in(json, "expires_unix_s", 0, INT64_MAX);
  if (given("name")) sanction.name = text_in(json, "name");
  if (given("reason")) sanction.reason = text_in(json, "reason");
  const bool has_bad_id = (given("player") && !sanction.player) || (given("account") && !sanction.account);
  if (has_bad_id || (!sanction.player && !sanction.addresses))
    throw InputError(
        fmt::format("entry {} needs a player of 32 hexadecimal digits, or an address", sanction.id));
  return sanction;
}

}  // namespace

const char* list_name(Sanction::Kind kind) { return kind == Sanction::Kind::Ban ? "bans" : "mutes"; }

Json sanction_json(const Sanction& sanction) {
  return {{"id", sanction.id},
          {"player", sanction.player ? Json(player_id_text(*sanction.player)) : Json()},
          {"account", sanction.account ? Json(player_id_text(*sanction.account)) : Json()},
          {"address", sanction.addresses ? Json(sanction.addresses->text()) : Json()},
          {"name", sanction.name},
          {"reason", sanction.reason},
          {"expires_unix_s", sanction.expires_unix_s ? Json(*sanction.expires_unix_s) : Json()}};
}

StoredSanctions read_sanctions(Connection& connection) {
  StoredSanctions stored{.last_id = std::max(last_sanction_id(connection),
                                             connection.value("SELECT max(id) FROM sanctions").number())};
  for (const SqlRow& row :
       connection.run(std::string(select_sanctions) + " WHERE ended_unix_s IS NULL ORDER BY id"))
    stored.standing.push_back(sanction_of_row(row));
  return stored;
}

std::int64_t take_sanction_id(Connection& connection) {
  const std::int64_t id = last_sanction_id(connection) + 1;
  note_sanction_id(connection, id);
  return id;
}

void store_sanction(Connection& connection, const Sanction& sanction,
                    std::optional<std::int64_t> now_unix_s) {
  const auto id_value = [](const std::optional<PlayerId>& id) {
    return id ? SqlValue(player_id_text(*id)) : SqlValue();
  };
  connection.run(
      "INSERT INTO sanctions (id, kind, player, account, address, expires_unix_s, name, reason, made_unix_s) "
      "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) "
      "ON CONFLICT (id) DO UPDATE SET account = excluded.account, address = excluded.address",
      {sanction.id, kind_name(sanction.kind), id_value(sanction.player), id_value(sanction.account),
       sanction.addresses ? SqlValue(sanction.addresses->text()) : SqlValue(), sanction.expires_unix_s,
       sanction.name, sanction.reason, now_unix_s});
  note_sanction_id(connection, sanction.id);
}

void end_sanction(Connection& connection, std::int64_t id, std::int64_t now_unix_s) {
  connection.run(
      "UPDATE sanctions SET ended_unix_s = CASE WHEN expires_unix_s < $1 THEN expires_unix_s ELSE $1 END "
      "WHERE id = $2",
      {now_unix_s, id});
}

Json sanction_history(Connection& connection, PlayerId account) {
  const auto time_json = [](const SqlValue& time) { return time.is_null() ? Json() : Json(time.number()); };
  Json history = Json::array();
  SqlQuery query{std::string(select_sanctions)};
  query.add(" WHERE account = ? OR player = ? ORDER BY id DESC LIMIT 1000", player_id_text(account));
  for (const SqlRow& row : connection.run(query)) {
    const Sanction sanction = sanction_of_row(row);
    Json json{{"kind", kind_name(sanction.kind)}};
    json.update(sanction_json(sanction));
    json["made_unix_s"] = time_json(row[8]);
    json["ended_unix_s"] = time_json(row[9]);
    history.push_back(std::move(json));
  }
  return history;
}

void import_sanctions_file(Connection& connection, const std::string& text) {
  if (text.empty()) throw InputError("it is empty");
  const Json file = parse_object(text);
  expect_only_keys(file, {"last_id", "bans", "mutes"});
  // A file that turns up beside a database in use must not take the ids of that one's sanctions.
  const std::int64_t id_offset = last_sanction_id(connection);
  std::set<std::int64_t> ids;
  for (const Sanction::Kind kind : {Sanction::Kind::Ban, Sanction::Kind::Mute}) {
    for (const Json& entry : file.value(list_name(kind), Json::array())) {
      Sanction sanction = sanction_of_file(entry, kind);
      if (ids.contains(sanction.id)) throw InputError(fmt::format("two entries have the id {}", sanction.id));
      ids.insert(sanction.id);
      sanction.id += id_offset;
      store_sanction(connection, sanction, std::nullopt);
    }
  }
  if (file.contains("last_id"))
    note_sanction_id(connection, id_offset + number_in(file, "last_id", 0, INT32_MAX));
}

}  // namespace mastaba
