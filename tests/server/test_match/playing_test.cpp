#include <fstream>

#include "tests/server/test_match/track_game.hpp"
#include "tests/support/temp_folder.hpp"

namespace mastaba::test::track {
namespace {

TEST(TestMatch, AnInputAppliesInTheVeryNextTickAndHolds) {
  TestMatch match(game(), bots(), {.seed = seed()});
  const TestPlayer ada = match.join("Ada");
  EXPECT_EQ(match.world().tick(), 1);
  match.input(ada, Stick{.run = 1, .hop = true});
  match.command(ada, Earn{4});
  match.run(1);
  EXPECT_EQ(match.world().position(ada).x, 1);
  EXPECT_EQ(match.world().get<Tally>(ada).hops, 1);
  ASSERT_EQ(match.events<Earned>().size(), 1U);
  EXPECT_EQ(match.events<Earned>()[0].tick, 2);
  EXPECT_EQ(match.run_until([&] { return match.world().position(ada).x == 10; }, 9), 9);
  EXPECT_EQ(match.world().get<Tally>(ada).hops, 1);
}

TEST(TestMatch, TakesAMapFileAModeAndTuningInBothForms) {
  const TempFolder folder;
  const std::filesystem::path file = folder.path() / "own.tmx";
  std::ofstream(file)
      << R"(<map orientation="orthogonal" width="9" height="4" tilewidth="8" tileheight="8"/>)";
  TestMatch match(
      game(), bots(),
      {.map = file.string(),
       .mode = "relay",
       .endless = true,
       .tuning = {{"pace.px_per_tick", 2.5}, {"runner.tally.coins", 7}, {"runner.tally.fault", "prediction"}},
       .tuning_toml = "[pace]\nmay_hop = false\n"});
  const TestPlayer ada = match.join("Ada");
  match.input(ada, Stick{.run = 1, .hop = true});
  match.run(2);
  EXPECT_EQ(match.stage().level().name, "own");
  const auto& setup = match.world().get<mastaba::Setup>(world_entity);
  EXPECT_EQ(setup.mode, game().mode_named("relay"));
  EXPECT_TRUE(setup.endless);
  EXPECT_EQ(match.world().position(ada).x, 5);
  const auto& tally = match.world().get<Tally>(ada);
  EXPECT_EQ(tally.hops, 0);
  EXPECT_EQ(tally.coins, 7);
  EXPECT_EQ(tally.fault, Fault::InPrediction);
}

// Each of these runs without a link, and over a bad one.
class TestMatchEitherWay : public testing::TestWithParam<bool> {
 protected:
  static TestOptions options(std::uint64_t match_seed) {
    return {.seed = match_seed, .link = GetParam() ? std::optional(bad_link) : std::nullopt};
  }
  const Tally& tally(EntityId player) const { return match.world().get<Tally>(player); }

  TestMatch match{game(), bots(), options(seed())};
  TestPlayer ada = match.join("Ada");
  TestPlayer ben = match.join("Ben");
};

INSTANTIATE_TEST_SUITE_P(, TestMatchEitherWay, testing::Bool(),
                         [](const auto& linked) { return linked.param ? "Linked" : "Direct"; });

TEST_P(TestMatchEitherWay, APressAndACommandCountOnceForTheirOwnPlayer) {
  match.input(ben, Stick{.hop = true});
  match.input(ben, Stick{.run = 1});
  match.command(ben, Earn{3});
  match.run(2 * Tick{ticks_per_second});
  EXPECT_EQ(match.world().get<Player>(ben).name.view(), "Ben");
  EXPECT_EQ(tally(ben).hops, 1);
  EXPECT_GT(match.world().position(ben).x, 60);
  EXPECT_EQ(match.world().position(ada).x, 0);
  const auto earned = match.events<Earned>();
  ASSERT_EQ(earned.size(), 1U);
  EXPECT_EQ(earned[0].subject, ben.entity());
  EXPECT_EQ(earned[0].value.coins, 3);
  match.clear_events();
  EXPECT_TRUE(match.events<Earned>().empty());
}

TEST_P(TestMatchEitherWay, AnEditSetsTheSceneAtOnce) {
  EntityId planted;
  match.edit([&](ServerContext world) {
    EXPECT_EQ(world.all(runners).size(), 2U);
    world[ada].move_to({50, 8});
    world[ada].emit(Earned{9});
    planted = world.spawn(flag, {70, 8})->id();
  });
  EXPECT_EQ(match.world().position(ada).x, 50);
  EXPECT_EQ(match.world().position(planted).x, 70);
  match.run(3);
  EXPECT_EQ(match.events<Earned>().size(), 1U);
  match.edit([&](ServerContext world) { world[planted].destroy(); });
  EXPECT_FALSE(match.world().alive(planted));
}

TEST_P(TestMatchEitherWay, BotsAndBrainsPlayUntilAnInputTakesOver) {
  const std::vector<EntityId> first = match.add_bots(1);
  const std::vector<EntityId> more = match.add_bots(2);
  ASSERT_EQ(more.size(), 2U);
  EXPECT_EQ(match.world().get<Player>(more[1]).name.view(), "Bot 3");
  match.let_play(ada);
  match.run_until([&] { return tally(ada).coins >= 2 && tally(first[0]).coins >= 2; });
  EXPECT_EQ(tally(ben).coins, 0);
  match.input(ada, Stick{});
  match.run(3 * Tick{ticks_per_second});
  const int coins = tally(ada).coins;
  match.run(2 * Tick{ticks_per_second});
  EXPECT_EQ(tally(ada).coins, coins);
}

TEST_P(TestMatchEitherWay, APlayerLeavesAndComesBackAsTheSamePerson) {
  const EntityId entity = ada;
  const PlayerId id = match.world().get<PlayerId>(ada);
  match.leave(ada);
  EXPECT_FALSE(match.world().alive(entity));
  EXPECT_THAT([&] { match.input(ada, Stick{}); }, refuses("\"Ada\" has left"));
  const TestPlayer again = match.join("Ada");
  EXPECT_EQ(match.world().get<PlayerId>(again), id);
  EXPECT_FALSE(ada.entity());
}

TEST_P(TestMatchEitherWay, PlayersFollowIntoTheNextMatch) {
  match.edit([&](ServerContext world) { world[ada].get<Tally>().coins = 5; });
  match.next_match("long", "relay");
  EXPECT_EQ(tally(ada).coins, 0);
  match.next_match();
  EXPECT_EQ(match.stage().level().name, "long");
  EXPECT_EQ(match.world().get<mastaba::Setup>(world_entity).mode, game().mode_named("relay"));
  match.next_match("", "sprint");
  EXPECT_EQ(match.world().get<mastaba::Setup>(world_entity).mode, game().mode_named("sprint"));

  match.edit([](ServerContext world) { world.progress().wants_next_level = true; });
  match.run(1);
  EXPECT_EQ(match.stage().level().name, "short");
  match.input(ben, Stick{.run = 1});
  match.run_until([&] { return match.world().alive(ben) && match.world().position(ben).x > 0; });
}

TEST_P(TestMatchEitherWay, TheServerCanPause) {
  match.server_command(SetPaused{});
  match.run(1);
  EXPECT_TRUE(match.world().get<Clock>(world_entity).paused);
}

TEST_P(TestMatchEitherWay, TheSeedDecidesEverything) {
  const auto play = [](std::uint64_t match_seed) {
    TestMatch played(game(), bots(), options(match_seed));
    const TestPlayer player = played.join("Ada");
    played.let_play(player);
    played.add_bots(1);
    played.run(200);
    return std::pair(played.world().hash(), GetParam() ? played.client(player).figures().down_bytes : 0);
  };
  EXPECT_EQ(play(match.seed()), play(match.seed()));
  EXPECT_NE(play(match.seed()), play(match.seed() + 1));
}

TEST_P(TestMatchEitherWay, ARuleThatThrowsEndsTheMatchWithTheSeedAndTheTick) {
  match.edit([&](ServerContext world) { world[ada].get<Tally>().fault = Fault::OnServer; });
  const std::string where =
      "seed " + std::to_string(match.seed()) + ", tick " + std::to_string(match.world().tick() + 1);
  EXPECT_THAT([&] { match.run(5); }, refuses(where + ": a runner has tripped"));
  EXPECT_THAT([&] { match.world(); }, refuses("already failed: a runner has tripped"));
  EXPECT_THAT([&] { ada.entity(); }, refuses("already failed"));
  EXPECT_THAT([&] { match.run(1); }, refuses("already failed"));
}

struct Cheat final : Brain {
  Cheat(Stick its_stick, std::vector<WorldCommand> its_orders)
      : stick(its_stick), orders(std::move(its_orders)) {}
  Payload think(const BotView& /*view*/) override { return Payload::of(stick); }
  std::vector<WorldCommand> commands(const BotView& /*view*/) override { return orders; }

  Stick stick;
  std::vector<WorldCommand> orders;
};

TEST_P(TestMatchEitherWay, ABrainsInputMustBeInRange) {
  match.let_play(ada, std::make_unique<Cheat>(Stick{.run = 2}, std::vector<WorldCommand>{}));
  EXPECT_THAT([&] { match.run(30); }, refuses("stick.run is out of its range"));
}

TEST_P(TestMatchEitherWay, ABrainsCommandMustBeOneOfTheGames) {
  match.let_play(ada, std::make_unique<Cheat>(Stick{}, std::vector{WorldCommand{.type = 99}}));
  EXPECT_THAT([&] { match.run(30); }, refuses("no command number 99"));
}

}  // namespace
}  // namespace mastaba::test::track
