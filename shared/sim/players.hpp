#pragma once

#include <vector>

#include "mastaba/sim/game.hpp"

namespace mastaba {

// No entity when the player is not in this world.
EntityId find_player(const WorldState& world, PlayerId id);

// The game's input, then Join, Disconnect and Leave.
std::vector<CommandRule> player_command_rules(const Description& input);

}  // namespace mastaba
