#include "server/database/matches/results.hpp"

#include <nlohmann/json.hpp>

#include "server/database/matches/map_versions.hpp"

namespace mastaba {
namespace {

constexpr std::string_view select_results =
    "SELECT serial, id, room, map, mode, outcome, seconds, ended_unix_s, from_save, teams, recording, "
    "first_tick, "
    "last_tick FROM results";

SqlValue text_or_null(const Json& value) {
  return value.is_null() ? SqlValue() : SqlValue(value.get<std::string>());
}
Json json_text_or_null(const SqlValue& value) { return value.is_null() ? Json() : Json(value.text()); }

Json result_from_row(Connection& connection, const SqlRow& row) {
  Json players = Json::array();
  for (const SqlRow& player : connection.run("SELECT name, score, account, bot, team, figures FROM "
                                             "result_players WHERE result = $1 ORDER BY place",
                                             {row[0]})) {
    players.push_back({{"name", player[0].text()},
                       {"score", player[1].number()},
                       {"account", json_text_or_null(player[2])},
                       {"bot", player[3].number() != 0},
                       {"team", json_text_or_null(player[4])},
                       {"figures", Json::parse(player[5].text())}});
  }
  return {{"id", row[1].text()},
          {"room", row[2].text()},
          {"map", row[3].text()},
          {"mode", row[4].text()},
          {"outcome", json_text_or_null(row[5])},
          {"seconds", row[6].real()},
          {"ended_unix_s", row[7].number()},
          {"from_save", row[8].number() != 0},
          {"teams", Json::parse(row[9].text())},
          {"players", std::move(players)},
          {"recording",
           {{"file", json_text_or_null(row[10])},
            {"first_tick", row[11].number()},
            {"last_tick", row[12].number()}}}};
}

SqlQuery query_for_results(const ResultFilter& filter) {
  SqlQuery query{std::string(select_results)};
  query.add(" WHERE serial < ?", filter.before);
  if (!filter.id.empty()) query.add(" AND id = ?", filter.id);
  if (!filter.room.empty()) query.add(" AND room = ?", filter.room);
  if (!filter.map.empty()) query.add(" AND map = ?", filter.map);
  if (!filter.mode.empty()) query.add(" AND mode = ?", filter.mode);
  if (!filter.account.empty())
    query.add(" AND serial IN (SELECT result FROM result_players WHERE account = ?)", filter.account);
  query.add(" ORDER BY serial DESC LIMIT ?", filter.limit + 1);
  return query;
}

}  // namespace

bool has_result(Connection& connection, const std::string& id) {
  return !connection.run("SELECT 1 FROM results WHERE id = $1", {id}).empty();
}

std::int64_t insert_result(Connection& connection, const Json& result, const std::string& map_hash) {
  const std::int64_t map_version = note_map_version(connection, result.at("map"), map_hash);
  const Json& recording = result.at("recording");
  const SqlValue serial = connection.value(
      "INSERT INTO results (id, room, map, mode, outcome, seconds, ended_unix_s, from_save, teams, "
      "recording, first_tick, last_tick, map_version) "
      "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13) RETURNING serial",
      {text_or_null(result.at("id")), text_or_null(result.at("room")), text_or_null(result.at("map")),
       text_or_null(result.at("mode")), text_or_null(result.at("outcome")),
       result.at("seconds").get<double>(), result.at("ended_unix_s").get<std::int64_t>(),
       result.at("from_save").get<bool>(), json_text(result.at("teams")), text_or_null(recording.at("file")),
       recording.at("first_tick").get<Tick>(), recording.at("last_tick").get<Tick>(), map_version});
  int place = 0;
  for (const Json& player : result.at("players")) {
    ++place;
    connection.run(
        "INSERT INTO result_players (result, place, name, score, account, bot, team, figures) "
        "VALUES ($1, $2, $3, $4, $5, $6, $7, $8)",
        {serial, place, text_or_null(player.at("name")), player.at("score").get<std::int64_t>(),
         text_or_null(player.at("account")), player.at("bot").get<bool>(), text_or_null(player.at("team")),
         json_text(player.at("figures"))});
  }
  return serial.number();
}

Json read_result(Connection& connection, std::int64_t serial) {
  const SqlRows rows = connection.run(SqlQuery{std::string(select_results)}.add(" WHERE serial = ?", serial));
  return rows.empty() ? Json() : result_from_row(connection, rows[0]);
}

Json read_results(Connection& connection, const ResultFilter& filter) {
  const SqlRows rows = connection.run(query_for_results(filter));
  Json results = Json::array();
  std::size_t players = 0;
  for (const SqlRow& row : rows) {
    if (std::ssize(results) == filter.limit || players >= max_players_in_results_page) break;
    results.push_back(result_from_row(connection, row));
    players += results.back()["players"].size();
  }
  const Json next = results.size() < rows.size() ? Json(rows[results.size() - 1][0].number()) : Json();
  return {{"results", std::move(results)}, {"next", next}};
}

}  // namespace mastaba
