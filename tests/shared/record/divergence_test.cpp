#include <gtest/gtest.h>

#include "sim/players.hpp"
#include "tests/shared/record/matches.hpp"

namespace mastaba::test {
namespace {

void count_ticks(ServerContext world) {
  world.each<Score>([](ServerActor /*self*/, Score& score) { score.add(1); });
}
void stray(ServerContext world) {
  if (world.tick() == 350) count_ticks(world);
}
void break_down(ServerContext world) {
  if (world.tick() == 420) throw std::runtime_error("broken");
}

// The writer dies at tick 480, and the last keyframe is at tick 300. A second player joins at tick 400.
class Divergence : public testing::Test {
 protected:
  Divergence() {
    const Game game(with_systems({count_ticks}));
    Checkpoint match = match_on(tuned_stage(game, level_from({" "})), 0);
    match.world.set_tick(0);
    const auto join = [&](std::uint64_t player) { return game.command(Join{.id = {.low = player}}); };
    file = record_ticks(match, 480, {{1, {join(1)}}, {400, {join(2)}}});
  }

  GameDefinition with_systems(std::vector<System> systems) const {
    GameDefinition definition = stable_of(rider);
    definition.systems = std::move(systems);
    return definition;
  }
  static int score_of(const Resumption& resumed, std::uint64_t player) {
    const WorldState& world = resumed.checkpoint.world;
    return world.get<Score>(find_player(world, {.low = player})).points;
  }

  const Archetype rider{.name = "rider"};
  Buffer file;
};

TEST_F(Divergence, NoneIsReportedWhileTheHashesHold) {
  const Game game(with_systems({count_ticks}));
  EXPECT_EQ(resume_from(game, recording_of(file)).diverged_at, std::nullopt);
}

TEST_F(Divergence, RecoveryNamesTheTickAndKeepsThePlayAfterIt) {
  const Game game(with_systems({count_ticks, stray}));
  const Resumption resumed = resume_from(game, recording_of(file));
  EXPECT_EQ(resumed.diverged_at, 350);
  EXPECT_FALSE(resumed.other_rules);
  EXPECT_EQ(resumed.checkpoint.world.tick(), 480);
  EXPECT_EQ(score_of(resumed, 2), 81);
}

TEST_F(Divergence, ARuleThatNowThrowsCostsOnlyThePlayFromItsTickOn) {
  const Game game(with_systems({count_ticks, break_down}));
  const Resumption resumed = resume_from(game, recording_of(file));
  EXPECT_EQ(resumed.diverged_at, 420);
  EXPECT_EQ(resumed.checkpoint.world.tick(), 419);
  EXPECT_EQ(score_of(resumed, 1), 419);
}

}  // namespace
}  // namespace mastaba::test
