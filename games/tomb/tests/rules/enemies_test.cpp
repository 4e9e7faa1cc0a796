#include "tomb/tests/rules/play.hpp"

namespace tomb::test {
namespace {

TEST(Jellyfish, CreepsWithoutFrictionOnlyWhileAHeroIsInRange) {
  Play play({room(" 1                  J")});
  const EntityId jellyfish = play.the("jellyfish");
  play.run(30);
  EXPECT_EQ(play.state(jellyfish), "Floating");
  EXPECT_EQ(play.world.position(jellyfish), feet_in(20, 11));

  play.put(feet_in(14, 11));
  play.run(10);
  EXPECT_EQ(play.state(jellyfish), "Creeping");
  EXPECT_FALSE(play.world.enabled<Friction>(jellyfish));
  EXPECT_EQ((play.speed(jellyfish).x * 10).round(), -4);
  play.run(30);
  EXPECT_EQ((length(play.speed(jellyfish)) * 10).round(), 13);

  play.put(feet_in(1, 11));
  play.run();
  EXPECT_EQ(play.state(jellyfish), "Floating");
  EXPECT_EQ(play.until([&] { return play.speed(jellyfish) == Vec2{}; }), 21);
}

TEST(Jellyfish, StingsAndRecoils) {
  Play play({room("     1  J")});
  play.until("Hurt");
  EXPECT_EQ(play.health(), 5);
  EXPECT_EQ(play.speed(), (Vec2{-2.5_fx, -2.5_fx}));
  EXPECT_GT(play.speed(play.the("jellyfish")).x, 1);
}

TEST(Walkers, TurnAtLedgesWallsAndSpikes) {
  for (const char* row : {"     G    ", " #   G  # ", "  ^  G ^  ", "     B    ", " #   B  # "}) {
    Play play({{"          ", row, "  ######  ", "          "}});
    const EntityId walker = play.the(row[5] == 'G' ? "guard" : "scarab");
    int turns = 0;
    for (int tick = 0; tick < 700; ++tick) {
      const bool faced_left = play.world.get<Facing>(walker).left;
      play.run();
      if (play.world.get<Facing>(walker).left != faced_left) ++turns;
      ASSERT_EQ(play.world.position(walker).y, 32) << row;
      ASSERT_EQ(play.stage.terrain().under(play.world.box(walker)), 0) << row;
    }
    EXPECT_EQ(play.state(walker), "Patrolling");
    EXPECT_TRUE(turns >= 4 && turns <= 12) << row << turns;
  }
}

TEST(Guard, DoesNotSeeThroughWalls) {
  Play play({{"   #    ", "   #    ", " 1 #  G "}});
  play.run(200);
  EXPECT_EQ(play.state(play.the("guard")), "Patrolling");
  EXPECT_EQ(play.count<Shot>(), 0);
}

TEST(Guard, ShootsOnSightThenChasesWhileReloading) {
  Play play({room(" 1                  G")});
  const EntityId guard = play.the("guard");
  play.put(feet_in(12, 11));
  EXPECT_EQ(play.until("Chasing", guard), 1);
  EXPECT_EQ(play.until("Shooting", guard), 1);
  EXPECT_EQ(play.until([&] { return play.count<Shot>() == 1; }), 36);
  EXPECT_EQ(length(play.speed(play.the("dart"))).round(), 3);
  play.until("Hurt");
  EXPECT_EQ(play.state(guard), "Chasing");
  EXPECT_EQ(play.speed(guard).x, -1);
  EXPECT_EQ(play.heard<Damaged>().at(0).attacker, guard);
  EXPECT_TRUE(play.all("dart").empty());
}

TEST(Guard, AHitSpoilsItsShotAndAMissedDartShatters) {
  Play play({room("   1     G")});
  const EntityId guard = play.the("guard");
  play.until("Shooting", guard);
  play.hit(guard, 1);
  play.run(40);
  EXPECT_EQ(play.count<Shot>(), 0);
  play.until([&] { return play.count<Shot>() == 1; });
  play.put(feet_in(38, 11));
  play.run(240);
  EXPECT_TRUE(play.all("dart").empty());
}

TEST(Scarab, ChasesStingsAndNeverShoots) {
  Play play({room("   1   B")});
  play.until("Hurt");
  EXPECT_EQ(play.state(play.the("scarab")), "Chasing");
  play.until("Dead");
  EXPECT_EQ(play.heard<Died>().at(0).killer_name.view(), "scarab");
  EXPECT_EQ(play.count<Shot>(), 0);
}

TEST(Enemies, WaitForTheEndOfTheCountdown) {
  Play play({.rows = room(" S   J"), .mode = raid_mode, .endless = false});
  play.join();
  play.run(170);
  ASSERT_EQ(play.phase(), "Countdown");
  EXPECT_EQ(play.world.position(play.the("jellyfish")), feet_in(5, 11));
  play.run(20);
  EXPECT_EQ(play.state(play.the("jellyfish")), "Creeping");
}

TEST(Enemies, LeaveAloneAHeroWhomTheyCannotHurt) {
  Play play({room(" 1     J")});
  play.until("Creeping", play.the("jellyfish"));
  play.send(Disconnect{}, play.id());
  play.run(3);
  EXPECT_EQ(play.state(play.the("jellyfish")), "Floating");
}

TEST(Enemies, InAnArenaTheSlainAreHarmlessAndReturnHomeAfter20Seconds) {
  Play play({room("   1 J")});
  const EntityId jellyfish = play.the("jellyfish");
  play.hold(whip());
  play.until("Slain", jellyfish);
  play.put(play.world.position(jellyfish));
  play.run(1199);
  EXPECT_EQ(play.health(), 6);
  EXPECT_EQ(play.count<EnemySlain>(), 1);
  play.run();
  EXPECT_EQ(play.state(jellyfish), "Floating");
  EXPECT_EQ(play.world.position(jellyfish), feet_in(5, 11));
  EXPECT_EQ(play.world.get<Health>(jellyfish).points(), 2);
}

TEST(Enemies, InARaidTheSlainAreGoneAndScore) {
  Play play({.rows = room("   1 B"), .mode = raid_mode});
  play.run(whip(), 10);
  EXPECT_TRUE(play.all("scarab").empty());
  EXPECT_EQ(play.score(), 1);
}

}  // namespace
}  // namespace tomb::test
