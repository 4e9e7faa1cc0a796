#include "mastaba/sim/step.hpp"

#include "mastaba/sim/actor.hpp"
#include "sim/invariant.hpp"
#include "sim/map/placement.hpp"

namespace mastaba {
namespace {

void run_tick(Run& run, std::span<const WorldCommand> commands) {
  run.begin_tick();
  for (const WorldCommand& command : commands) run.apply(command);
  if (!run.world.get<Clock>(world_entity).held) {
    for (const System& system : run.game.definition().systems) run.run_system(system);
  }
  run.end_tick();
}

}  // namespace

WorldState create_world(const Stage& stage, Setup setup, std::uint64_t seed, Tick first_tick) {
  const Game& game = stage.game();
  WorldState world(game);
  world.set_tick(first_tick);
  std::vector<WorldEvent> unheard;
  Scratch scratch(game);
  Run run(stage, world, unheard, scratch);

  run.create(game.archetype(ArchetypeId{0}), {});
  world.get<Setup>(world_entity) = setup;
  world.get<Extent>(world_entity).size = stage.terrain().bounds().size();
  world.get<Random>(world_entity).state = seed;
  std::vector<EntityId> made{run.create(*game.definition().match, {})};
  invariant(made.front() == match_entity, "the match has the same id in every world");
  for (const Placement& placement : place_objects(stage)) {
    const EntityId entity = run.create(*placement.archetype, placement.position);
    if (!entity) continue;
    for (const auto& [column, value] : placement.components) {
      std::memcpy(world.bytes(entity, column), value.data(), value.size());
    }
    made.push_back(entity);
  }
  // No entity starts until all exist, so that each can look the others up.
  run.settle();
  for (const EntityId entity : made) run.start(entity);
  run.settle();
  return world;
}

void step(const Stage& stage, WorldState& world, std::span<const WorldCommand> commands,
          std::vector<WorldEvent>& events, Scratch& scratch) {
  Run run(stage, world, events, scratch);
  run_tick(run, commands);
}

void predict(const Stage& stage, WorldState& view, const WorldCommand& input, std::vector<WorldEvent>& events,
             Scratch& scratch) {
  // A spectator has no entity but still predicts platforms, so the world's entity stands in for its player.
  Run run(stage, view, events, scratch, input.target ? input.target : world_entity);
  run_tick(run, {&input, 1});
}

}  // namespace mastaba
