#include "tomb/tests/rules/play.hpp"

namespace tomb::test {
namespace {

// A hero stands on a platform in the middle of a room, which goes there and back in four seconds.
Scene ride(Vec2 travel_px) {
  Rows rows = room("", 20);
  rows[9][10] = '1';
  rows[10][10] = 'P';
  return {.rows = rows, .properties = {{'P', {{"travel_px.x", travel_px.x}, {"travel_px.y", travel_px.y}}}}};
}

void board(Play& play) {
  const Box deck = play.world.box(play.the("platform"));
  play.put({deck.centre().x, deck.min.y});
  play.until("Standing");
}

TEST(Platform, CarriesItsRiderThereAndBack) {
  for (const Vec2 travel_px : {Vec2{120, 0}, Vec2{0, -120}, Vec2{0, 120}, Vec2{-100, 70}}) {
    Play play(ride(travel_px));
    const EntityId platform = play.the("platform");
    board(play);
    const Vec2 seat = play.at() - play.world.position(platform);
    while (play.world.tick() < 240) {
      play.run();
      ASSERT_EQ(play.at() - play.world.position(platform), seat);
      ASSERT_EQ(play.state(), "Standing");
      if (play.world.tick() == 120) {
        EXPECT_EQ(play.world.position(platform), feet_in(10, 10) + travel_px);
      }
    }
    EXPECT_EQ(play.world.position(platform), feet_in(10, 10));
  }
}

TEST(Platform, IsDroppedThroughWhicheverWayItMoves) {
  for (const Vec2 travel_px : {Vec2{120, 0}, Vec2{0, -120}, Vec2{0, 120}}) {
    Play play(ride(travel_px));
    board(play);
    play.run(down, 2);
    play.run(tap_jump(down), 50);
    EXPECT_EQ(play.at().y, 320) << travel_px.y.round();
  }
}

TEST(Platform, LendsItsSpeedToAJump) {
  Play play(ride({120, 0}));
  board(play);
  play.run(jump());
  EXPECT_EQ(play.speed().x, 1);
}

TEST(Platform, NeverPushesItsRiderIntoAWall) {
  Scene scene = ride({120, 0});
  scene.rows[9][13] = '#';
  Play play(scene);
  board(play);
  play.run(100);
  EXPECT_EQ(play.at().x, 13 * 16 - 5);
}

TEST(Platform, NeverPushesItsRiderThroughACeilingEvenOneWhoStandsUpJustThen) {
  for (int duck_ticks = 30; duck_ticks < 70; ++duck_ticks) {
    Scene scene = ride({0, -120});
    scene.rows[5] = std::string(40, '#');
    Play play(scene);
    board(play);
    play.run(down, duck_ticks);
    play.hold(whip());
    for (int tick = 0; tick < 40; ++tick) {
      play.run();
      ASSERT_FALSE(play.in_wall()) << duck_ticks;
    }
  }
}

TEST(Ankh, HealsOnlyTheWoundedAndGrowsBackIn15Seconds) {
  Play play({room(" 1  A")});
  const EntityId ankh = play.the("ankh");
  play.put(feet_in(4, 11));
  play.run(5);
  EXPECT_EQ(play.state(ankh), "Offered");
  play.hit(play.id(), 4);
  play.run();
  EXPECT_EQ(play.health(), 5);
  EXPECT_EQ(play.until([&] { return play.health() == 6; }), 900);
  EXPECT_EQ(play.heard<Healed>().at(1).points, 1);
}

TEST(Relic, CountsOnceWhenTwoTouchItTogether) {
  Play play({.rows = room(" 1  R  2"), .mode = raid_mode});
  play.hold(left, 2);
  play.run(right, 30);
  EXPECT_EQ(play.raid().relics_found, 1);
  EXPECT_EQ(play.score(1) + play.score(2), 5);
  EXPECT_EQ(play.count<RelicFound>(), 1);
  EXPECT_TRUE(play.all("relic").empty());
}

TEST(Relic, IsNotGatheredByTheDeadTheAbsentOrAGod) {
  Play play({.rows = room(" 1 2 3      R"), .mode = raid_mode});
  play.hit(play.id(1), 6);
  play.send(Disconnect{}, play.id(2));
  play.send(SetGod{}, play.id(3));
  play.run();
  for (int hero = 1; hero <= 3; ++hero) {
    play.world.get<Position>(play.id(hero)).local = feet_in(12, 11);
    play.run(5);
    ASSERT_EQ(play.raid().relics_found, 0) << play.state(hero);
  }
  play.send(SetGod{false}, play.id(3));
  play.run();
  EXPECT_EQ(play.raid().relics_found, 1);
}

TEST(Door, BlocksUntilEnoughRelicsAreFound) {
  Play play(
      {.rows = room("R  1 R  D"), .mode = raid_mode, .properties = {{'D', {{"relics", std::int64_t{2}}}}}});
  play.run(right, 60);
  EXPECT_EQ(play.at().x, 8 * 16 - 5);
  play.run(left, 60);
  EXPECT_EQ(play.count<DoorOpened>(), 1);
  play.run(right, 90);
  EXPECT_GT(play.at().x, 9 * 16);
}

TEST(Door, StandsOpenInAnArena) {
  Play play({room(" 1  D")});
  play.run(right, 60);
  EXPECT_GT(play.at().x, 5 * 16);
}

TEST(Checkpoint, TheDeadReturnAtTheLastOneLit) {
  Play play({.rows = room(" 1  C  C"), .mode = raid_mode});
  play.run(right, 90);
  EXPECT_EQ(play.count<CheckpointLit>(), 2);
  play.hit(play.id(), 6);
  play.until("Drone");
  EXPECT_EQ(play.at(), feet_in(7, 11));
}

// Whether the hero, starting in `column`, manages the move.
bool manages(std::string_view move, int column) {
  Play play({.rows = room("     1              L"), .properties = {{'L', {{"teaches", std::string(move)}}}}});
  play.put(feet_in(column, 11));
  play.run(2);
  if (move == "wall_jump" || move == "glide") play.put({5, 40});
  const std::map<std::string_view, std::pair<Input, std::string_view>> tries{
      {"jump", {jump(), "Jumping"}},
      {"duck", {down, "Ducking"}},
      {"whip", {whip(), "Whip1"}},
      {"wall_jump", {jump(), "Walljumping"}},
      {"glide", {{.jump_held = true}, "Gliding"}}};
  play.run(tries.at(move).first, 9);
  return play.state() == tries.at(move).second;
}

TEST(Lesson, HoldsItsMoveBackUntilItIsTouched) {
  for (const char* move : {"jump", "duck", "whip", "wall_jump", "glide"}) {
    EXPECT_FALSE(manages(move, 5)) << move;
    EXPECT_TRUE(manages(move, 20)) << move;
  }
}

TEST(Cutscene, SwapsInputForAScriptOnceAndGivesItBack) {
  Play play({room(" 1        M")});
  const auto runs = [&](const Module& module) {
    return play.world.get<Pipeline>(play.id()).modules.contains(game().id_of(module));
  };
  play.put(feet_in(10, 11));
  play.run(2);
  EXPECT_EQ(play.state(), "Drone");
  EXPECT_TRUE(runs(hero::script_input) && !runs(hero::player_input));
  play.hold(whip(jump(left)));
  EXPECT_EQ(play.until([&] { return runs(hero::player_input); }), 179);
  EXPECT_LE(abs(play.at().x - feet_in(10, 11).x - 96), 5);
  EXPECT_EQ(play.count<Jumped>() + play.count<Whipped>(), 0);
  play.run(150);
  EXPECT_EQ(play.at().x, 5);
}

}  // namespace
}  // namespace tomb::test
