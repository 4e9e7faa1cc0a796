#pragma once

#include <functional>
#include <vector>

#include "mastaba/sim/stage.hpp"
#include "sim/prediction/marks.hpp"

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

// Brings the players who stay into a new match, with their teams and their kept components. People are not
// connected in it until they join. It does nothing in a game that keeps nothing, where all simply join anew.
void carry_over(const WorldState& before, const Stage& stage, WorldState& world,
                const std::function<bool(PlayerId)>& stays);

// False for a game that has 64 components or commands of its own.
bool keeps_cursors(const Game& game);
// Where the world keeps none for that player, it is one that no earlier command belongs to.
CommandCursor cursor_of(const WorldState& world, EntityId player);

// The game's input, the engine's commands, and the game's.
std::vector<CommandRule> all_command_rules(const GameDefinition& game);

// Whether it is one of the game's commands for players, with every field in its range.
bool player_may_send(const Game& game, const WorldCommand& command);

}  // namespace mastaba
