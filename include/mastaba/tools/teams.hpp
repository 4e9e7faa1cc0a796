#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "mastaba/sim/actor.hpp"

// For a mode that lists teams. A team's number is its place in that list. The engine puts each player who
// joins on the emptiest team, and players keep their teams from match to match.

namespace mastaba::teams {

constexpr int none = -1;

// On each player. Give it to another archetype, such as a goal, and a map's objects can set `team`.
struct Member {
  std::uint8_t team = 0;

  static constexpr auto describe() {
    return component("team_member", Sees::Everyone, field("team", &Member::team).tunable(0, max_teams - 1));
  }
};

// On the world's entity.
struct Scores {
  std::array<std::int32_t, max_teams> points{};

  static constexpr auto describe() {
    return component("team_scores", Sees::Everyone, field("points", &Scores::points));
  }
};

// Raised on a player who has changed sides.
struct Changed {
  int former_team = none;
};

// Those of the world's mode.
std::span<const TeamDefinition> all(const WorldState& world);

// The entity's own team, or else its owner's, or else none. A client knows the owner only of what it
// predicts.
int of(const WorldState& world, EntityId entity);
int of(Actor entity);
// Whether both are on one team. Without teams, nobody is.
bool allied(const WorldState& world, EntityId a, EntityId b);
bool allied(Actor a, Actor b);

int player_count(const WorldState& world, int team);
int score(const WorldState& world, int team);
int score(Context world, int team);

// Throws std::logic_error if the mode has no such team.
void add_score(ServerContext world, int team, int points);
// False, and no change, if the mode has no such team or it is full.
bool move(ServerActor player, int team);

}  // namespace mastaba::teams
