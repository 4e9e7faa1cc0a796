#include "tests/server/test_match/track_game.hpp"
#include "tomb/bots/bots.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba::test::track {
namespace {

class TestMatchOverALink : public testing::Test {
 protected:
  TestMatchOverALink() { match.run(3 * Tick{ticks_per_second}); }

  TestMatch match{game(), bots(), {.seed = seed(), .link = TestLink{.lag_ms = 150}}};
  TestPlayer ada = match.join("Ada");
  TestPlayer ben = match.join("Ben");
  const TestClient& adas = match.client(ada);
  const TestClient& bens = match.client(ben);
};

TEST_F(TestMatchOverALink, EachWorldShowsItsOwnMoment) {
  match.input(ada, Stick{.run = 1});
  EXPECT_LE(match.run_until([&] { return adas.world().position(ada).x > 0; }), 2);
  match.run(ticks_per_second);
  const Fixed on_server = match.world().position(ada).x;
  EXPECT_GT(adas.world().position(ada).x, on_server + 3);
  EXPECT_GT(adas.drawn_world().position(ada).x, on_server + 2);
  EXPECT_LT(adas.received_world().position(ada).x, on_server - 3);
  EXPECT_LT(bens.drawn_world().position(ada).x, bens.received_world().position(ada).x);
  EXPECT_FALSE(bens.received_world().has<Tally>(ada));
}

TEST_F(TestMatchOverALink, AnEditReachesTheClientsAndCorrectsThePrediction) {
  const std::uint64_t corrections = adas.figures().corrections;
  match.edit([&](ServerContext world) {
    world[ada].move_to({50, 8});
    world[ada].emit(Earned{9});
  });
  match.run(ticks_per_second);
  EXPECT_EQ(adas.figures().corrections, corrections + 1);
  EXPECT_EQ(bens.drawn_world().position(ada).x, 50);
  const auto told = bens.events<Earned>();
  ASSERT_EQ(told.size(), 1U);
  EXPECT_EQ(told[0].value.coins, 9);
  EXPECT_GE(told[0].tick, match.events<Earned>().at(0).tick + 4);
}

TEST_F(TestMatchOverALink, ChatArrivesAndCanBeForgotten) {
  match.say(ada, "100% {ready}");
  match.command(ada, Earn{});
  match.run_until([&] { return !bens.chat().empty() && !bens.all_events().empty(); });
  EXPECT_THAT(bens.chat(), testing::ElementsAre(test_match::TestChatLine{"Ada", "100% {ready}"}));
  match.clear_events();
  EXPECT_TRUE(bens.chat().empty());
  EXPECT_TRUE(bens.all_events().empty());
}

TEST_F(TestMatchOverALink, TheLinkChangesForOneOrForAll) {
  match.set_link(ben, {.lag_ms = 300, .loss_percent = 20});
  match.run(10 * Tick{ticks_per_second});
  EXPECT_NEAR(adas.figures().round_trip_ms, 150, 35);
  EXPECT_NEAR(bens.figures().round_trip_ms, 300, 35);
  EXPECT_EQ(adas.figures().lost_snapshots, 0U);
  EXPECT_GT(bens.figures().lost_snapshots, 20U);
  EXPECT_GT(adas.figures().up_bytes, adas.figures().frames * 20);
  EXPECT_GT(adas.figures().down_bytes, adas.figures().snapshots * 20);
  match.set_link({});
  match.run(10 * Tick{ticks_per_second});
  EXPECT_LT(adas.figures().round_trip_ms, 50);
  EXPECT_LT(bens.figures().round_trip_ms, 50);
}

TEST_F(TestMatchOverALink, ACutForcesAReconnectThatKeepsTheEntityAndWhatWasGiven) {
  const EntityId entity = ada;
  match.cut_link(ada, 11 * Tick{ticks_per_second});
  match.run_until([&] { return !adas.playing(); });
  EXPECT_TRUE(bens.playing());
  EXPECT_THAT([&] { match.say(ada, "hello?"); }, refuses("cannot chat while it reconnects"));
  match.command(ada, Earn{2});
  EXPECT_GT(match.run_until([&] { return adas.playing(); }), ticks_per_second);
  match.run(ticks_per_second);
  EXPECT_EQ(adas.figures().reconnects, 1U);
  EXPECT_EQ(ada.entity(), entity);
  EXPECT_EQ(match.world().get<Tally>(ada).coins, 2);
}

TEST_F(TestMatchOverALink, APlayerWhoseLinkIsCutCanLeave) {
  const EntityId entity = ada;
  match.cut_link(ada, 100'000);
  match.run(1);
  match.leave(ada);
  EXPECT_FALSE(match.world().alive(entity));
  EXPECT_FALSE(adas.playing());
}

TEST_F(TestMatchOverALink, AClientThatFailsEndsTheMatch) {
  match.edit([&](ServerContext world) { world[ben].get<Tally>().fault = Fault::InPrediction; });
  EXPECT_THAT(
      [&] { match.run(ticks_per_second); },
      testing::ThrowsMessage<TestError>(testing::ContainsRegex("client of \"Ben\" failed: .*a bad guess")));
}

TEST_F(TestMatchOverALink, JoiningOverADeadLinkFails) {
  match.set_link({.loss_percent = 100});
  EXPECT_THAT([&] { match.join("Cy"); }, refuses("client of \"Cy\" failed: no answer"));
}

TEST(TestMatch, FourOfTombsBotsPlayAsClientsOverABadLink) {
  TestMatch match(tomb::game(), tomb::bots(),
                  {.map = "arena", .seed = seed(), .endless = true, .link = bad_link});
  std::vector<TestPlayer> players;
  for (const char* name : {"Ada", "Ben", "Cy", "Di"}) {
    players.push_back(match.join(name));
    match.let_play(players.back());
  }
  const auto has_scored = [&](TestPlayer player) { return match.world().get<Score>(player).points > 0; };
  match.run_until([&] { return std::ranges::any_of(players, has_scored); }, 120 * Tick{ticks_per_second});
  for (const TestPlayer player : players) {
    EXPECT_TRUE(match.client(player).drawn_world().alive(player));
    EXPECT_EQ(match.client(player).figures().decode_errors, 0U);
  }
}

}  // namespace
}  // namespace mastaba::test::track
