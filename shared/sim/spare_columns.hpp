#pragma once

#include <algorithm>

#include "mastaba/sim/game.hpp"

namespace mastaba {

// Whether the game has room for one of the engine's optional components. They take the last of the 64
// columns, and only those that the game leaves free.
template <class Component>
bool has_column(const Game& game) {
  const std::vector<Description>& types = game.components().types;
  return std::any_of(types.rbegin(), types.rend(),
                     [](const Description& type) { return type.key == type_key<Component>; });
}

}  // namespace mastaba
