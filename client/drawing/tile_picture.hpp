#pragma once

#include "mastaba/client/sprites.hpp"
#include "mastaba/sim/level.hpp"

namespace mastaba {

// One tile's part of an image, and how Tiled lays it into a cell or an object.
struct TilePicture {
  const Sprite* image = nullptr;
  Rect area;
  const Tileset* tileset = nullptr;
  Cell cell;  // for its flips

  // In a tile layer, it stands on the bottom left corner of its cell.
  Rect target_in(const Rect& cell_area) const;
  // All that it can cover as this object, in the level's pixels.
  Rect extent_as(const LevelObject& object) const;

  // Both return the work that they did, in pixels.
  std::int64_t paint(Sprite& picture, const Rect& target, std::uint32_t tint_rgba) const;
  std::int64_t paint_as(Sprite& picture, Point corner, const LevelObject& object,
                        std::uint32_t tint_rgba) const;
};

}  // namespace mastaba
