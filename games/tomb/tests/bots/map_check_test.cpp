#include "tomb/tests/bots/trial.hpp"

namespace tomb::test {
namespace {

using Texts = std::vector<std::string>;

Texts problems_of(const std::shared_ptr<const Stage>& stage, ModeId mode = raid_mode) {
  Texts texts;
  for (const MapProblem& problem : find_unreachable(*stage, mode)) {
    EXPECT_FALSE(problem.fatal);
    texts.push_back(problem.text);
  }
  return texts;
}

// As high as a door, with a wall wherever `ground` has one.
Rows corridor(const std::string& ground) {
  std::string above = ground;
  std::ranges::replace_if(
      above, [](char letter) { return letter != '#'; }, ' ');
  return {above, above, ground, std::string(ground.size(), '#')};
}

const Properties second_door_needs_two{{'d', {{"relics", std::int64_t{2}}}}};

TEST(Unreachable, AGateNeedsASwitchOfItsChannelOnTheNearSide) {
  const std::string lost_exit = "the exit at tile (9, 2) cannot be reached from any spawn";
  EXPECT_EQ(problems_of(drawn(corridor(" S W T   E "))), Texts{});
  EXPECT_EQ(problems_of(drawn(corridor(" S   T W E "))), Texts{lost_exit});
  EXPECT_EQ(
      problems_of(drawn(corridor(" S W T   E "), {{'T', {{"channel", std::int64_t{4}}}}})),
      (Texts{"the gate at tile (5, 2) never opens, since no switch has its channel, which is 4", lost_exit}));
}

TEST(Unreachable, NamesAWalledInRelicAndExit) {
  EXPECT_EQ(problems_of(drawn(corridor(" S R # R # E "))),
            (Texts{"the relic at tile (7, 2) cannot be reached from any spawn",
                   "the exit at tile (11, 2) cannot be reached from any spawn"}));
}

TEST(Unreachable, AnySpawnWillDo) { EXPECT_EQ(problems_of(drawn(corridor(" S R # S E "))), Texts{}); }

TEST(Unreachable, RelicsOpenDoorsInTurn) {
  const auto stage = drawn(corridor(" R  S  D  R  d  E "), second_door_needs_two);
  EXPECT_EQ(problems_of(stage), Texts{});
  EXPECT_TRUE(Trial(stage).wins_within(1000));
}

TEST(Unreachable, BlamesADoorThatLocksInItsOwnRelic) {
  EXPECT_EQ(problems_of(drawn(corridor(" E R S  d  R "), second_door_needs_two)),
            Texts{"the relic at tile (11, 2) cannot be reached from any spawn: a door on the way needs more "
                  "relics than the 1 that can be gathered first"});
}

TEST(Unreachable, SpikesAreNoWay) {
  EXPECT_EQ(problems_of(drawn(corridor(" S ^^^^^^^^^^^^^^^^ E "))),
            Texts{"the exit at tile (20, 2) cannot be reached from any spawn"});
}

TEST(Unreachable, AMoveThatIsTaughtTooLateIsNoWay) {
  const Properties jumping{{'L', {{"teaches", std::string("jump")}}}};
  EXPECT_EQ(problems_of(drawn(corridor(" L  S ^    E "), jumping)).size(), 0U);
  EXPECT_EQ(problems_of(drawn(corridor("    S ^  L E "), jumping)).size(), 1U);
}

TEST(Unreachable, AnArenaHasNothingToReach) {
  EXPECT_EQ(problems_of(drawn(corridor(" S # R ")), arena_mode), Texts{});
}

}  // namespace
}  // namespace tomb::test
