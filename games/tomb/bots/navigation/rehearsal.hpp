#pragma once

#include "tomb/bots/navigation/program.hpp"
#include "tomb/bots/navigation/sandbox.hpp"

namespace tomb::navigation {

constexpr int longest_move_ticks = 10 * ticks_per_second;

using Touches = List<LandmarkId, 4>;

// What came of a move in the sandbox.
struct Rehearsal {
  std::optional<Place> end;  // nothing if the hero was hurt, or never came to a place
  int ticks = 0;
  Touches touches;                     // what it can collect on the way
  std::optional<LandmarkId> platform;  // one whose timing could change all this
};

// Runs the pilot on the sandbox's hero until that comes to another place, or back to its own.
// Appends the hero's feet after each tick to `trail`, if there is one.
Rehearsal rehearse(Sandbox& sandbox, Pilot pilot, std::vector<Vec2>* trail = nullptr);

}  // namespace tomb::navigation
