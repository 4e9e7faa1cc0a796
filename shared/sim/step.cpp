#include "mastaba/sim/step.hpp"

#include <algorithm>

#include "mastaba/sim/actor.hpp"
#include "sim/invariant.hpp"
#include "sim/map/placement.hpp"
#include "sim/prediction/prediction.hpp"
#include "sim/prepared_world.hpp"
#include "sim/teams/team_balance.hpp"

namespace mastaba {
namespace {

bool someone_leaves(const Game& game, std::span<const WorldCommand> commands) {
  return std::ranges::count(commands, game.commands().index.of<Leave>(), &WorldCommand::type) > 0;
}

void run_tick(Run& run, std::span<const WorldCommand> commands) {
  run.begin_tick();
  for (const WorldCommand& command : commands) run.apply(command);
  // It waits for the last command, since a bot may take the place of one who leaves.
  if (run.game.has_teams() && someone_leaves(run.game, commands)) balance_teams(run);
  if (!run.world.get<Clock>(world_entity).held) {
    for (const System& system : run.game.definition().systems) run.run_system(system);
  }
  run.end_tick();
}

}  // namespace

WorldState create_world(const Stage& stage, Setup setup, std::uint64_t seed, Tick first_tick) {
  return create_prepared_world(stage, setup, seed, first_tick, [](WorldState& /*unstarted*/) {});
}

WorldState create_prepared_world(const Stage& stage, Setup setup, std::uint64_t seed, Tick first_tick,
                                 const std::function<void(WorldState&)>& prepare) {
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
  if (!teams::all(world).empty()) world.add<teams::Scores>(world_entity);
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
  prepare(world);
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
  Prediction{input.target}.step(stage, view, {&input, 1}, events, scratch);
}

void Prediction::step(const Stage& stage, WorldState& view, std::span<const WorldCommand> commands,
                      std::vector<WorldEvent>& events, Scratch& scratch) const {
  Run run(stage, view, events, scratch, this);
  run_tick(run, commands);
}

bool Prediction::covers(const WorldState& view, EntityId entity) const {
  const auto* owner = view.find<Owner>(entity);
  if (owner != nullptr && player && owner->player == player) return true;
  const Kind& kind = view.game().kind(view.get<Behaviour>(entity).archetype);
  if (kind.shared) return player && !std::ranges::binary_search(interpolated, entity);
  return owner == nullptr && kind.archetype->predicted;
}

}  // namespace mastaba
