#pragma once

#include "server/database/connection.hpp"
#include "text/formats/json.hpp"

// Stored results, in the JSON that the admin API and the webhook give.

namespace mastaba {

constexpr int max_results_in_page = 200;
// A page ends early once its results have this many players.
constexpr std::size_t max_players_in_results_page = 2000;

// Each filter that is empty lets everything through.
struct ResultFilter {
  std::string id;
  std::string room;
  std::string map;
  std::string mode;
  std::string account;
  std::int64_t before = INT64_MAX;  // the `next` of the page before
  int limit = 50;
};

bool has_result(Connection& connection, const std::string& id);
// Returns its serial number, which rises with each result.
std::int64_t insert_result(Connection& connection, const Json& result, const std::string& map_hash = {});
// Null if there is none.
Json read_result(Connection& connection, std::int64_t serial);
// {"results": [...], "next": a number, or null on the last page}, newest first.
Json read_results(Connection& connection, const ResultFilter& filter);

}  // namespace mastaba
