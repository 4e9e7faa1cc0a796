#pragma once

#include <cstddef>

#include "mastaba/sim/level.hpp"

namespace mastaba {

// The figures of `mastaba map info`, under the names that it prints. Hidden layers count.
struct LevelSummary {
  int width = 0;  // in tiles
  int height = 0;
  int tile_w = 0;  // in pixels
  int tile_h = 0;
  std::size_t cells = 0;  // that are not empty, over all layers
  std::size_t objects = 0;

  friend bool operator==(const LevelSummary&, const LevelSummary&) = default;
};

LevelSummary summarize_level(const Level& level);

}  // namespace mastaba
