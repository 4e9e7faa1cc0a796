#pragma once

#include <vector>

#include "mastaba/sim/stage.hpp"
#include "record/migration/losses.hpp"
#include "record/migration/recorded_entities.hpp"

// The rules find a part by its place in its archetype's list, so a match that moves to another build needs
// each entity's parts in the new order. `losses` may be null. While a world is being restored, an entity
// whose archetype is gone has no Behaviour.

namespace mastaba {

// Leaves an empty place for each new part, and appends to `doomed` the parts that have no place any more.
void rearrange_parts(const RecordedNames& names, const RecordedEntities& entities, WorldState& world,
                     std::vector<EntityId>& doomed, Losses* losses);

// Destroys the entities with their parts. Their other children stay where they are.
void drop_entities(WorldState& world, std::vector<EntityId> doomed, Losses* losses);

// Spawns a part into each empty place. Throws whatever its rules throw.
void spawn_new_parts(const Stage& stage, WorldState& world, Losses& losses);

}  // namespace mastaba
