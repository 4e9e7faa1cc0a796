#include "mastaba/detail/small_bytes.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "mastaba/sim/level.hpp"
#include "mastaba/sim/terrain.hpp"

namespace mastaba {
namespace {

TEST(SmallBytes, ExactlyTheBytesAskedForAreCopiedAndCompared) {
  using Row = std::array<std::byte, 42>;
  for (std::size_t size = 0; size <= 40; ++size) {
    Row ones;
    ones.fill(std::byte{1});
    Row copy{};
    copy_small(&copy[1], &ones[1], size);
    for (std::size_t at = 0; at < copy.size(); ++at) {
      const bool inside = at >= 1 && at <= size;
      EXPECT_EQ(copy[at] == std::byte{1}, inside);
      Row changed = ones;
      changed[at] = std::byte{2};
      EXPECT_EQ(same_small(&changed[1], &ones[1], size), !inside);
    }
  }
}

TEST(TerrainCells, AreFoundExactlyAtEveryEdgeForAnyTileSize) {
  for (const int tile_px : {1, 3, 7, 16, 24, 127, 16'383}) {
    const int columns = std::min(4096, 500'000 / tile_px);
    const Terrain terrain(
        {.width_tiles = columns, .height_tiles = 1, .tile_width_px = tile_px, .tile_height_px = 1}, {});
    for (int column = 1; column < columns; ++column) {
      ASSERT_EQ(terrain.cell(Axis::X, column * tile_px), column);
      ASSERT_EQ(terrain.last_cell(Axis::X, column * tile_px), column - 1);
    }
  }
}

}  // namespace
}  // namespace mastaba
