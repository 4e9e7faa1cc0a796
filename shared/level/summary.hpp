#pragma once

#include <algorithm>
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

inline LevelSummary summarize_level(const Level& level) {
  LevelSummary summary{.width = level.width_tiles,
                       .height = level.height_tiles,
                       .tile_w = level.tile_width_px,
                       .tile_h = level.tile_height_px,
                       .objects = level.objects.size()};
  for (const TileLayer& layer : level.layers) {
    summary.cells += std::ranges::count_if(layer.cells, [](Cell cell) { return cell.gid() != 0; });
  }
  return summary;
}

}  // namespace mastaba
