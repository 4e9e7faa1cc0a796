#include "sim/map/shape_cells.hpp"

#include <algorithm>
#include <string>

#include "sim/input_error.hpp"

namespace mastaba {
namespace {

struct CellRun {
  int first = 0;
  int end = 0;
};

Fixed half_cell(const Terrain& grid, Axis axis) { return Fixed(grid.tile_px(axis)) / 2; }

CellRun centres_between(const Terrain& grid, Axis axis, Fixed from, Fixed to) {
  return {grid.cell(axis, from + half_cell(grid, axis)), grid.cell(axis, to + half_cell(grid, axis))};
}

// Like centres_between, but a span that misses every centre still gets a cell.
CellRun cells_between(const Terrain& grid, Axis axis, Fixed from, Fixed to, bool is_ground) {
  const CellRun centres = centres_between(grid, axis, from, to);
  if (centres.first < centres.end) return centres;
  if (is_ground) {
    const int nearest = axis == Axis::Y ? centres.first : grid.cell(axis, from + (to - from) / 2);
    return {nearest, nearest + 1};
  }
  // A line on the border of two cells takes the first, so that spikes drawn along a floor lie on it.
  const int last = grid.last_cell(axis, to);
  return {std::min(grid.cell(axis, from), last), last + 1};
}

}  // namespace

bool has_slanted_edge(const LevelObject& object) {
  const std::vector<Vec2>& points = object.outline;
  for (std::size_t index = object.is_line ? 1 : 0; index < points.size(); ++index) {
    const Vec2 edge = points[index] - points[index == 0 ? points.size() - 1 : index - 1];
    if (edge.x != 0 && edge.y != 0) return true;
  }
  return false;
}

CellBlock cells_in(const Terrain& grid, const Box& box) {
  const CellRun columns = centres_between(grid, Axis::X, box.min.x, box.max.x);
  const CellRun rows = centres_between(grid, Axis::Y, box.min.y, box.max.y);
  return {columns.first, columns.end, rows.first, rows.end};
}

void ShapeRasterizer::spend(std::int64_t cells) {
  covered_cells_ += cells;
  if (covered_cells_ > max_covered_cells) {
    throw InputError("the map's shapes with a tile class cover more than the limit of " +
                     std::to_string(max_covered_cells) + " cells, overlaps included");
  }
}

// A lane is a row or column that runs along `axis`. The result is sorted by lane, and then along it.
std::vector<ShapeRasterizer::Crossing> ShapeRasterizer::crossings_of(const LevelObject& object, Axis axis) {
  const Axis side = across(axis);
  const std::vector<Vec2>& points = object.outline;
  // All are counted first, so that a refusal takes no memory.
  for (std::size_t index = object.is_line ? 1 : 0; index < points.size(); ++index) {
    const auto [low, high] =
        std::minmax({points[index == 0 ? points.size() - 1 : index - 1][side], points[index][side]});
    const CellRun lanes = centres_between(grid_, side, low, high);
    spend(cells_per_crossing * (lanes.end - lanes.first));
  }
  std::vector<Crossing> crossings;
  for (std::size_t index = object.is_line ? 1 : 0; index < points.size(); ++index) {
    Vec2 from = points[index == 0 ? points.size() - 1 : index - 1];
    Vec2 to = points[index];
    if (to[side] < from[side]) std::swap(from, to);
    const CellRun lanes = centres_between(grid_, side, from[side], to[side]);
    for (int lane = std::max(lanes.first, 0); lane < lanes.end; ++lane) {
      const Fixed centre = Fixed(lane * grid_.tile_px(side)) + half_cell(grid_, side);
      // Differences of Fixed saturate, so the product fits.
      const std::int64_t advance =
          (to[axis] - from[axis]).raw() * (centre - from[side]).raw() / (to[side] - from[side]).raw();
      crossings.push_back({lane, Fixed::from_raw(from[axis].raw() + advance)});
    }
  }
  std::ranges::sort(crossings);
  return crossings;
}

// A closed outline crosses each lane an even number of times, and its inside lies between the two of a pair.
void ShapeRasterizer::scan(const LevelObject& object, Axis axis, bool is_ground,
                           std::vector<CellBlock>& blocks) {
  const std::vector<Crossing> crossings = crossings_of(object, axis);
  const std::size_t stride = object.is_line ? 1 : 2;
  for (std::size_t index = 0; index + stride <= crossings.size(); index += stride) {
    const auto [lane, from] = crossings[index];
    const Fixed to = crossings[index + stride - 1].at;
    const auto [first, end] = cells_between(grid_, axis, from, to, is_ground);
    blocks.push_back(axis == Axis::X ? CellBlock{first, end, lane, lane + 1}
                                     : CellBlock{lane, lane + 1, first, end});
  }
}

std::vector<CellBlock> ShapeRasterizer::cells_of(const LevelObject& object, TileFlags flags) {
  const bool is_ground = (flags & (solid_tile | one_way_tile)) != 0;
  std::vector<CellBlock> blocks;
  if (object.outline.empty()) {
    blocks.push_back(cells_in(grid_, object.bounds));
  } else {
    scan(object, Axis::Y, is_ground, blocks);
    scan(object, Axis::X, is_ground, blocks);
  }
  if (blocks.empty()) {
    const auto& [min, max] = object.bounds;
    const CellRun columns = cells_between(grid_, Axis::X, min.x, max.x, is_ground);
    const CellRun rows = cells_between(grid_, Axis::Y, min.y, max.y, is_ground);
    blocks.push_back({columns.first, columns.end, rows.first, rows.end});
  }
  for (const CellBlock& block : blocks) {
    // Looping over an empty row takes time too, so it counts as one cell.
    spend(std::int64_t{block.end_row - block.first_row} * std::max(block.end_column - block.first_column, 1));
  }
  return blocks;
}

}  // namespace mastaba
