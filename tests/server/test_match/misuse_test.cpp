#include "tests/server/test_match/track_game.hpp"

namespace mastaba::test::track {
namespace {

TEST(TestMatch, NamesWhatIsWrongWithItsOptions) {
  const std::vector<std::pair<TestOptions, std::string>> cases{
      {{.map = "moon", .seed = 7}, "seed 7, tick 0: there is no map named \"moon\""},
      {{.mode = "golf"}, "sprint, relay"},
      {{.tuning = {{"pace.px_per_tik", 1}}}, "the nearest is pace.px_per_tick"},
      {{.tuning = {{"pace.px_per_tick", 9}}}, "pace.px_per_tick must be"},
      {{.tuning = {{"pace.may_hop", true}}, .tuning_toml = "pace.may_hop = false"}, "is also set"},
      {{.tuning = {{"pace.may_hop", true}}, .tuning_toml = "\npace.px_per_tick = 9"}, "tuning_toml:2"},
      {{.link = TestLink{.loss_percent = 101}}, "--loss must be from 0 to 100"}};
  for (const auto& wrong : cases)
    EXPECT_THAT([&] { TestMatch(game(), bots(), wrong.first); }, refuses(wrong.second));
}

class TestMatchMisuse : public testing::Test {
 protected:
  TestMatch match{game(), bots()};
  TestPlayer ada = match.join("Ada");
};

TEST_F(TestMatchMisuse, IsNamedAndTheMatchGoesOn) {
  TestMatch other(game(), bots());
  EXPECT_THAT([&] { other.input(ada, Stick{}); }, refuses("another TestMatch"));
  EXPECT_THAT([&] { match.join(""); }, refuses("needs a name"));
  EXPECT_THAT([&] { match.join("Ada"); }, refuses("already joined"));
  EXPECT_THAT([&] { match.input(ada, Earn{}); }, refuses("input is 'stick', not 'earn'"));
  EXPECT_THAT([&] { match.input(ada, Stick{.run = 2}); }, refuses("stick.run is out of its range"));
  EXPECT_THAT([&] { match.command(ada, Earn{10}); }, refuses("earn.coins is out of its range"));
  EXPECT_THAT([&] { match.command(ada, Stick{}); }, refuses("is the game's input"));
  EXPECT_THAT([&] { match.command(ada, Earned{}); }, refuses("not among the game's commands"));
  EXPECT_THAT([&] { match.command(ada, SetPaused{}); }, refuses("only the server may send"));
  EXPECT_THAT([&] { match.server_command(Earn{}); }, refuses("only a player may send"));
  EXPECT_THAT([&] { match.server_command(SetPaused{}, {90, 1}); }, refuses("not in the world"));
  EXPECT_THAT([&] { match.add_bots(0); }, refuses("cannot add 0 bots"));
  EXPECT_THAT([&] { match.add_bots(1001); }, refuses("at most 1000"));
  EXPECT_THAT([&] { match.next_match("moon"); }, refuses("no map named"));
  EXPECT_THAT([&] { match.run(-1); }, refuses("cannot be negative"));
  EXPECT_THAT([&] { match.client(ada); }, refuses("set TestOptions::link"));
  EXPECT_THAT([&] { match.say(ada, "hello"); }, refuses("set TestOptions::link"));
  EXPECT_THAT([&] { match.run_until([] { return false; }, 5); }, refuses("within 5 ticks"));
  EXPECT_EQ(match.world().tick(), 6);
}

TEST_F(TestMatchMisuse, PlayersAndWaitingCommandsAreLimited) {
  for (int command = 0; command < 1024; ++command) match.command(ada, Earn{});
  EXPECT_THAT([&] { match.command(ada, Earn{}); }, refuses("at most 1024 commands"));
  for (int player = 1; player < 64; ++player) match.join("Guest " + std::to_string(player));
  EXPECT_THAT([&] { match.join("Late"); }, refuses("full, with 64 players"));
  EXPECT_EQ(match.world().get<Tally>(ada).coins, 1024);
}

TEST_F(TestMatchMisuse, KeptEventsAreLimited) {
  match.edit([&](ServerContext world) {
    const ServerActor runner = world[ada];
    for (int event = 0; event <= 250'000; ++event) runner.emit(Earned{});
  });
  EXPECT_THAT([&] { match.run(1); }, refuses("call clear_events()"));
}

TEST_F(TestMatchMisuse, AnEditMustKeepFieldsInRange) {
  const auto overdraw = [&](ServerContext world) { world[ada].get<Tally>().coins = -1; };
  EXPECT_THAT([&] { match.edit(overdraw); }, refuses("tally.coins is out of its range"));
}

TEST_F(TestMatchMisuse, AnEditCannotRunTheMatch) {
  EXPECT_THAT([&] { match.edit([&](ServerContext /*world*/) { match.run(1); }); },
              refuses("cannot run or edit"));
}

TEST_F(TestMatchMisuse, AfterAFailureNoPlayerCanBeUsed) {
  EXPECT_THROW(match.edit([](ServerContext /*world*/) { throw std::runtime_error("broken"); }), TestError);
  EXPECT_THAT([&] { ada.entity(); }, refuses("already failed"));
}

}  // namespace
}  // namespace mastaba::test::track
