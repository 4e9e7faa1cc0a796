#include "mastaba/sim/lag_compensation.hpp"
#include "sim/players.hpp"
#include "tests/shared/sim/toy.hpp"

namespace mastaba::test {
namespace {

struct Wave {
  static constexpr auto describe() { return record("wave"); }
};

void wave(ServerActor self, const Wave& /*command*/) { note(self, "wave"); }

TEST(Commands, APlayersCommandDoesNothingToWhatIsNoPlayer) {
  GameDefinition definition = toy_definition();
  definition.commands = {sent_by<wave>(Sender::Player)};
  const Game game(definition);
  const Stage stage(game, level_from(Rows(2, "  ")));
  WorldState world = create_world(stage, {}, 1);
  Scratch scratch(game);
  std::vector<WorldEvent> events;
  step(stage, world, std::array{game.command(Join{}), game.command(Wave{}, match_entity)}, events, scratch);
  EXPECT_TRUE(events.empty());
  step(stage, world, std::array{game.command(Wave{}, find_player(world, {}))}, events, scratch);
  EXPECT_EQ(events.size(), 1);
}

TEST(Commands, AViewLagPastTheLimitCountsAsTheLimit) {
  Toy toy;
  const EntityId player = toy.join(1);
  toy.run(1, {{.target = player, .view_lag_ticks = 200}});
  EXPECT_EQ(toy.world.get<Viewpoint>(player).lag_ticks, max_view_lag_ticks);
}

TEST(LagCompensation, GoesNoFurtherBackThanTheTargetIsKnown) {
  const Archetype runner{.name = "runner", .components = {PastBoxes{}, Velocity{{1, 0}}}};
  Toy toy({&runner});
  const EntityId player = toy.join(1);
  toy.run(40, {{.target = player, .view_lag_ticks = 10}});
  const EntityId target = toy.spawn(runner, {50, 50});
  for (int tick = 0; tick < 3; ++tick) {
    toy.arrange(remember_boxes);
    toy.run();
  }
  toy.arrange([&](ServerContext world) {
    EXPECT_EQ(box_seen_by(world[player], world[target]).feet(), (Vec2{50, 50}));
  });
}

}  // namespace
}  // namespace mastaba::test
