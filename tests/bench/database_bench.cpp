// Usage: database-bench DATA-FOLDER
// Fills the database of a data folder with a million results of Tomb, of four players each among 100,000, and
// says how long that took. scripts/bench then times a server on it.

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "mastaba/sim/random.hpp"
#include "net/secure/keys.hpp"
#include "platform/clock.hpp"
#include "server/admin/moderation/visits.hpp"
#include "server/database/database.hpp"
#include "server/database/matches/leaderboards.hpp"
#include "server/database/matches/profiles.hpp"
#include "server/database/matches/results.hpp"
#include "server/database/sqlite/sqlite_backend.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba {
namespace {

constexpr int result_count = 1'000'000;
constexpr int player_count = 100'000;
constexpr int results_in_transaction = 50'000;

PlayerId account_numbered(int number) {
  Random random{static_cast<std::uint64_t>(number)};
  return {random.next() | 1U, random.next()};
}

Json random_result(Random& random) {
  constexpr std::array maps{"arena", "colosseum", "crypt", "oasis"};
  const int map = random.between(0, 3);
  const bool is_raid = map >= 2;
  const double seconds = random.between(6000, 60000) / 100.0;
  Json players = Json::array();
  for (int place = 0; place < 4; ++place) {
    const int player = random.between(1, player_count);
    const int kills = random.between(0, 15);
    players.push_back({{"name", fmt::format("Player {}", player)},
                       {"score", kills},
                       {"account", player_id_text(account_numbered(player))},
                       {"bot", false},
                       {"team", nullptr},
                       {"figures",
                        {{"won", is_raid || place == 0},
                         {"kills", kills},
                         {"escape_seconds", is_raid ? seconds : 0},
                         {"team_seconds", is_raid ? seconds : 0}}}});
  }
  return {
      {"id", player_id_text({random.next(), random.next()})},
      {"room", fmt::format("r{}", random.between(1, 100))},
      {"map", maps.at(map)},
      {"mode", is_raid ? "raid" : "arena"},
      {"outcome", "won"},
      {"seconds", seconds},
      {"ended_unix_s", unix_time_s()},
      {"from_save", false},
      {"teams", Json::array()},
      {"players", std::move(players)},
      {"recording", {{"file", "r1-000001-20270101-000000.mrec"}, {"first_tick", 0}, {"last_tick", 20000}}}};
}

void add_players(Connection& connection) {
  const Description& profile = tomb::game().profile();
  for (int number = 1; number <= player_count; ++number) {
    const PlayerId account = account_numbered(number);
    const Person person{account_numbered(-number), account, Address::ipv4({192, 0, 2, 1}, 0)};
    store_visit(connection, {person, fmt::format("Player {}", number), "r1", true}, unix_time_s() - number);
    replace_profile(connection, profile, player_id_text(account), profile.defaults.data());
  }
}

void fill(const std::filesystem::path& folder) {
  const Log log = [](LogLevel /*level*/, std::string_view line) { fmt::print(stderr, "{}\n", line); };
  const DiskReserve reserve(folder / "reserve");
  Database database(std::make_unique<SqliteBackend>(folder / "database", reserve, log), log);
  const auto seconds_since = [](std::chrono::microseconds start) {
    return std::chrono::duration<double>(monotonic_now() - start).count();
  };
  const std::chrono::microseconds began = monotonic_now();
  Random random{1};
  database.call(add_players);
  for (int stored = 0; stored < result_count; stored += results_in_transaction) {
    database.call([&](Connection& connection) {
      for (int i = 0; i < results_in_transaction; ++i) insert_result(connection, random_result(random));
    });
  }
  fmt::print("a million results and 100,000 players are stored in {:.0f} s\n", seconds_since(began));
  const std::chrono::microseconds counting_began = monotonic_now();
  for (bool has_more = true; has_more;) {
    has_more = database.call([](Connection& connection) {
      return update_leaderboards(connection, tomb::game(), players_counted_in_filling);
    });
  }
  fmt::print("three new leaderboards are filled from them in {:.0f} s\n", seconds_since(counting_began));
}

}  // namespace
}  // namespace mastaba

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument("usage: database-bench DATA-FOLDER");
  mastaba::fill(argv[1]);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
