#pragma once

#include "mastaba/sim/stage.hpp"
#include "mastaba/sim/world.hpp"
#include "record/migration/losses.hpp"

namespace mastaba {

// How far, in tiles, a free place is looked for. It bounds the work that a tick does for each entity.
constexpr int max_player_escape_tiles = 256;
constexpr int max_entity_escape_tiles = 16;

// Fits a world to another version of its level. An object that is as it was keeps its entity, and any other
// is spawned anew or removed. What a new wall or edge has caught goes to the nearest free place. Throws
// InputError if the match cannot go on there, and what the rules throw. The world is then half changed.
void follow_level(const Stage& before, const Stage& after, WorldState& world, Losses& losses);

}  // namespace mastaba
