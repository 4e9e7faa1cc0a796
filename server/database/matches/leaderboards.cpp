#include "server/database/matches/leaderboards.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "net/protocol/ranking.hpp"
#include "server/database/matches/map_versions.hpp"
#include "sim/renaming.hpp"
#include "text/formats/json.hpp"

namespace mastaba {
namespace {

using results::Board;
using results::Rank;

struct StoredBoard {
  std::int64_t serial = 0;  // 0 until it has counted a result
  std::int64_t last_result = 0;
};

// A board's name and title are no part of this, so they can change without a recount.
std::string definition_of(const Board& board) {
  return fmt::format("{} {} {} {}{}", board.figure, static_cast<int>(board.rank), board.per_map, board.mode,
                     board.per_team ? " by team" : "");
}

StoredBoard find_board(Connection& connection, const Board& board) {
  const SqlRows rows =
      connection.run("SELECT serial, last_result FROM boards WHERE definition = $1", {definition_of(board)});
  return rows.empty() ? StoredBoard{} : StoredBoard{rows[0][0].number(), rows[0][1].number()};
}

std::int64_t newest_result(Connection& connection) {
  return connection.value("SELECT max(serial) FROM results").number();
}

// Every board is in rising order of this, and it also turns that back into the value.
double sort_value_of(const Board& board, double value) {
  return board.rank == Rank::ByLowest ? value : 0 - value;
}

// Reads a board's figure from results of this build and of earlier ones.
class FigureReader {
 public:
  FigureReader(const Game& game, const Board& board) : board_(board) {
    const std::vector<Mode>& modes = game.definition().modes;
    if (!board.mode.empty()) former_modes_ = std::ranges::find(modes, board.mode, &Mode::name)->formerly;
    const Description* figures = game.definition().figures;
    const Field* field = figures != nullptr ? figures->find(board.figure) : nullptr;
    if (field == nullptr) return;
    add_name(field->name);
    for (const std::string& former : field->former_names) add_name(former);
  }

  // Zero if it does not count.
  double read(const std::string& mode, std::int64_t score, const std::string& figures_text) const {
    if (!board_.mode.empty() && mode != board_.mode && !holds_name(former_modes_, mode)) return 0;
    if (pointers_.empty()) return static_cast<double>(score);
    const Json figures = Json::parse(figures_text, nullptr, /*allow_exceptions=*/false);
    for (const Json::json_pointer& pointer : pointers_) {
      if (!figures.contains(pointer)) continue;
      const Json& value = figures[pointer];
      if (value.is_boolean()) return value.get<bool>() ? 1 : 0;
      return value.is_number() ? value.get<double>() : 0;
    }
    return 0;
  }

 private:
  void add_name(std::string dotted_name) {
    std::ranges::replace(dotted_name, '.', '/');
    pointers_.emplace_back("/" + dotted_name);
  }

  const Board& board_;
  FormerNames former_modes_;
  std::vector<Json::json_pointer> pointers_;  // none for the score
};

struct Gain {
  std::string name;
  double sort_value = 0;
  std::int64_t result = 0;
};
using Gains = std::map<std::pair<std::string, std::string>, Gain>;  // by account and map

// What one account, or one team, did in one match.
struct Entry {
  std::int64_t result = 0;
  std::string map;
  std::string account;  // empty for a person who has been forgotten
  std::string name;
  double value = 0;  // zero if it does not count
};

// A team is those players of a match whose figure counts, and its value is the worst of theirs.
Entry entry_of_team(const Board& board, std::span<const Entry> players) {
  std::vector<std::string> accounts;
  std::vector<std::string_view> names;
  if (players.size() > results::max_people_in_team) return {};
  for (const Entry& player : players) {
    if (player.account.empty()) return {};
    accounts.push_back(player.account);
    names.emplace_back(player.name);
  }
  BoardQuery team = query_of_team(players.front().map, std::move(accounts));
  const std::string name = fmt::to_string(fmt::join(names, ", "));
  const Entry& worst = *std::ranges::max_element(
      players, {}, [&](const Entry& one) { return sort_value_of(board, one.value); });
  return {worst.result, std::move(team.map), std::move(team.account),
          std::string(utf8_prefix(name, Ranking::max_text_bytes)), worst.value};
}

std::vector<Entry> entries_of_teams(const Board& board, std::span<const Entry> players) {
  std::vector<Entry> teams;
  for (auto first = players.begin(); first != players.end();) {
    const auto end = std::ranges::upper_bound(first, players.end(), first->result, {}, &Entry::result);
    teams.push_back(entry_of_team(board, {first, end}));
    first = end;
  }
  return teams;
}

// An account that has played a match in several windows counts once, with its best.
std::vector<Entry> entries_of_accounts(const Board& board, std::vector<Entry> players) {
  std::ranges::stable_sort(players, {}, [&](const Entry& one) {
    return std::tuple(one.result, std::string_view(one.account), sort_value_of(board, one.value));
  });
  const auto repeats =
      std::ranges::unique(players, {}, [](const Entry& one) { return std::tie(one.result, one.account); });
  players.erase(repeats.begin(), repeats.end());
  return players;
}

// A save can be loaded again and again, so its matches do not count.
Gains gains_between(Connection& connection, const Game& game, const Board& board, std::int64_t after,
                    std::int64_t last) {
  const FigureReader figures(game, board);
  std::vector<Entry> entries;
  for (const SqlRow& row :
       connection.run("SELECT p.result, r.map, r.mode, p.account, p.name, p.score, p.figures, r.map_version "
                      "FROM result_players p JOIN results r ON r.serial = p.result "
                      "WHERE p.result > $1 AND p.result <= $2 AND p.bot = 0 AND r.from_save = 0 "
                      "ORDER BY p.result, p.place",
                      {after, last})) {
    const double value = figures.read(row[2].text(), row[5].number(), row[6].text());
    const std::string map = board.per_map ? map_on_boards(row[1].text(), row[7].number()) : "";
    if (value != 0) entries.push_back({row[0].number(), map, row[3].text(), row[4].text(), value});
  }
  entries =
      board.per_team ? entries_of_teams(board, entries) : entries_of_accounts(board, std::move(entries));

  Gains gains;
  for (const Entry& entry : entries) {
    if (entry.account.empty()) continue;
    const double sort_value = sort_value_of(board, entry.value);
    Gain& gain = gains[{entry.account, entry.map}];
    gain.name = entry.name;
    if (board.rank == Rank::ByTotal) {
      gain.sort_value += sort_value;
      gain.result = entry.result;
    } else if (gain.result == 0 || sort_value < gain.sort_value) {
      gain.sort_value = sort_value;
      gain.result = entry.result;
    }
  }
  return gains;
}

void add_gains(Connection& connection, const Board& board, const SqlValue& board_serial, const Gains& gains) {
  const std::string statement =
      std::string(
          "INSERT INTO standings (account, board, map, name, sort_value, result) VALUES ($1, $2, $3, $4, $5, "
          "$6) "
          "ON CONFLICT (account, board, map) DO UPDATE SET name = excluded.name, ") +
      (board.rank == Rank::ByTotal
           ? "result = excluded.result, sort_value = standings.sort_value + excluded.sort_value"
           : "result = CASE WHEN excluded.sort_value < standings.sort_value THEN excluded.result ELSE "
             "standings.result END, "
             "sort_value = CASE WHEN excluded.sort_value < standings.sort_value THEN excluded.sort_value "
             "ELSE standings.sort_value END");
  for (const auto& [key, gain] : gains)
    connection.run(statement, {key.first, board_serial, key.second, gain.name, gain.sort_value, gain.result});
}

std::optional<BoardStanding> standing_of(Connection& connection, const Board& board, std::int64_t serial,
                                         const std::string& map, const std::string& account) {
  const SqlRows own = connection.run(
      "SELECT name, sort_value, result FROM standings WHERE account = $1 AND board = $2 AND map = $3",
      {account, serial, map});
  if (own.empty()) return std::nullopt;
  const SqlValue ahead = connection.value(
      "SELECT count(*) FROM standings WHERE board = $1 AND map = $2 AND (sort_value, result, account) < ($3, "
      "$4, $5)",
      {serial, map, own[0][1], own[0][2], account});
  return BoardStanding{ahead.number() + 1, account, own[0][0].text(), sort_value_of(board, own[0][1].real())};
}

}  // namespace

BoardQuery query_of_team(std::string_view map, std::vector<std::string> accounts) {
  std::ranges::sort(accounts);
  return {.map = fmt::format("{}/{}", map, accounts.size()),
          .account = fmt::to_string(fmt::join(accounts, ","))};
}

void erase_standings(Connection& connection, const std::string& account) {
  connection.run("DELETE FROM standings WHERE account = $1", {account});
  connection.run(
      "DELETE FROM standings WHERE board IN (SELECT serial FROM boards WHERE definition LIKE '% by team') "
      "AND account LIKE $1",
      {"%" + account + "%"});
}

bool update_leaderboards(Connection& connection, const Game& game, int max_players) {
  const std::int64_t newest = newest_result(connection);
  bool has_more = false;
  for (const Board& board : game.definition().leaderboards) {
    const std::int64_t counted = find_board(connection, board).last_result;
    if (counted >= newest) continue;
    const SqlValue cut = connection.value(
        "SELECT result FROM result_players WHERE result > $1 ORDER BY result LIMIT 1 OFFSET $2",
        {counted, max_players});
    const std::int64_t last = cut.is_null() ? newest : cut.number();
    const SqlValue serial = connection.value(
        "INSERT INTO boards (definition, last_result) VALUES ($1, $2) "
        "ON CONFLICT (definition) DO UPDATE SET last_result = excluded.last_result RETURNING serial",
        {definition_of(board), last});
    add_gains(connection, board, serial, gains_between(connection, game, board, counted, last));
    if (last < newest) has_more = true;
  }
  return has_more;
}

BoardPage read_leaderboard(Connection& connection, const Board& board, const BoardQuery& query) {
  const StoredBoard stored = find_board(connection, board);
  const std::string map = board.per_map ? query.map : "";
  BoardPage page{.players = connection
                                .value("SELECT count(*) FROM standings WHERE board = $1 AND map = $2",
                                       {stored.serial, map})
                                .number(),
                 .is_filling = stored.last_result < newest_result(connection)};
  for (const SqlRow& row :
       connection.run("SELECT account, name, sort_value FROM standings WHERE board = $1 AND map = $2 "
                      "ORDER BY sort_value, result, account LIMIT $3 OFFSET $4",
                      {stored.serial, map, query.limit, query.skipped})) {
    const std::int64_t rank = query.skipped + std::ssize(page.standings) + 1;
    page.standings.push_back({rank, row[0].text(), row[1].text(), sort_value_of(board, row[2].real())});
  }
  if (!query.account.empty()) page.own = standing_of(connection, board, stored.serial, map, query.account);
  return page;
}

std::vector<std::string> maps_of_leaderboard(Connection& connection, const Board& board) {
  const std::int64_t serial = find_board(connection, board).serial;
  std::vector<std::string> maps;
  // This jumps from map to map in the index, where DISTINCT would read every standing.
  while (maps.size() < max_maps_of_board) {
    const SqlValue next = connection.value("SELECT min(map) FROM standings WHERE board = $1 AND map > $2",
                                           {serial, maps.empty() ? "" : maps.back()});
    if (next.is_null()) break;
    maps.push_back(next.text());
  }
  return maps;
}

}  // namespace mastaba
