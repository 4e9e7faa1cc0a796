#pragma once

#include <optional>
#include <string_view>

#include "mastaba/client/shapes.hpp"

namespace mastaba {

// A sound that a game wants played.
struct Cue {
  std::string_view sound;
  std::optional<Point> place;  // in the level; without one it is heard everywhere, in the middle
  bool own = false;            // it concerns the player, and so goes before the sounds of others
  double gain = 1;             // from 0 to 1
};

}  // namespace mastaba
