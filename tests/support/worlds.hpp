#pragma once

#include <iosfwd>
#include <map>
#include <string>
#include <vector>

#include "mastaba/sim/game.hpp"
#include "mastaba/sim/level.hpp"

namespace mastaba {

void PrintTo(Fixed value, std::ostream* out);
void PrintTo(Vec2 value, std::ostream* out);
void PrintTo(EntityId value, std::ostream* out);

namespace test {

using Rows = std::vector<std::string>;

// A level of 16 px tiles: '#' is solid, '-' one-way, '^' spikes and '~' an updraft. Each letter in `objects`
// becomes a point at the middle of its cell's lower edge.
Level level_from(const Rows& rows, const std::map<char, Traits>& objects = {});

constexpr Vec2 feet_in(int column, int row) { return {column * 16 + 8, row * 16 + 16}; }

// Made as a loader would make it: from described fields alone, in another order, with junk in all padding.
WorldState rebuilt(const WorldState& world);

// The name of a component that is out of its description's range, or nothing.
std::string invalid_component(const WorldState& world);

// Throws when the game has no such tuning key.
const Field& tuning_key(const Game& game, std::string_view name);

}  // namespace test
}  // namespace mastaba
