#pragma once

#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "mastaba/sim/level.hpp"
#include "mastaba/sim/terrain.hpp"

namespace mastaba {

// The tile classes that a designer gave to each part of a level, directly or through what holds that part.
class Marks {
 public:
  Marks(const Level& level, std::span<const std::string_view> game_classes);

  // A class, or a property of that name which is true.
  TileFlags of(const Traits& traits) const;
  // Those of the tile and its collision shapes, or else of its tileset.
  TileFlags of(Cell cell);
  // An object without a class or such a property takes those of its tile, or else of its layer.
  TileFlags of(const LevelObject& object);

 private:
  // Whether it names a tile class at all. `solid = false` does, and so keeps a part from inheriting.
  bool decides(const Traits& traits) const;

  const Level& level_;
  std::span<const std::string_view> game_classes_;
  std::vector<TileFlags> by_tileset_;
  std::vector<TileFlags> by_object_layer_;
  std::unordered_map<std::uint32_t, TileFlags> by_gid_;
};

}  // namespace mastaba
