// The big arenas under the load brain, which runs and jumps at random.

#include <gtest/gtest.h>

#include <algorithm>
#include <iostream>

#include "mastaba/sim/step.hpp"
#include "sim/bot_team.hpp"
#include "tests/support/seed.hpp"
#include "tomb/bots/bots.hpp"
#include "tomb/tests/stages.hpp"
#include "tomb/tools/layout.hpp"

namespace tomb::test {
namespace {

// Of all heroes, sampled once a second.
struct Census {
  std::int64_t samples = 0;
  std::int64_t others_in_view = 0;
  std::array<std::int64_t, 3> by_third{};  // of the storeys, from the bottom

  void count(const Terrain& terrain, const WorldState& world) {
    ViewIndex views(game());
    views.rebuild(world);
    const int storeys = terrain.rows() / arenas::storey_rows;
    world.each<Player>([&](EntityId hero, const Player& /*player*/) {
      ++samples;
      others_in_view += std::ranges::count_if(views.visible(Viewer::of(hero)), [&](const Sighting& seen) {
        return seen.entity != hero && world.has<Player>(seen.entity);
      });
      const int rows_up = terrain.rows() - 2 - terrain.last_cell(Axis::Y, world.position(hero).y);
      ++by_third.at(std::min(rows_up * 3 / (storeys * arenas::storey_rows), 2));
    });
  }
};

// The first half of a minute lets the heroes drift from their spawns, and the second is counted.
// The brains are shown the whole world: they look only at their own hero, and views cost more than steps.
Census crowd(std::string_view map, int players) {
  constexpr int ticks = 60 * ticks_per_second;
  Random seeds{mastaba::test::seed()};
  const auto stage = built_in(map);
  WorldState world = create_world(*stage, {.mode = arena_mode, .endless = true}, seeds.next());
  const BotSupport support = bots();
  std::vector<std::unique_ptr<Brain>> brains;
  std::vector<WorldCommand> commands;
  for (int bot = 0; bot < players; ++bot) {
    brains.push_back(support.make_brain({.kind = BrainKind::Load, .seed = seeds.next()}));
    commands.push_back(game().command(Join{.id = BotTeam::id_of(bot), .name = BotTeam::name_of(bot)}));
  }
  Scratch scratch(game());
  Census census;
  for (int tick = 1; tick <= ticks; ++tick) {
    std::vector<WorldEvent> events;
    step(*stage, world, commands, events, scratch);
    if (tick > ticks / 2 && tick % ticks_per_second == 0) census.count(stage->terrain(), world);
    commands.clear();
    world.each<Player>([&](EntityId hero, const Player& /*player*/) {
      commands.push_back({.target = hero, .payload = brains[commands.size()]->think({stage, world, hero})});
    });
  }
  return census;
}

void expect_spread(const Census& census, double heroes_in_view) {
  const auto mean = [&](std::int64_t total) {
    return static_cast<double>(total) / static_cast<double>(census.samples);
  };
  std::cout << "other heroes in view: " << mean(census.others_in_view) << "; shares from the bottom up:";
  for (const std::int64_t heroes : census.by_third) std::cout << ' ' << mean(heroes);
  std::cout << '\n';
  EXPECT_NEAR(mean(census.others_in_view), heroes_in_view, heroes_in_view / 10);
  for (const std::int64_t heroes : census.by_third) {
    EXPECT_GT(mean(heroes), 0.2);
    EXPECT_LT(mean(heroes), 0.5);
  }
}

TEST(Crowd, SixtyFourInTheColosseumSeeAboutFortyFive) { expect_spread(crowd("colosseum", 64), 45); }

TEST(Crowd, AThousandInTheNecropolisSeeAboutThirty) { expect_spread(crowd("necropolis", 1000), 30); }

}  // namespace
}  // namespace tomb::test
