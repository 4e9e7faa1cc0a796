// A raid's records and a player's colour, from the rules to the database and back to the clients.

#include "tests/server/admin/remembering.hpp"
#include "tomb/rules/commands/commands.hpp"
#include "tomb/rules/match/raid.hpp"

namespace mastaba::test {
namespace {

class Records : public Remembering {
 protected:
  Records() {
    write("short.toml", "[match]\ncountdown_ticks = 5\nresults_ticks = 300\n");
    restart_with("map = 'training'\ntuning = 'short.toml'\nfresh = true\n");
  }

  // Plays a new raid that takes that long, and gives the bests as the client then has them.
  results::Bests escape_in(int seconds, const Client& client) {
    act("POST", "/api/rooms/main/map", R"({"map":"training"})");
    harness.run(2);
    await_next_match();
    const PlayTick began = harness.world().get<tomb::match::Match>(match_entity).began;
    harness.run(static_cast<int>(began + seconds * ticks_per_second - harness.world().now()) - 1);
    harness.room().edit([](WorldState& world, std::vector<WorldEvent>& /*events*/) {
      world.get<tomb::match::Raid>(match_entity).escaped = true;
    });
    settle();
    harness.run(30);
    return client->world().get<tomb::match::Raid>(match_entity).bests;
  }

  static std::tuple<int, Fixed, Fixed> told(const results::Bests& bests) {
    return {bests.people, bests.of_team, bests.of_server};
  }
  static std::tuple<int, Fixed, Fixed> bests(int people, Fixed of_team, Fixed of_server) {
    return {people, of_team, of_server};
  }
};

TEST_F(Records, TheResultsHaveTheTeamsBestAndTheServersForItsSize) {
  const Client& ada = arrive({.name = "Ada"});
  EXPECT_EQ(told(escape_in(3, ada)), bests(1, 3, 3));
  Client& bob = arrive({.name = "Bob"});
  EXPECT_EQ(told(escape_in(6, ada)), bests(2, 6, 6));
  EXPECT_EQ(told(escape_in(8, ada)), bests(2, 6, 6));
  bob->leave();
  arrive({.name = "Cleo"});
  EXPECT_EQ(told(escape_in(7, ada)), bests(2, 7, 6));
  act("PATCH", "/api/rooms/main", R"({"bots":1})");
  EXPECT_EQ(told(escape_in(2, ada)), bests(2, 7, 6));

  const auto teams_of_two = [&] {
    return act("GET", "/api/leaderboards/best_team?map=training%2F2")["standings"];
  };
  ASSERT_THAT(teams_of_two(), SizeIs(2));
  EXPECT_EQ(teams_of_two()[0]["name"], "Ada, Bob");
  act("POST", "/api/forget", R"({"player":"Bob"})");
  ASSERT_THAT(teams_of_two(), SizeIs(1));
  EXPECT_EQ(teams_of_two()[0]["name"], "Ada, Cleo");
}

TEST_F(Records, AColourReachesTheOthersAndOutlastsTheVisit) {
  Client& ada = arrive({.name = "Ada"});
  const Client& bob = arrive({.name = "Bob"});
  ada->send(game.command(tomb::ChooseColour{4}));
  harness.run(120);
  const auto adas_badge = [&] {
    return std::ranges::find(bob->leaderboard().leaders, "Ada", &Standing::name)->badge;
  };
  EXPECT_EQ(adas_badge(), 4);
  ada->leave();
  settle();
  const Client& again = arrive({.name = "Ada"});
  harness.run(120);
  EXPECT_EQ(tomb::match::chosen_colour(harness.world(), again->self()), 4);
}

}  // namespace
}  // namespace mastaba::test
