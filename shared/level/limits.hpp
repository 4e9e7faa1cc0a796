#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "sim/input_error.hpp"

namespace mastaba {

struct LevelLimit {
  std::size_t most = 0;
  std::string_view what;

  std::string refusal() const {
    return "more than the limit of " + std::to_string(most) + " " + std::string(what);
  }
};

// A running total against a limit.
class LevelTally {
 public:
  explicit LevelTally(LevelLimit limit) : limit_(limit) {}

  // False, with nothing added, if that would pass the limit.
  [[nodiscard]] bool add(std::size_t amount) {
    if (amount > limit_.most - total_) return false;
    total_ += amount;
    return true;
  }
  // The same, but it throws InputError with the refusal.
  void spend(std::size_t amount) {
    if (!add(amount)) throw InputError(limit_.refusal());
  }

  const LevelLimit& limit() const { return limit_; }

 private:
  LevelLimit limit_;
  std::size_t total_ = 0;
};

// docs/map-files.md lists these too.
namespace level_limits {

constexpr std::size_t mebi = std::size_t{1} << 20;

// Of any level, read or decoded.
constexpr int extent_px = 524'287;  // the greatest whole Fixed
constexpr int tile_size_px = 16'384;
constexpr int origin_tiles = 1'000'000'000;
constexpr LevelLimit cells{32 * mebi, "cells (width x height x tile layers)"};
constexpr LevelLimit layers{1'024, "tile layers"};
constexpr LevelLimit tilesets{1'024, "tilesets"};
constexpr LevelLimit tiles{100'000, "tiles with a class, properties, collision shapes or their own image"};
constexpr LevelLimit collision_shapes{250'000, "collision shapes of tiles"};
constexpr LevelLimit objects{100'000, "objects"};
constexpr LevelLimit points{4 * mebi, "points of shapes"};
constexpr LevelLimit properties{500'000, "properties, inherited ones included"};
constexpr LevelLimit text_bytes{16 * mebi, "bytes of names and text, inherited ones included"};
constexpr std::size_t encoded_bytes = 256 * mebi;  // compressed or not; room for all of the above at once

// Of the images that a level carries. One that would pass these is left out.
constexpr std::size_t image_side_px = 8'192;
constexpr LevelLimit image_pixels{16 * mebi, "pixels in a map's images"};
constexpr LevelLimit image_bytes{8 * mebi, "bytes in a map's images"};

// Of Tiled's files.
constexpr LevelLimit files{4'096, "files in a map with its tilesets and templates"};
constexpr LevelLimit file_bytes{128 * mebi, "bytes in a map with its tilesets and templates"};
constexpr LevelLimit nodes{10'000'000, "elements and attributes in a file"};
constexpr LevelLimit nesting{64, "levels of nested groups or properties"};

}  // namespace level_limits
}  // namespace mastaba
