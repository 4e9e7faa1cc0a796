#pragma once

#include "mastaba/sim/leaderboard.hpp"
#include "tomb/client/palette.hpp"
#include "tomb/rules/common.hpp"

// What tells players and teams apart.

namespace tomb::client {

// Its team's colour, or else the one that it has chosen, or else one that its neighbours are unlikely to
// have.
Colour dye_of(const WorldState& world, EntityId hero);
Colour dye_of(const WorldState& world, const Standing& standing);
// Linen for a team that the mode lacks.
Colour dye_of_team(const WorldState& world, int team);

constexpr std::string_view emblem_of(int team) { return team == sun_team ? "sun_emblem" : "moon_emblem"; }

}  // namespace tomb::client
