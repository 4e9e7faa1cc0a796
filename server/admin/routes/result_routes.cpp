#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "server/admin/routes/player_finding.hpp"
#include "server/database/matches/leaderboards.hpp"
#include "server/database/matches/results.hpp"
#include "text/unicode/user_text.hpp"

namespace mastaba {
namespace {

// A map's name is that of its file, so it may be typed in another case than it is stored in.
std::string map_among(const std::vector<std::string>& known, const std::string& typed) {
  if (std::ranges::count(known, typed) > 0) return typed;
  const auto found =
      std::ranges::find_if(known, [&](const std::string& map) { return same_name(map, typed); });
  return found != known.end() ? *found : typed;
}

HttpResponse list_results(const Call& call) {
  ResultFilter filter{.room = call.room_in_body(),
                      .map = map_among(built_in_maps(call.game), text_in(call.body, "map", "")),
                      .mode = text_in(call.body, "mode", ""),
                      .account = account_in_query(call),
                      .before = call.number_in_query("before", 1, INT64_MAX, INT64_MAX)};
  filter.limit = static_cast<int>(call.number_in_query("limit", 1, max_results_in_page, filter.limit));
  for (const Mode& mode : call.game.definition().modes) {
    if (same_name(mode.name, filter.mode)) filter.mode = mode.name;
  }
  return json_response(
      call.database().call([&](Connection& connection) { return read_results(connection, filter); }));
}

HttpResponse show_result(const Call& call) {
  const Json page = call.database().call(
      [&](Connection& connection) { return read_results(connection, {.id = name_key(call.name)}); });
  if (call.name.empty() || page["results"].empty())
    throw NotFound("there is no result with the id " + quoted_text(call.name));
  return json_response(page["results"][0]);
}

Json board_json(const results::Board& board) {
  constexpr std::array rank_names{"total", "highest", "lowest"};
  return {{"name", board.name},
          {"title", board.title},
          {"figure", board.figure},
          {"rank_by", rank_names.at(static_cast<std::size_t>(board.rank))},
          {"mode", board.mode.empty() ? Json() : Json(board.mode)},
          {"is_time", board.is_time},
          {"per_map", board.per_map},
          {"per_team", board.per_team}};
}

HttpResponse list_leaderboards(const Call& call) {
  Json boards = Json::array();
  for (const results::Board& board : call.game.definition().leaderboards) {
    boards.push_back(board_json(board));
    boards.back()["maps"] =
        call.database().call([&](Connection& connection) { return maps_of_leaderboard(connection, board); });
  }
  return json_response({{"leaderboards", std::move(boards)}});
}

Json board_standing_json(const BoardStanding& standing) {
  // A figure has steps of 1/4096, so a total of them has no more than four decimals that mean anything.
  const double value = std::round(standing.value * 1e4) / 1e4;
  const bool is_whole = value == std::floor(value) && std::abs(value) < 1e15;
  return {{"rank", standing.rank},
          {"name", standing.name},
          {"account", standing.account},
          {"value", is_whole ? Json(static_cast<std::int64_t>(value)) : Json(value)}};
}

HttpResponse show_leaderboard(const Call& call) {
  const std::vector<results::Board>& boards = call.game.definition().leaderboards;
  const auto board =
      std::ranges::find_if(boards, [&](const results::Board& one) { return same_name(one.name, call.name); });
  if (board == boards.end()) throw NotFound("this game has no leaderboard named " + quoted_text(call.name));
  BoardQuery query{.map = text_in(call.body, "map", ""),
                   .skipped = call.number_in_query("skip", 0, INT32_MAX, 0),
                   .account = account_in_query(call)};
  query.limit = static_cast<int>(call.number_in_query("limit", 1, max_standings_in_page, query.limit));
  if (board->per_map == query.map.empty())
    throw InputError(fmt::format("the leaderboard {} {}", board->name,
                                 board->per_map ? "goes by map: give one" : "does not go by map"));
  const BoardPage page = call.database().call([&](Connection& connection) {
    if (board->per_map) query.map = map_among(maps_of_leaderboard(connection, *board), query.map);
    return read_leaderboard(connection, *board, query);
  });
  Json json = board_json(*board);
  json["map"] = board->per_map ? Json(query.map) : Json();
  json["players"] = page.players;
  json["is_filling"] = page.is_filling;
  json["standings"] = Json::array();
  for (const BoardStanding& standing : page.standings)
    json["standings"].push_back(board_standing_json(standing));
  json["own"] = page.own ? board_standing_json(*page.own) : Json();
  return json_response(json);
}

}  // namespace

// routes.hpp says how to add a route.
std::vector<Route> result_routes() {
  return {{"GET", "/api/results", {"room", "map", "mode", "player", "before", "limit"}, list_results},
          {"GET", "/api/results/{id}", {}, show_result},
          {"GET", "/api/leaderboards", {}, list_leaderboards},
          {"GET", "/api/leaderboards/{board}", {"map", "player", "skip", "limit"}, show_leaderboard}};
}

}  // namespace mastaba
