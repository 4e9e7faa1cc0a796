#pragma once

#include <vector>

#include "mastaba/sim/game.hpp"

namespace mastaba {

// On a player whose Join named an account.
struct PlayerAccount {
  PlayerId id;

  static constexpr auto describe() {
    return component("player_account", Sees::Server, field("id", &PlayerAccount::id)).unhashed();
  }
};

// Zero if no Join has named the player's account, or if the entity is no player.
PlayerId account_of(const WorldState& world, EntityId player);

// Returns no entity when the player is not in this world.
EntityId find_player(const WorldState& world, PlayerId id);

// The game's input, the engine's commands, and the game's.
std::vector<CommandRule> all_command_rules(const GameDefinition& game);

// Whether it is one of the game's commands for players, with every field in its range.
bool player_may_send(const Game& game, const WorldCommand& command);

}  // namespace mastaba
