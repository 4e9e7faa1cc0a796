#pragma once

#include <functional>
#include <span>
#include <vector>

#include "mastaba/detail/scratch.hpp"
#include "mastaba/sim/stage.hpp"
#include "sim/prediction/marks.hpp"

namespace mastaba {

// What one client predicts.
struct Prediction {
  EntityId player;  // none for a spectator
  // By rising id. Entities on Timeline::Everyone that were sent roughly, because there are too many.
  std::span<const EntityId> interpolated;
  // Names an entity that the player spawns. If it gives none, the entity takes the lowest free slot.
  std::function<EntityId(const Archetype&, const SpawnMark&)> provisional_id;

  bool covers(const WorldState& view, EntityId entity) const;
  // Advances the view by one tick, under the player's input and then the player's commands.
  void step(const Stage& stage, WorldState& view, std::span<const WorldCommand> commands,
            std::vector<WorldEvent>& events, Scratch& scratch) const;
};

}  // namespace mastaba
