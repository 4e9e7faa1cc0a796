// Results, the leaderboards over them, and the queues of their receivers.

#include "server/database/matches/results.hpp"

#include <nlohmann/json.hpp>
#include <set>

#include "server/database/matches/deliveries.hpp"
#include "server/database/matches/leaderboards.hpp"
#include "tests/server/database/test_database.hpp"
#include "tests/support/property.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba::test {
namespace {

using results::Board;
using results::Rank;

Json entrant(const Json& account, int kills, double seconds = 0) {
  return {{"name", account.is_null() ? "bot" : "the " + account.get<std::string>()},
          {"score", kills},
          {"account", account},
          {"bot", account.is_null()},
          {"team", nullptr},
          {"figures",
           {{"won", kills > 2}, {"kills", kills}, {"escape_seconds", seconds}, {"team_seconds", seconds}}}};
}

Json result_of(int number, const std::string& map, const std::string& mode, const Json& players) {
  return {{"id", std::to_string(number)},
          {"room", number % 2 == 0 ? "even" : "odd"},
          {"map", map},
          {"mode", mode},
          {"outcome", nullptr},
          {"seconds", 1.5},
          {"ended_unix_s", 1},
          {"from_save", false},
          {"teams", Json::array()},
          {"players", players},
          {"recording", {{"file", nullptr}, {"first_tick", 0}, {"last_tick", 90}}}};
}

GameDefinition tomb_with(std::vector<Board> boards) {
  GameDefinition definition = tomb::game().definition();
  definition.leaderboards = std::move(boards);
  return definition;
}

// Each account's value on the map "a", from all the results at once.
std::map<std::string, double> expected_values(const Board& board, const std::vector<Json>& all) {
  std::map<std::string, double> values;
  for (const Json& result : all) {
    if ((board.per_map && result["map"] != "a") || (!board.mode.empty() && result["mode"] != board.mode))
      continue;
    if (result["from_save"]) continue;
    std::map<std::string, std::set<double>> of_seats;
    for (const Json& player : result["players"]) {
      const Json& figure =
          board.figure == "score" ? player["score"] : player["figures"][std::string(board.figure)];
      const double value =
          figure.is_boolean() ? static_cast<double>(figure.get<bool>()) : figure.get<double>();
      if (!player["bot"] && value != 0) of_seats[player["account"]].insert(value);
    }
    for (const auto& [account, seats] : of_seats) {
      const double value = board.rank == Rank::ByLowest ? *seats.begin() : *seats.rbegin();
      const auto [known, is_new] = values.try_emplace(account, value);
      if (is_new) continue;
      if (board.rank == Rank::ByTotal) known->second += value;
      if (board.rank == Rank::ByHighest) known->second = std::max(known->second, value);
      if (board.rank == Rank::ByLowest) known->second = std::min(known->second, value);
    }
  }
  return values;
}

TEST(Leaderboards, EachIsWhatItsResultsAddUpToHoweverItWasFilled) {
  const Game game(tomb_with({{"wins", "Wins", "won"},
                             {"same", "The same", "won"},
                             {"raid_kills", "Kills", "kills", Rank::ByTotal, false, "raid"},
                             {"top", "Top score", "score", Rank::ByHighest},
                             {"time", "Time", "escape_seconds", Rank::ByLowest, true}}));
  check_property(
      [&] {
        const auto connection = new_connection();
        std::vector<Json> all;
        for (int number = any_from(0, 12); number > 0; --number) {
          Json players = Json::array({entrant(nullptr, 9, 0.25)});
          for (int count = any_from(0, 4); count > 0; --count)
            players.push_back(
                entrant(std::to_string(any_from(1, 5)), any_from(-1, 4), any_from(0, 6) * 0.25));
          all.push_back(result_of(number, any_from(0, 1) == 0 ? "a" : "b",
                                  any_from(0, 1) == 0 ? "raid" : "arena", players));
          all.back()["from_save"] = any_from(0, 4) == 0;
          insert_result(*connection, all.back());
          if (any_from(0, 2) == 0) update_leaderboards(*connection, game, any_from(0, 6));
        }
        for (bool has_more = true; has_more;) has_more = update_leaderboards(*connection, game, 3);
        for (const Board& board : game.definition().leaderboards) {
          const BoardPage page = read_leaderboard(*connection, board, {.map = "a"});
          std::map<std::string, double> values;
          for (const BoardStanding& standing : page.standings) {
            values[standing.account] = standing.value;
            RC_ASSERT(
                read_leaderboard(*connection, board, {.map = "a", .account = standing.account}).own->rank ==
                standing.rank);
          }
          RC_ASSERT(values == expected_values(board, all));
          RC_ASSERT(page.players == std::ssize(values) && !page.is_filling);
          const double sign = board.rank == Rank::ByLowest ? 1 : -1;
          RC_ASSERT(std::ranges::is_sorted(page.standings, {},
                                           [&](const BoardStanding& one) { return sign * one.value; }));
        }
      },
      60);
}

TEST(Leaderboards, OfTwoEqualValuesTheEarlierRanksHigherAndANewBoardSaysThatItIsFilling) {
  const auto connection = new_connection();
  insert_result(*connection, result_of(1, "b", "raid", Json::array({entrant("zoe", 0, 9)})));
  insert_result(*connection,
                result_of(2, "b", "raid", Json::array({entrant("ada", 0, 9), entrant("zoe", 0, 9)})));
  insert_result(*connection, result_of(3, "a", "raid", Json::array({entrant("ada", 0, 1)})));
  const Board& time = tomb::game().definition().leaderboards.at(2);
  EXPECT_TRUE(read_leaderboard(*connection, time, {.map = "b"}).is_filling);
  update_leaderboards(*connection, tomb::game(), 100);
  const BoardPage second = read_leaderboard(*connection, time, {.map = "b", .skipped = 1});
  ASSERT_THAT(second.standings, SizeIs(1));
  EXPECT_EQ(second.standings[0].name, "the ada");
  EXPECT_EQ(second.standings[0].rank, 2);
  EXPECT_THAT(maps_of_leaderboard(*connection, time), ElementsAre("a", "b"));
}

TEST(Leaderboards, AnotherMapOfTheSameNameHasItsOwn) {
  const auto connection = new_connection();
  insert_result(*connection, result_of(1, "a", "raid", Json::array({entrant("ada", 0, 9)})), "long");
  insert_result(*connection, result_of(2, "a", "raid", Json::array({entrant("ada", 0, 1)})), "short");
  insert_result(*connection, result_of(3, "a", "raid", Json::array({entrant("ada", 0, 8)})), "long");
  update_leaderboards(*connection, tomb::game(), 100);
  const Board& time = tomb::game().definition().leaderboards.at(2);
  EXPECT_THAT(maps_of_leaderboard(*connection, time), ElementsAre("a", "a~2"));
  EXPECT_EQ(read_leaderboard(*connection, time, {.map = "a"}).standings.at(0).value, 8);
  EXPECT_EQ(read_leaderboard(*connection, time, {.map = "a~2"}).standings.at(0).value, 1);
}

TEST(Leaderboards, ATeamWithSomeoneForgottenIsNoSmallerTeam) {
  const auto connection = new_connection();
  insert_result(*connection,
                result_of(1, "a", "raid", Json::array({entrant("ada", 0, 9), entrant("bob", 0, 9)})));
  connection->run("UPDATE result_players SET account = NULL WHERE account = 'bob'");
  update_leaderboards(*connection, tomb::game(), 100);
  const std::vector<Board>& boards = tomb::game().definition().leaderboards;
  EXPECT_EQ(read_leaderboard(*connection, boards.at(2), {.map = "a"}).players, 1);
  EXPECT_THAT(maps_of_leaderboard(*connection, boards.at(3)), IsEmpty());
}

TEST(Results, PagesGiveEachResultOnceNewestFirstAndAsItWasStored) {
  const auto connection = new_connection();
  const auto numbered = [](int number) {
    return result_of(number, "a", "raid",
                     Json::array({entrant(number % 3 == 0 ? "ada" : "bob", number, 0.5)}));
  };
  for (int number = 1; number <= 13; ++number) insert_result(*connection, numbered(number));
  Json seen = Json::array();
  ResultFilter filter{.room = "odd", .account = "bob", .limit = 2};
  for (Json next = filter.before; !next.is_null();) {
    filter.before = next;
    const Json page = read_results(*connection, filter);
    seen.insert(seen.end(), page["results"].begin(), page["results"].end());
    next = page["next"];
  }
  EXPECT_EQ(seen, Json::array({numbered(13), numbered(11), numbered(7), numbered(5), numbered(1)}));
}

TEST(Results, APageOfCrowdedMatchesEndsEarly) {
  const auto connection = new_connection();
  const Json crowd(max_players_in_results_page, entrant("ada", 1));
  for (const int number : {1, 2}) insert_result(*connection, result_of(number, "a", "raid", crowd));
  const Json page = read_results(*connection, {});
  EXPECT_EQ(page["results"].size(), 1U);
  EXPECT_EQ(page["next"], 2);
}

TEST(Deliveries, AFailedOneWaitsAndHoldsUpNoOtherAndAFullBacklogDropsItsOldest) {
  const auto connection = new_connection();
  DeliveryQueue queue("webhook", /*max_backlog=*/3);
  const auto next_at = [&](std::int64_t now_unix_s) {
    return queue.next(*connection, now_unix_s, /*max_delay_s=*/60).value_or(DeliveryQueue::Delivery{});
  };
  queue.add(*connection, 1);
  queue.put_off(*connection, next_at(1000), 1030);
  EXPECT_EQ(next_at(1029).result, 0);
  EXPECT_EQ(next_at(1030).attempts, 1);
  EXPECT_EQ(next_at(5).result, 1) << "the clock has gone back";
  EXPECT_EQ(queue.add(*connection, 2) + queue.add(*connection, 3), 0U);
  EXPECT_EQ(next_at(2000).result, 2);
  EXPECT_EQ(queue.add(*connection, 4), 1U);
  queue.remove(*connection, next_at(2000));
  EXPECT_EQ(queue.backlog, 2);
  EXPECT_EQ(next_at(2000).result, 3);
}

}  // namespace
}  // namespace mastaba::test
