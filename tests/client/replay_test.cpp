#include <gtest/gtest.h>

#include "client/replay/replay_player.hpp"
#include "level/load.hpp"
#include "mastaba/sim/step.hpp"
#include "record/file_encoder.hpp"
#include "record/recorder.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba::test {
namespace {

TEST(Replays, PlayPauseStepAndSeekUnderAnyRules) {
  GameDefinition definition = tomb::game().definition();
  definition.rules_revision += 1000;
  const Game revised(definition);
  for (const Game* game : {&tomb::game(), &revised}) {
    ReplayPlayer player(*game, Recording::read(MASTABA_RECORDING));
    player.scale_speed(4);
    for (int frame = 0; frame < 32; ++frame) player.update(1.0 / 16);
    EXPECT_EQ(player.tick(), 480);
    std::vector<WorldEvent> events;
    player.take_events(events);
    EXPECT_FALSE(events.empty());

    player.step_forward();
    const Tick stepped_to = player.tick();
    EXPECT_TRUE(stepped_to == 481 || stepped_to == 482);
    player.update(1);
    EXPECT_EQ(player.tick(), stepped_to);
    player.step_back();
    EXPECT_EQ(player.tick(), 480);

    player.seek(890);
    player.toggle_pause();
    player.update(1);
    EXPECT_TRUE(player.paused() && player.tick() == player.last_tick());
    player.toggle_pause();
    EXPECT_EQ(player.tick(), player.first_tick());
  }
}

TEST(Replays, MatchesAreMarkedAndCanBeSkipped) {
  const auto stage =
      std::make_shared<const Stage>(tomb::game(), load_level("arena", tomb::game().definition().maps));
  WorldState world = create_world(*stage, {}, 1);
  Scratch scratch(tomb::game());
  Buffer file;
  {
    Recorder recorder(tomb::game(), record_in_memory(file));
    // The second is retuned halfway, which begins an epoch and no match.
    std::uint32_t epoch = 0;
    for (const char digit : {'a', 'b', 'b', 'c'}) {
      ++epoch;
      recorder.begin(stage, world, {.epoch = epoch, .match = {std::string(32, digit)}});
      for (int tick = 0; tick < 200; ++tick) {
        std::vector<WorldEvent> events;
        step(*stage, world, {}, events, scratch);
        recorder.add_tick(world, {}, events);
      }
    }
    recorder.finish(world);
  }
  ReplayPlayer player(tomb::game(), Recording({reinterpret_cast<const char*>(file.data()), file.size()}));
  std::vector<Tick> stops;
  for (const int direction : {1, 1, 1, -1, -1, -1, -1}) {
    player.skip_match(direction);
    stops.push_back(player.tick());
  }
  EXPECT_EQ(stops, (std::vector<Tick>{200, 600, 800, 600, 200, 0, 0}));
}

TEST(Replays, AnyPlayerCanBeFollowedAndMovesSmoothly) {
  ReplayPlayer player(tomb::game(), Recording::read(MASTABA_RECORDING));
  player.seek(400);
  const std::vector<Standing> players = player.leaderboard().leaders;
  EXPECT_EQ(players.size(), 3U);
  for (const Standing& standing : players) {
    player.follow(standing.entity);
    EXPECT_EQ(player.focus(), standing.entity);
    EXPECT_TRUE(player.scene({}).world.has<Player>(player.focus()));
  }

  player.scale_speed(ReplayPlayer::slowest_speed);
  int moves_within_a_tick = 0;
  for (int frame = 0; frame < 800; ++frame) {
    const Tick tick = player.tick();
    const Vec2 before = player.scene({}).world.position(player.focus());
    player.update(1.0 / 60);
    if (player.tick() == tick && player.scene({}).world.position(player.focus()) != before)
      ++moves_within_a_tick;
  }
  EXPECT_GT(moves_within_a_tick, 100);
}

}  // namespace
}  // namespace mastaba::test
