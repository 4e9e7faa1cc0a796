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
// One for each connected player but the server's bots, so two seats of an account give it twice.
std::vector<PlayerId> accounts_of_people(const WorldState& world);

// Returns no entity when the player is not in this world.
EntityId find_player(const WorldState& world, PlayerId id);

// Makes the next match, with the players who stay, their teams and what is kept. People are not connected in
// it until they join. In a game that keeps nothing it has no players, and all simply join anew.
WorldState create_next_world(const WorldState& before, const Stage& stage, Setup setup, std::uint64_t seed,
                             const std::function<bool(PlayerId)>& stays, bool evens_teams = true);

// False for a game that has 64 components or commands of its own.
bool keeps_cursors(const Game& game);
// Where the world keeps none for that player, it is one that no earlier command belongs to.
CommandCursor cursor_of(const WorldState& world, EntityId player);

// Keeps clients from sending again the commands that a recovered world has lost. One may have crashed a rule.
void drop_commands_in_flight(WorldState& world);

// The game's input, the engine's commands, and the game's.
std::vector<CommandRule> all_command_rules(const GameDefinition& game);

// Whether it is one of the game's commands for players, with every field in its range.
bool player_may_send(const Game& game, const WorldCommand& command);

}  // namespace mastaba
