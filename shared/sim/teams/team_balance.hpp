#pragma once

#include "mastaba/tools/teams.hpp"

namespace mastaba {

// Puts a player who has no team on the wanted one, if that has a place, and otherwise on the emptiest.
void assign_team(WorldState& world, EntityId player, int wanted = teams::none);

// Moves players from the fullest team to the emptiest for as long as that makes them more even. Bots go
// first.
void balance_teams(Run& run);

// The owner of a room moves a player. If the team is full, one of its players changes places with that one.
struct SetTeam {
  std::uint8_t team = 0;

  static constexpr auto describe() { return record("engine_set_team", field("team", &SetTeam::team)); }
};

void apply_set_team(ServerActor player, const SetTeam& order);

}  // namespace mastaba
