#pragma once

#include <algorithm>

#include "mastaba/sim/game.hpp"

namespace mastaba {

// The engine's unhashed components take columns that the game leaves free, so a game that uses all lacks
// them.
template <class Component>
bool has_column(const Game& game) {
  const std::vector<Description>& types = game.components().types;
  return std::any_of(types.rbegin(), types.rend(),
                     [](const Description& type) { return type.key == type_key<Component>; });
}

}  // namespace mastaba
