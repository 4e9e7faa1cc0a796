#include "tomb/tests/rules/play.hpp"

namespace tomb::test {
namespace {

// How high the feet get from here.
Fixed rise_px(Play& play) {
  const Fixed start = play.at().y;
  Fixed top = start;
  do {
    play.run();
    top = std::min(top, play.at().y);
  } while (play.speed().y < 0);
  return start - top;
}

TEST(Movement, ReachesFullSpeedAndStopsInSixTicksEach) {
  Play play({room("  1")});
  EXPECT_EQ(play.state(), "Standing");
  play.hold(right);
  EXPECT_EQ(play.until([&] { return play.speed().x == 2.5_fx; }), 6);
  EXPECT_EQ(play.state(), "Running");
  const Vec2 before = play.at();
  play.run(60);
  EXPECT_EQ(play.at() - before, (Vec2{150, 0}));
  play.hold(idle);
  EXPECT_EQ(play.until([&] { return play.speed().x == 0; }), 6);
  EXPECT_EQ(play.state(), "Standing");
}

TEST(Movement, ALightStickWalks) {
  Play play({room("  1")});
  play.run({.stick_x = Input::walk_tilt}, 10);
  EXPECT_EQ(play.state(), "Walking");
  EXPECT_EQ((play.speed().x * 60).round(), 70);
  play.run({.stick_x = 10});
  EXPECT_EQ(play.state(), "Running");
}

TEST(Movement, AJumpKeepsTheSpeedItLeftTheGroundWith) {
  Play play({room("  1")});
  play.run(right, 10);
  play.hold(jump(right));
  for (int tick = 0; tick < 20; ++tick) {
    play.run();
    ASSERT_EQ(play.state(), "Jumping");
    ASSERT_EQ(play.speed().x, 2.5_fx);
  }
}

TEST(Movement, AStandingJumpReachesFullSpeedAndStopsInTenTicksEach) {
  Play play({room("  1")});
  play.run(jump());
  play.hold({.stick_x = Input::full_tilt, .jump_held = true});
  EXPECT_EQ(play.until([&] { return play.speed().x == 2.5_fx; }), 10);
  play.hold({.jump_held = true});
  EXPECT_EQ(play.until([&] { return play.speed().x == 0; }), 10);
  EXPECT_FALSE(play.grounded());
}

TEST(Movement, AJumpRisesFrom13To56PixelsByHowLongItIsHeld) {
  std::vector<int> heights;
  for (const int held_ticks : {0, 4, 8, 30}) {
    Play play({room("  1")});
    play.hold(held_ticks == 0 ? tap_jump() : jump());
    play.run(std::min(held_ticks, 12));
    if (held_ticks == 4 || held_ticks == 8) play.hold(idle);
    const Fixed so_far = floor_y - play.at().y;
    heights.push_back((so_far + rise_px(play)).round());
  }
  EXPECT_EQ(heights, (std::vector{13, 27, 41, 56}));
}

TEST(Movement, AFallIsCappedAndItsLandingAnnouncedOnce) {
  Play play({room("  1")});
  play.put({100, 30});
  play.run(60);
  EXPECT_EQ(play.at(), (Vec2{100, floor_y}));
  ASSERT_EQ(play.count<Landed>(), 1);
  EXPECT_EQ(play.heard<Landed>()[0].px_per_tick, 5.5_fx);
}

TEST(Movement, TurningTakesFiveTicksAndDelaysNothing) {
  Play turning({room("          1")});
  Play straight({room("          1")});
  const Fixed start = turning.at().x;
  turning.run(left);
  const auto facing = turning.world.get<Facing>(turning.id());
  EXPECT_TRUE(facing.left);
  EXPECT_EQ(facing.turn_ends - turning.world.now(), 5);
  turning.run(9);
  straight.run(right, 10);
  EXPECT_EQ(start - turning.at().x, straight.at().x - start);
}

TEST(Movement, ACornerClippedByFivePixelsIsRoundedAndBySixIsNot) {
  for (const int clipped_px : {1, 5, 6}) {
    Play play({{"      ", "      ", "      ", "###   ", "      ", "    1 "}});
    play.put({48 + 5 - clipped_px, 96});
    play.run(2);
    play.hold(jump());
    EXPECT_EQ(rise_px(play).round(), clipped_px <= 5 ? 56 : 10);
    EXPECT_EQ(play.at().x, clipped_px <= 5 ? 53 : 47);
  }
}

TEST(Movement, OneWayTilesAreJumpedThroughStoodOnAndDroppedThrough) {
  Play play({{"   ", "   ", "   ", "---", "   ", " 1 "}});
  play.run(jump(), 14);
  play.run(idle, 40);
  EXPECT_EQ(play.at().y, 48);
  play.run(down, 2);
  EXPECT_EQ(play.state(), "Ducking");
  play.run(tap_jump(down), 40);
  EXPECT_EQ(play.at().y, 96);
  EXPECT_EQ(play.count<Jumped>(), 1);
}

TEST(Movement, DownAndJumpInOneTickDropThroughToo) {
  Play play({{" 1 ", "---", "   ", "   "}});
  play.run(tap_jump(down), 40);
  EXPECT_EQ(play.at().y, 64);
  EXPECT_EQ(play.count<Jumped>(), 0);
}

TEST(Movement, DuckingLowersTheBoxUntilThereIsRoomToStand) {
  Play play({{"   ##    ", "   ##    ", " 1       "}});
  play.run(right, 30);
  EXPECT_EQ(play.at().x, 43);
  play.run({.stick_x = Input::full_tilt, .stick_y = Input::full_tilt}, 25);
  play.run(idle, 10);
  EXPECT_EQ(play.state(), "Ducking");
  EXPECT_EQ(play.world.box(play.id()).size().y, 12);
  play.hold(right);
  play.until("Running");
  play.run();
  EXPECT_GE(play.at().x, 85);
  EXPECT_EQ(play.world.box(play.id()).size().y, 22);
}

TEST(Movement, OnlySlidingSlowsADescent) {
  const auto fall_for_20_ticks = [](Input input) {
    Play play({room("  1")});
    play.put({5, 30});
    play.run(input, 20);
    return std::tuple(play.state(), play.at().y, play.speed().y);
  };
  EXPECT_EQ(fall_for_20_ticks({.stick_x = -Input::full_tilt, .stick_y = Input::full_tilt}),
            fall_for_20_ticks(idle));
  EXPECT_EQ(std::get<0>(fall_for_20_ticks(left)), "Sliding");
  EXPECT_EQ(std::get<2>(fall_for_20_ticks(left)), 1.25_fx);
}

TEST(Movement, AWallJumpKicksOffAndLimitsSteeringForTenTicks) {
  Play play({room("  1")});
  play.put({5, 120});
  play.run(left, 5);
  play.run(jump(left));
  EXPECT_EQ(play.state(), "Walljumping");
  EXPECT_EQ(play.speed(), (Vec2{3, -3.5_fx}));
  EXPECT_TRUE(play.heard<Jumped>().at(0).off_wall);
  EXPECT_EQ(play.until("Jumping"), 10);
  EXPECT_GT(play.speed().x, 2.5_fx);
  play.run(10);
  EXPECT_LT(play.speed().x, 0);
}

TEST(Movement, AWallMustBeNearerThanFourPixelsToJumpOff) {
  for (const int gap_px : {3, 5}) {
    Play play({room("  1")});
    play.put({5 + gap_px, 60});
    play.run(jump());
    EXPECT_EQ(play.state(), gap_px == 3 ? "Walljumping" : "Jumping");
  }
}

TEST(Movement, GlidingLastsWhileJumpIsHeldInAFall) {
  Play play({room("  1")});
  play.put({100, 30});
  play.hold({.jump_held = true});
  play.until("Gliding");
  play.run(30);
  EXPECT_EQ(play.speed().y, 0.7_fx);
  play.run(idle);
  EXPECT_EQ(play.state(), "Jumping");
  EXPECT_GT(play.speed().y, 1);
}

TEST(Movement, OnlyAGliderRidesAnUpdraft) {
  Rows rows(20, "  ~~~ ");
  rows.back()[0] = '1';
  Play play({rows});
  play.put({56, 250});
  play.run({.jump_held = true}, 30);
  EXPECT_EQ(play.state(), "Gliding");
  EXPECT_EQ(play.speed().y, -2.5_fx);
  play.run(idle, 70);
  EXPECT_EQ(play.at().y, 320);
}

TEST(Movement, AFlowerHoldsAimsAndBlasts) {
  Play play({room(" 1   F", 20)});
  play.hold(right);
  play.until("Flowering");
  play.run(up, 30);
  EXPECT_EQ(play.at(), feet_in(5, 19));
  play.run(tap_jump(up));
  EXPECT_EQ(play.state(), "Blasting");
  EXPECT_EQ(play.speed(), (Vec2{0, -8}));
  play.run(15);
  EXPECT_EQ(play.at(), (feet_in(5, 19) - Vec2{0, 128}));
  play.run();
  EXPECT_EQ(play.state(), "Jumping");
  EXPECT_EQ(play.count<Blasted>(), 1);
  EXPECT_EQ(play.count<Jumped>(), 0);
}

TEST(Movement, APressFromBeforeAFlowersCatchDoesNotShoot) {
  Play play({room(" 1   F")});
  play.put(feet_in(5, 11) - Vec2{0, 27}, {0, 2});
  play.run(tap_jump());
  ASSERT_EQ(play.state(), "Jumping");
  ASSERT_LT(play.until("Flowering"), 4) << "the press must still be in the buffer";
  play.run(10);
  EXPECT_EQ(play.state(), "Flowering");
}

TEST(Movement, AFlowerShootsUnaskedAfterTwoSeconds) {
  Play play({room(" 1   F")});
  play.hold(right);
  play.until("Flowering");
  EXPECT_EQ(play.until("Blasting"), 120);
}

TEST(Movement, TheSpeedLimitEasesDownAfterABoost) {
  Play play({room(" 1   F")});
  play.hold(right);
  play.until("Flowering");
  play.run(tap_jump(right), 17);
  EXPECT_EQ(play.speed().x, 4);
  play.run();
  EXPECT_EQ(play.speed().x, 4 - 0.08_fx);
  EXPECT_EQ(play.until([&] { return play.speed().x == 2.5_fx; }), 18);
}

TEST(Movement, CoyoteTimeGivesOneJumpForSixTicks) {
  for (int late_ticks = 1; late_ticks <= 9; ++late_ticks) {
    Rows rows = room("", 20);
    rows[6][1] = '1';
    rows[7].replace(0, 3, "---");
    Play play({rows});
    play.hold(right);
    play.until([&] { return !play.grounded(); });
    play.run(late_ticks - 1);
    for (int press = 0; press < 3; ++press) play.run(tap_jump(right));
    play.run(90);
    EXPECT_EQ(play.count<Jumped>(), late_ticks <= 6 ? 1 : 0) << late_ticks;
  }
}

TEST(Movement, APressUpToFiveTicksEarlyGivesOneJump) {
  Play probe({room("  1")});
  probe.put({100, 60});
  const int first_chance = probe.until([&] { return probe.grounded(); }) + 1;
  for (int early_ticks = 0; early_ticks <= 8; ++early_ticks) {
    Play play({room("  1")});
    play.put({100, 60});
    play.run(first_chance - early_ticks - 1);
    play.run(tap_jump(), 90);
    EXPECT_EQ(play.count<Jumped>(), early_ticks <= 5 ? 1 : 0) << early_ticks;
  }
}

}  // namespace
}  // namespace tomb::test
