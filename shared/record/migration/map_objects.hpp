#pragma once

#include <vector>

#include "record/migration/recorded_entities.hpp"
#include "sim/map/placement.hpp"

// Which entities were made from which of the map's objects. A new world numbers its entities in a row: its
// own, the match, and then the objects, each followed by its parts. So an entity's id tells its object.

namespace mastaba {

// For each placement, its entity, or none if that is gone.
std::vector<EntityId> entities_of(std::span<const Placement> placements, const WorldState& world);

// Makes entities_of give these entities for these placements. Throws InputError if the game has no room for
// MapOrigin.
void set_map_origins(std::span<const Placement> placements, std::span<const EntityId> entities,
                     WorldState& world);

// Gives MapOrigin to the entities of a world that another build numbered, unless they have it.
void mark_map_origins(const RecordedNames& names, const RecordedEntities& entities, const Level& level,
                      WorldState& world);

}  // namespace mastaba
