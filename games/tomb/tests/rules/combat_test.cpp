#include "tomb/tests/rules/play.hpp"

namespace tomb::test {
namespace {

struct Swing {
  std::string_view state;
  int windup_ticks = 0;
  int active_ticks = 0;
  int total_ticks = 0;

  friend bool operator==(const Swing&, const Swing&) = default;
};

Swing watch_swing(Play& play, Input input) {
  play.run(whip(input));
  Swing swing{play.state()};
  const EntityId lash = play.world.get<Parts>(play.id()).entities.items[0];
  for (; play.state() == swing.state; play.run()) {
    if (play.world.enabled<Strike>(lash)) ++swing.active_ticks;
    if (swing.active_ticks == 0) ++swing.windup_ticks;
    ++swing.total_ticks;
  }
  return swing;
}

TEST(Combat, EachStrikeHasItsWindupActiveAndRecoveryTicks) {
  Play play({room("  1")});
  EXPECT_EQ(watch_swing(play, idle), (Swing{"Whip1", 3, 4, 16}));
  EXPECT_EQ(watch_swing(play, idle), (Swing{"Whip2", 6, 5, 23}));
  EXPECT_EQ(watch_swing(play, up), (Swing{"WhipUp", 3, 5, 18}));
  play.run(right, 10);
  EXPECT_EQ(watch_swing(play, right), (Swing{"WhipRun", 4, 5, 22}));
  play.run(jump());
  EXPECT_EQ(watch_swing(play, idle), (Swing{"WhipAir", 3, 6, 18}));
  EXPECT_EQ(play.count<Whipped>(), 5);
}

TEST(Combat, TheComboWindowLasts14Ticks) {
  for (const int late_ticks : {14, 15}) {
    Play play({room("  1")});
    watch_swing(play, idle);
    play.run(late_ticks - 1);
    play.run(whip());
    EXPECT_EQ(play.state(), late_ticks == 14 ? "Whip2" : "Whip1");
  }
}

TEST(Combat, APressLateInASwingIsKeptForTheFollowUp) {
  Play play({room("  1")});
  play.run(whip(), 10);
  play.run(whip(), 7);
  EXPECT_EQ(play.state(), "Whip2");
  play.run(60);
  EXPECT_EQ(play.count<Whipped>(), 2);
}

TEST(Combat, AJumpCutsTheRecoveryShortButNotTheStrike) {
  Play play({room("  1")});
  play.run(whip(), 4);
  play.hold(jump());
  EXPECT_EQ(play.until("Jumping"), 4) << "the recovery begins 7 ticks after the swing";
}

TEST(Combat, AHitDamagesKnocksBackAndStuns) {
  Play play({room("  1 2")});
  play.run(whip(), 3);
  EXPECT_EQ(play.health(2), 6);
  play.run();
  EXPECT_EQ(play.health(2), 4);
  EXPECT_EQ(play.state(2), "Hurt");
  EXPECT_EQ(play.speed(2), (Vec2{2, -2}));
  EXPECT_EQ(play.heard<Damaged>().at(0).attacker, play.id(1));
  play.hold(whip(jump(left)), 2);
  play.run(11);
  EXPECT_EQ(play.state(2), "Hurt");
  EXPECT_GE(play.speed(2).x, 0);
  play.run(10);
  EXPECT_LT(play.speed(2).x, 0);
  EXPECT_EQ(play.count<Jumped>(), 0);
  EXPECT_EQ(play.count<Whipped>(), 1);
}

TEST(Combat, AStrikeReachesOnlyWhereItPoints) {
  Play play({room(" 3 1 2  4")});
  play.run(whip(), 40);
  EXPECT_EQ((std::vector{play.health(1), play.health(2), play.health(3), play.health(4)}),
            (std::vector{6, 4, 6, 6}));
  play.put(play.at() - Vec2{0, 45}, {}, 4);
  play.run(whip(up), 4);
  EXPECT_EQ(play.speed(4), (Vec2{0.5_fx, -5}));
}

TEST(Combat, ASwingHitsEachTargetOnceWithTheDamageInData) {
  Play play(
      {.rows = room("  123"), .tuning = {{"hero.health.invulnerable_ticks", 0}, {"attack.whip1.damage", 1}}});
  play.run(whip(), 16);
  EXPECT_EQ(play.health(2), 5);
  EXPECT_EQ(play.health(3), 5);
}

TEST(Combat, AHitShieldsFor17Ticks) {
  Play play({.rows = room("  1 ^"), .tuning = {{"life.spike_bounce_px_per_tick", 0}}});
  play.put(feet_in(4, 11));
  play.run();
  EXPECT_EQ(play.health(), 4);
  EXPECT_EQ(play.until([&] { return play.health() == 2; }), 18);
}

TEST(Combat, SpikesHurtAndThrowUpward) {
  Play play({room("  1 ^")});
  play.hold(right);
  play.until("Hurt");
  EXPECT_EQ(play.health(), 4);
  EXPECT_LT(play.speed().y, -5);
  EXPECT_GT(play.world.box(play.id()).max.x, 64 + 4);
}

TEST(Combat, TwoWhoStrikeOnTheSameTickBothLandEvenFatally) {
  Play play({.rows = room("  1 2"), .tuning = {{"hero.health.max_points", 2}}});
  play.hold(whip(left), 2);
  play.run(whip(right), 4);
  EXPECT_EQ(play.state(1), "Dead");
  EXPECT_EQ(play.state(2), "Dead");
  EXPECT_EQ(play.score(1), 1);
  EXPECT_EQ(play.score(2), 1);
}

TEST(Combat, ABlastHurtsWhatItHits) {
  Play play({room(" 1 F    2")});
  play.hold(right);
  play.until("Flowering");
  play.run(tap_jump(right), 16);
  EXPECT_EQ(play.health(2), 3);
}

TEST(Combat, TheDeadReturnAsShieldedDrones) {
  Play play({room("  1    2")});
  play.hit(play.id(1), 1000, play.id(2));
  EXPECT_EQ(play.health(), 0);
  EXPECT_EQ(play.heard<Died>().at(0).victim_name.view(), "hero 1");
  EXPECT_EQ(play.heard<Died>().at(0).killer_name.view(), "hero 2");
  const Vec2 grave = play.at();
  play.run(jump(right), 89);
  EXPECT_EQ(play.state(), "Dead");
  EXPECT_EQ(play.at(), grave);
  play.run(idle);
  EXPECT_EQ(play.state(), "Drone");
  EXPECT_EQ(play.health(), 6);
  EXPECT_EQ(play.count<Respawned>(), 1);
  EXPECT_EQ(play.until("Standing"), 20);
  EXPECT_EQ(play.world.get<Health>(play.id()).invulnerable_until - play.world.now(), 60);
}

TEST(Combat, ANewcomerInTheKillersSlotGetsNoCredit) {
  Play play({room("  1    2")});
  const EntityId shooter = play.id(2);
  play.send(Leave{}, shooter);
  const int newcomer = play.join();
  ASSERT_EQ(play.id(newcomer).index, shooter.index);
  play.arrange([&](ServerContext world) {
    world.spawn(enemies::dart, play.at())->get<Sting>() = {.damage = 6, .shooter = shooter};
  });
  play.until("Dead");
  EXPECT_EQ(play.score(newcomer), 0);
  EXPECT_EQ(play.heard<Died>().at(0).killer_name.view(), "");
}

// The target is moved out of reach `gone_ticks` before the strike's first active tick.
bool lands_on_one_who_left(int gone_ticks, int view_lag_ticks) {
  Play play({room("  1 2")});
  play.run(30);
  for (int before = 40; before >= 0; --before) {
    if (before == gone_ticks) play.world.get<Position>(play.id(2)).local.x += 8;
    if (before == 3) play.hold(whip(), 1, view_lag_ticks);
    play.run();
  }
  return play.health(2) < 6;
}

TEST(LagCompensation, AStrikeIsJudgedAtTheTickItsPlayerSaw) {
  EXPECT_FALSE(lands_on_one_who_left(0, 0));
  EXPECT_TRUE(lands_on_one_who_left(0, 1));
  EXPECT_FALSE(lands_on_one_who_left(10, 10));
  EXPECT_TRUE(lands_on_one_who_left(10, 11));
}

TEST(LagCompensation, LooksBackNoFurtherThan24Ticks) {
  EXPECT_TRUE(lands_on_one_who_left(23, 255));
  EXPECT_FALSE(lands_on_one_who_left(24, 255));
}

TEST(God, FliesThroughWallsUnharmedAndStaysInTheLevel) {
  Play play({{"   ##     ", "   ##     ", " 1 ##^^^^^"}});
  play.send(SetGod{}, play.id());
  play.run(right, 60);
  EXPECT_EQ(play.state(), "God");
  EXPECT_EQ(play.at(), (Vec2{155, 48}));
  play.run(up, 60);
  EXPECT_EQ(play.at(), (Vec2{155, 22}));
  EXPECT_EQ(play.health(), 6);
  play.send(SetGod{false}, play.id());
  play.until("Hurt");
}

TEST(God, OnlyAnAdminGrantsItOrPauses) {
  std::vector<std::string> from_players;
  for (std::size_t type = 0; type < game().commands().types.size(); ++type) {
    if (game().command_rule(type).sender == Sender::Player)
      from_players.push_back(game().commands().types[type].name);
  }
  EXPECT_EQ(from_players, (std::vector<std::string>{"input", "vote_pause", "choose_colour", "declare_bot"}));
}

TEST(God, NeverEndsInsideAWallOrAClosedDoor) {
  for (const char* ground : {" 1  #", " 1  D"}) {
    Play play({.rows = room(ground), .mode = raid_mode});
    play.send(SetGod{}, play.id());
    play.run(right, 8);
    ASSERT_TRUE(play.in_wall());
    play.send(SetGod{false}, play.id());
    play.run(idle);
    EXPECT_FALSE(play.in_wall()) << ground;
  }
}

TEST(Absence, ADisconnectedHeroIsADroneThatCannotDieUntilItsPlayerReturns) {
  Play play({room("  21 B")});
  play.hold(right);
  play.send(Disconnect{}, play.id());
  const Vec2 place = play.at();
  for (int swing = 0; swing < 10; ++swing) {
    play.hold(whip(), 2);
    play.run(30);
  }
  EXPECT_EQ(play.state(), "Drone");
  EXPECT_EQ(play.health(), 6);
  EXPECT_EQ(play.at(), place);
  play.send(Join{.id = {.low = 1}});
  play.run();
  EXPECT_NE(play.state(), "Drone");
  EXPECT_EQ(play.all("hero").size(), 2U);
}

TEST(Absence, AHeroWhoDisconnectsWhileStunnedIsSafeToo) {
  Play play(
      {.rows = room("  1 ^"), .tuning = {{"life.spike_bounce_px_per_tick", 0}, {"life.stun_ticks", 30}}});
  play.put(feet_in(4, 11));
  play.until("Hurt");
  play.send(Disconnect{}, play.id());
  play.run(100);
  EXPECT_EQ(play.health(), 4);
}

}  // namespace
}  // namespace tomb::test
