#pragma once

#include <cstdint>
#include <vector>

#include "mastaba/sim/level.hpp"
#include "mastaba/sim/terrain.hpp"

namespace mastaba {

// Columns and rows, each from the first to before the end. They may reach one cell beyond the level.
struct CellBlock {
  int first_column = 0;
  int end_column = 0;
  int first_row = 0;
  int end_row = 0;

  bool empty() const { return first_column >= end_column || first_row >= end_row; }
};

bool has_slanted_edge(const LevelObject& object);

// The cells whose centres a box covers.
CellBlock cells_in(const Terrain& grid, const Box& box);

// Finds the cells that a level's shapes mark. It throws InputError once they pass a limit together.
class ShapeRasterizer {
 public:
  // Twice the largest map. Without it, a few kilobytes of shapes could take hours to mark.
  static constexpr std::int64_t max_covered_cells = std::int64_t{64} << 20;
  // What it counts when an outline crosses a row or a column, which takes memory and sorting.
  static constexpr std::int64_t cells_per_crossing = 8;

  explicit ShapeRasterizer(const Terrain& grid) : grid_(grid) {}

  // The cells whose centres the object covers. Where an outline is too thin for that, ground takes the row
  // whose top is nearest to its own, and anything else takes the cells that it touches.
  std::vector<CellBlock> cells_of(const LevelObject& object, TileFlags flags);

 private:
  // Where an outline crosses the line through the centres of a column or a row.
  struct Crossing {
    int lane = 0;
    Fixed at;

    friend auto operator<=>(const Crossing&, const Crossing&) = default;
  };

  std::vector<Crossing> crossings_of(const LevelObject& object, Axis axis);
  void scan(const LevelObject& object, Axis axis, bool is_ground, std::vector<CellBlock>& blocks);
  void spend(std::int64_t cells);

  const Terrain& grid_;
  std::int64_t covered_cells_ = 0;
};

}  // namespace mastaba
