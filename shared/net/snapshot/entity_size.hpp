#pragma once

#include <cstddef>

#include "mastaba/sim/game.hpp"

namespace mastaba {

// An entity is never split. The rest of a snapshot is for its header and the player's own changes.
constexpr std::size_t max_entity_bytes = 900;

// Throws std::logic_error, naming the archetype, if some values of its fields would take more than that.
// Any entity is taken to get the components that the game lists apart from its archetypes.
void require_entities_fit(const Game& game);

}  // namespace mastaba
