// Bots among people in a raid, and in the modes with teams.

#include "tomb/rules/match/career.hpp"
#include "tomb/rules/match/raid.hpp"
#include "tomb/tests/bots/trial.hpp"

namespace tomb::test {
namespace {

using enum Skill;
using mastaba::test::feet_in;

constexpr int minute_ticks = 60 * ticks_per_second;

// No higher than a gate, so that nobody climbs over one.
Rows tunnel(const std::string& ground) {
  const std::string air(ground.size(), ' ');
  return {air, air, ground, std::string(ground.size(), '#')};
}

Trial raid_of(const std::shared_ptr<const Stage>& stage, int bots) {
  return {stage, {.mode = raid_mode}, players(std::vector(bots, Normal))};
}

void place(Trial& trial, EntityId hero, int column) {
  trial.world.get<Position>(hero) = {feet_in(column, 2)};
}

TEST(RaidBots, WinSpireAndCistern) {
  EXPECT_TRUE(raid_of(built_in("spire"), 2).wins_within(12 * minute_ticks));
  EXPECT_TRUE(raid_of(built_in("cistern"), 1).wins_within(8 * minute_ticks));
}

TEST(RaidBots, DoNotFinishARaidForAnIdlePerson) {
  Trial trial = raid_of(drawn(tunnel(" S R E               ")), 3);
  trial.add_person();
  trial.run(minute_ticks);
  EXPECT_FALSE(trial.world.get<Progress>(world_entity).over);
  EXPECT_EQ(trial.count<RelicFound>(), 0);
}

TEST(RaidBots, FollowAPersonWhoIsFarOutOfSight) {
  Trial trial = raid_of(drawn(tunnel(" S" + std::string(150, ' ') + "E")), 2);
  const EntityId person = trial.add_person();
  trial.run(300);
  for (const int column : {120, 40}) {
    place(trial, person, column);
    trial.run(1200);
    for (const int bot : {0, 1})
      EXPECT_LT(abs(trial.world.position(trial.hero(bot)).x - trial.world.position(person).x), 80);
  }
}

TEST(RaidBots, FreeAPersonWhoIsEntombed) {
  Trial trial = raid_of(drawn(tunnel(" S" + std::string(60, ' ') + "E")), 1);
  const EntityId person = trial.add_person();
  trial.run(300);
  place(trial, person, 50);
  trial.run(2);
  trial.world.get<match::Raider>(person).is_entombed = true;
  trial.run(600);
  EXPECT_FALSE(match::is_entombed(trial.world, person));
  EXPECT_EQ(trial.world.position(person), feet_in(50, 2));
}

TEST(RaidBots, HoldASwitchUntilThePersonIsThroughAndThenRunAfter) {
  Trial trial = raid_of(drawn(tunnel(" S   W              T                    E")), 1);
  const EntityId person = trial.add_person();
  trial.run(300);
  place(trial, person, 18);
  trial.run(400);
  const int shut_before = trial.count<GateShut>();
  trial.run(1200);
  EXPECT_EQ(trial.count<GateShut>(), shut_before);
  EXPECT_LT(abs(trial.world.position(trial.hero()).x - feet_in(5, 2).x), 10);
  place(trial, person, 30);
  trial.run(400);
  EXPECT_GT(trial.world.position(trial.hero()).x, 21 * 16);
}

TEST(RaidBots, GoBackForASwitchThatIsOutOfTheirWay) {
  Trial trial = raid_of(drawn(tunnel(" W        S       T   E")), 1);
  EXPECT_TRUE(trial.wins_within(1200));
}

TEST(TeamBots, FinishBothModesOnTempleBeforeTheTimeIsUp) {
  for (const ModeId mode : {teams_mode, capture_mode}) {
    const auto temple = built_in("temple");
    Tuning tuning(game());
    ASSERT_TRUE(tuning.set(mastaba::test::tuning_key(game(), "capture.score_limit"), 1));
    Trial trial(std::make_shared<const Stage>(game(), temple->level(), tuning), {.mode = mode},
                players(std::vector(6, Normal)));
    EXPECT_TRUE(trial.wins_within(11 * minute_ticks));
    EXPECT_LT(trial.world.now(), trial.world.get<match::Match>(match_entity).phase_ends);
  }
}

TEST(TeamBots, AttackAndDefend) {
  Trial trial(drawn(tunnel(" U  S" + std::string(80, ' ') + "S  O "), {}, {{"capture.score_limit", 1000}}),
              {.mode = capture_mode}, players({Normal}));
  place(trial, trial.add_person(), 0);
  int guarding_seconds = 0;
  for (int second = 0; second < 590; ++second) {
    trial.run(ticks_per_second);
    if (trial.world.position(trial.hero()).x < 96 &&
        trial.world.get<Velocity>(trial.hero()).px_per_tick == Vec2{})
      ++guarding_seconds;
  }
  EXPECT_GT(trial.world.get<match::Feats>(trial.hero()).captures, 3);
  EXPECT_GT(guarding_seconds, 5);
}

}  // namespace
}  // namespace tomb::test
