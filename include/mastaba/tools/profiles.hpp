#pragma once

#include "mastaba/sim/actor.hpp"

// For what outlasts a match: GameDefinition::profile, figures and leaderboards. Rules read and change a
// player's profile like any component, and the server stores what they have changed.

namespace mastaba::profiles {

// Raised on a player whose profile has been changed from outside: by the admin API, by another seat of its
// account, or because it has been loaded late. A player who joins has its profile before it hears Spawned.
struct Changed {};

// False while the database has not given the player's profile. The player has the defaults meanwhile, and
// what it gains is added to the stored profile.
bool is_loaded(ServerActor player);

}  // namespace mastaba::profiles

namespace mastaba::results {

// Call it when a warm-up ends. The result's duration counts from here, and otherwise from the world's making.
void mark_start(ServerContext world);

// A command from the server, for a game that lists it with Sender::Server. Soon after a match has ended, one
// comes for each leaderboard that is `per_team`. It counts that match too. A value of zero means none.
struct Bests {
  std::uint8_t board = 0;   // its place among the game's leaderboards
  std::uint8_t people = 0;  // in the team
  Fixed of_team;            // of these very people, on this map
  Fixed of_server;          // of any team with as many

  static constexpr auto describe() {
    return record("bests", field("board", &Bests::board), field("people", &Bests::people),
                  field("of_team", &Bests::of_team), field("of_server", &Bests::of_server));
  }
};

}  // namespace mastaba::results
