#pragma once

#include "mastaba/tools/teams.hpp"

namespace mastaba {

// Puts a player who has no team on the wanted one, if that has a place, and otherwise on the emptiest.
void assign_team(WorldState& world, EntityId player, int wanted = teams::none);

// Moves players from the fullest team to the emptiest for as long as that makes them more even. Bots go
// first.
void balance_teams(Run& run);

}  // namespace mastaba
