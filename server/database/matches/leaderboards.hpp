#pragma once

#include "mastaba/sim/game.hpp"
#include "server/database/connection.hpp"

// Each leaderboard is kept as a table of standings, with a note of the last result that it has counted.

namespace mastaba {

constexpr int max_standings_in_page = 200;
constexpr std::size_t max_maps_of_board = 1000;
// A new leaderboard is filled in large steps, since each rewrites most of its pages.
constexpr int players_counted_in_filling = 40'000;

struct BoardStanding {
  std::int64_t rank = 0;  // from 1; of two with one value, the one who had it first ranks higher
  std::string account;    // of a team: those of its people, with commas between them
  std::string name;       // in the latest match that counted
  double value = 0;
};

struct BoardPage {
  std::int64_t players = 0;
  bool is_filling = false;  // it has yet to count some of the results
  std::vector<BoardStanding> standings;
  std::optional<BoardStanding> own;
};

struct BoardQuery {
  std::string map;  // for a board that goes by map
  std::int64_t skipped = 0;
  int limit = 50;
  std::string account;  // whose standing is also wanted, if anyone's
};

// On a board of teams, the map's name ends in their size, as in "crypt/2".
BoardQuery query_of_team(std::string_view map, std::vector<std::string> accounts);

// Takes the account off every board, with the teams that it was in.
void erase_standings(Connection& connection, const std::string& account);

// Counts results that the game's leaderboards have not counted, up to about `max_players` players of them for
// each board. Returns whether more are left.
bool update_leaderboards(Connection& connection, const Game& game, int max_players);

BoardPage read_leaderboard(Connection& connection, const results::Board& board, const BoardQuery& query);
// The maps on which anyone has a standing. None for a board that does not go by map.
std::vector<std::string> maps_of_leaderboard(Connection& connection, const results::Board& board);

}  // namespace mastaba
