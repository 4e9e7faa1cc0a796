#pragma once

#include <vector>

#include "mastaba/sim/game.hpp"

namespace mastaba {

// No entity when the player is not in this world.
EntityId find_player(const WorldState& world, PlayerId id);

// The game's input, the engine's commands, and the game's.
std::vector<CommandRule> all_command_rules(const GameDefinition& game);

// Whether it is one of the game's commands for players, with every field in its range.
bool player_may_send(const Game& game, const WorldCommand& command);

}  // namespace mastaba
