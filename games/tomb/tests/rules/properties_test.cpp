#include <limits>
#include <set>

#include "tests/support/property.hpp"
#include "tests/support/seed.hpp"
#include "tomb/tests/rules/play.hpp"

namespace tomb::test {
namespace {

using mastaba::test::any_from;
using mastaba::test::check_property;
using mastaba::test::invalid_component;

constexpr std::array every_mode{arena_mode, raid_mode, teams_mode, capture_mode};

// Platforms run into walls, ceilings and a door. The last relic is walled in, so that door stays closed.
Scene everything(ModeId mode = arena_mode) {
  return {.rows = {"                ~~          #  ", "        J       ~~          #R ",
                   "  ####    ##    ~~   ####   ###", "             F  ~~             ",
                   "      ---       ~~      G      ", " 3U       #     ~~    ##### O4 ",
                   "###  P       ####   P       ###", "         ##              ##    ",
                   " M 1 L W    F A 2 ^ C  D T B RE"},
          .mode = mode,
          .properties = {{'P', {{"travel_px.x", Fixed(70)}, {"travel_px.y", Fixed(-75)}}},
                         {'D', {{"relics", std::int64_t{2}}}},
                         {'L', {{"teaches", std::string("glide")}}}}};
}

// Keys are held for a while, as a person holds them.
Input mash(Random& random, Input input) {
  if (random.one_in(20)) {
    const int tilt = random.one_in(4) ? Input::walk_tilt : Input::full_tilt;
    input.stick_x = static_cast<std::int8_t>(random.between(-1, 1) * tilt);
  }
  if (random.one_in(25)) input.stick_y = static_cast<std::int8_t>(random.between(-1, 1) * Input::full_tilt);
  const bool was_held = input.jump_held;
  if (random.one_in(15)) input.jump_held = !was_held;
  input.jump_pressed = input.jump_held && !was_held;
  input.whip_pressed = random.one_in(40);
  return input;
}

void mash_all(Play& play, Random& random, int ticks = 1) {
  for (int tick = 0; tick < ticks; ++tick) {
    for (int hero = 1; hero <= 4; ++hero) {
      play.hold(mash(random, play.world.get<Input>(play.id(hero))), hero, random.between(0, 30));
    }
    play.run();
  }
}

TEST(AnyInput, KeepsHeroesOutOfWallsAndEveryComponentValidThroughEveryState) {
  Random random{mastaba::test::seed()};
  std::set<std::string_view> seen;
  for (const ModeId mode : every_mode) {
    Play play(everything(mode));
    for (int tick = 0; tick < 15'000; ++tick) {
      if (tick % 500 >= 480) play.send(SetGod{tick % 500 < 499}, play.id());
      mash_all(play, random);
      for (int hero = 1; hero <= 4; ++hero) {
        seen.insert(play.state(hero));
        ASSERT_TRUE(play.state(hero) == "God" || !play.in_wall(hero))
            << "tick " << tick << ", " << play.state(hero) << " at " << testing::PrintToString(play.at(hero));
      }
      ASSERT_EQ(invalid_component(play.world), "") << "tick " << tick;
    }
  }
  EXPECT_EQ(seen.size(), 19U) << testing::PrintToString(seen);
}

TEST(AnySpeed, PassesNoWallAndNoCorner) {
  check_property([] {
    // The diagonal's tiles meet only at their corners.
    Play play({.rows = {"     #   ", "    #    ", "1  #     ", "  #      ", " #       ", "#        ",
                        "         "}});
    const int top_speed = 1 << any_from(2, 18);
    play.put({20, 30}, {any_from(-top_speed, top_speed), any_from(-top_speed, top_speed)});
    play.world.set_enabled<Gravity>(play.id(), false);
    for (int tick = 0; tick < 10; ++tick) {
      play.run();
      RC_ASSERT(!play.in_wall());
      RC_ASSERT((play.at().x + play.at().y).floor() < 96);
    }
  });
}

TEST(AnyJump, RisesTheSameWhenPushingIntoAWall) {
  check_property([] {
    Play pushing({room("1")});
    Play free({room("1")});
    const int held_ticks = any_from(0, 25);
    const auto tilt = static_cast<std::int8_t>(-any_from(1, Input::full_tilt));
    pushing.run(left, any_from(0, 10));
    for (int tick = 0; tick == 0 || free.speed().y < 0; ++tick) {
      pushing.run({.stick_x = tilt, .jump_held = tick < held_ticks, .jump_pressed = tick == 0});
      free.run({.jump_held = tick < held_ticks, .jump_pressed = tick == 0});
      RC_ASSERT(pushing.at().y.raw() == free.at().y.raw());
    }
  });
}

TEST(AnyPress, GivesAtMostOneJump) {
  Random random{mastaba::test::seed()};
  Play play({{"        ", "   ##   ", "        ", "--     #", "     ## ", " 1      "}});
  int jumps_since_press = 0;
  int jumps = 0;
  for (int tick = 0; tick < 10'000; ++tick) {
    const Input input = mash(random, play.world.get<Input>(play.id()));
    if (input.jump_pressed) jumps_since_press = 0;
    play.events.clear();
    play.run(input);
    jumps += play.count<Jumped>();
    jumps_since_press += play.count<Jumped>();
    ASSERT_LE(jumps_since_press, 1) << "tick " << tick;
  }
  EXPECT_GT(jumps, 100);
}

TEST(AnyDuel, MirrorsWhenSidesAndJoinOrderAreSwapped) {
  Random random{mastaba::test::seed()};
  const auto mirrored = [](Input input) {
    input.stick_x = static_cast<std::int8_t>(-input.stick_x);
    return input;
  };
  // Nobody dies, because spawns are drawn at random.
  const Scene scene{.rows = {"          ", "   -  -   ", "#        #", "  1    2  "},
                    .tuning = {{"hero.health.max_points", 1000}}};
  Play one(scene);
  Play other(scene);
  for (Play* play : {&one, &other}) play->world.get<Facing>(play->id(2)).left = true;
  for (int tick = 0; tick < 5000; ++tick) {
    for (const int hero : {1, 2}) {
      const Input input = mash(random, one.world.get<Input>(one.id(hero)));
      one.hold(input, hero);
      other.hold(mirrored(input), 3 - hero);
    }
    one.run();
    other.run();
    for (const int hero : {1, 2}) {
      ASSERT_EQ(other.at(3 - hero), (Vec2{160 - one.at(hero).x, one.at(hero).y})) << "tick " << tick;
      ASSERT_EQ(other.health(3 - hero), one.health(hero));
    }
  }
  EXPECT_GT(one.count<Damaged>(), 5);
}

TEST(AnyMoment, APauseChangesNothingButTheClock) {
  Random random{mastaba::test::seed()};
  Play paused(everything());
  Play unbroken(everything());
  for (int round = 0; round < 100; ++round) {
    const int ticks = random.between(1, 40);
    Random twin = random;
    mash_all(paused, random, ticks);
    mash_all(unbroken, twin, ticks);
    unbroken.run();
    paused.send(SetPaused{true});
    paused.run(50);
    paused.send(SetPaused{false});
    paused.run();

    ASSERT_EQ(paused.world.tick() - unbroken.world.tick(), 50 * (round + 1));
    WorldState rewound = paused.world;
    rewound.set_tick(unbroken.world.tick());
    rewound.get<Clock>(world_entity).paused_ticks = 0;
    rewound.get<Behaviour>(match_entity).since = {};
    ASSERT_TRUE(rewound == unbroken.world) << "round " << round;
  }
}

TEST(AnyMoment, ARebuiltWorldHasTheSameHash1000TicksOn) {
  Random random{mastaba::test::seed()};
  for (const ModeId mode : every_mode) {
    Play original(everything(mode));
    for (int round = 0; round < 3; ++round) {
      mash_all(original, random, random.between(1, 500));
      Play loaded(everything(mode));
      loaded.world = mastaba::test::rebuilt(original.world);
      Random twin = random;
      mash_all(original, random, 1000);
      mash_all(loaded, twin, 1000);
      ASSERT_EQ(loaded.world.hash(), original.world.hash());
    }
  }
}

TEST(LongRuns, PlayIsTheSameAcrossEachPowerOfTwo) {
  const std::uint64_t seed = mastaba::test::seed();
  const auto ending = [&](Tick first_tick) {
    Scene scene = everything();
    // Platforms go by the clock, so each run starts at the same point of their lap.
    scene.first_tick = first_tick / 240 * 240;
    Play play(scene);
    Random random{seed};
    mash_all(play, random, 700);
    return std::tuple(play.at(1), play.at(2), play.at(3), play.at(4), play.events.size());
  };
  for (const int bits : {15, 16, 31, 32}) EXPECT_EQ(ending((Tick{1} << bits) - 100), ending(0)) << bits;
}

TEST(LongRuns, AHeroMovesAsEverAfter70000StillTicks) {
  Play rested({room("  1")});
  Play fresh({room("  1")});
  rested.run(70'000);
  EXPECT_TRUE(rested.events.empty());
  rested.run(whip(jump(right)), 30);
  fresh.run(whip(jump(right)), 30);
  EXPECT_EQ(rested.at(), fresh.at());
}

TEST(Limits, AScoreSaturates) {
  constexpr int highest = std::numeric_limits<std::int32_t>::max();
  Play play({.rows = room("  1 2"), .tuning = {{"arena.kill_points", 1000}}});
  play.world.get<Score>(play.id()).points = highest - 1;
  play.hit(play.id(2), 1000, play.id(1));
  EXPECT_EQ(play.score(), highest);
}

TEST(Limits, AnyTuningAtItsLimitsKeepsEveryComponentValid) {
  Random random{mastaba::test::seed()};
  for (int round = 0; round < 40; ++round) {
    Scene scene = everything(every_mode[round % every_mode.size()]);
    scene.first_tick = Tick{1} << 59;
    for (const Field& key : game().tuning_keys()) {
      if (round < 8) {
        scene.tuning[key.name] = round < 4 ? key.min : key.max;
      } else if (random.one_in(3)) {
        scene.tuning[key.name] = random.one_in(2) ? key.min : key.max;
      }
    }
    Play play(scene);
    for (int stretch = 0; stretch < 30; ++stretch) {
      mash_all(play, random, 10);
      ASSERT_EQ(invalid_component(play.world), "") << "round " << round;
    }
  }
}

}  // namespace
}  // namespace tomb::test
