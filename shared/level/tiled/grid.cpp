#include "level/tiled/grid.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "level/tiled/cells.hpp"
#include "level/validate.hpp"
#include "sim/input_error.hpp"

namespace mastaba::tiled {
namespace {

// Visits the column, row and content of each cell that is not empty.
template <class Visit>
void each_tile(const Patch& patch, Visit visit) {
  auto cell = patch.cells.begin();
  for (int row = patch.row; row < patch.row + patch.height; ++row) {
    for (int column = patch.column; column < patch.column + patch.width; ++column) {
      if (cell->gid() != 0) visit(column, row, *cell);
      ++cell;
    }
  }
}

std::vector<Cell> lay_out(std::vector<Patch> patches, const Level& level) {
  if (patches.size() == 1) {
    Patch& only = patches.front();
    if (only.column == level.origin_column && only.row == level.origin_row &&
        only.width == level.width_tiles && only.height == level.height_tiles) {
      return std::move(only.cells);
    }
  }
  std::vector<Cell> cells(static_cast<std::size_t>(level.width_tiles) * level.height_tiles);
  for (const Patch& patch : patches) {
    each_tile(patch, [&](int column, int row, Cell cell) {
      const int x = column - level.origin_column;
      const int y = row - level.origin_row;
      if (x < 0 || x >= level.width_tiles || y < 0 || y >= level.height_tiles) {
        patch.source.fail(fmt::format("the tile at ({}, {}) lies outside the map", column, row));
      }
      cells[static_cast<std::size_t>(y) * level.width_tiles + x] = cell;
    });
  }
  return cells;
}

}  // namespace

void Grid::read_layer(const Element& layer) {
  if (layers_.size() == level_limits::layers.most) layer.fail(level_limits::layers.refusal());
  const Element data = layer.child("data");
  if (!data) layer.fail("the layer has no tile data");

  std::vector<Patch>& patches = layers_.emplace_back();
  if (data.child("chunk")) {
    infinite_ = map_.flag("infinite", true);
    data.each("chunk", [&](const Element& chunk) { patches.push_back(read_patch(chunk, data, chunk)); });
  } else if (!infinite_ || data.child("tile") || !trimmed(data.content()).empty()) {
    patches.push_back(read_patch(layer, data, data));
  }
}

Patch Grid::read_patch(const Element& sized, const Element& data, const Element& holder) {
  using level_limits::extent_px;
  constexpr int farthest = level_limits::origin_tiles - extent_px;
  Patch patch{.source = sized,
              .column = sized.whole<int>("x", -farthest, farthest, 0),
              .row = sized.whole<int>("y", -farthest, farthest, 0),
              .width = sized.whole<int>("width", 1, extent_px),
              .height = sized.whole<int>("height", 1, extent_px)};
  const std::size_t count = static_cast<std::size_t>(patch.width) * patch.height;
  sized.spend(cells_, count);
  patch.cells = decode_cells(data, holder, count);
  return patch;
}

void Grid::fit_to_cells(Level& level) const {
  int left = std::numeric_limits<int>::max();
  int top = left;
  int right = std::numeric_limits<int>::min();
  int bottom = right;
  for (const std::vector<Patch>& patches : layers_) {
    for (const Patch& patch : patches) {
      each_tile(patch, [&](int column, int row, Cell /*cell*/) {
        left = std::min(left, column);
        top = std::min(top, row);
        right = std::max(right, column);
        bottom = std::max(bottom, row);
      });
    }
  }
  if (left > right) left = top = right = bottom = 0;
  level.origin_column = left;
  level.origin_row = top;
  level.width_tiles = right - left + 1;
  level.height_tiles = bottom - top + 1;
}

void Grid::fill(Level& level) {
  level.tile_width_px = map_.whole<int>("tilewidth", 1, level_limits::tile_size_px);
  level.tile_height_px = map_.whole<int>("tileheight", 1, level_limits::tile_size_px);
  if (infinite_) {
    fit_to_cells(level);
  } else {
    level.width_tiles = map_.whole<int>("width", 1, level_limits::extent_px);
    level.height_tiles = map_.whole<int>("height", 1, level_limits::extent_px);
  }
  try {
    validate_level_size(level, layers_.size());
  } catch (const InputError& error) {
    map_.fail(error.what());
  }
  for (std::size_t index = 0; index < layers_.size(); ++index) {
    level.layers[index].cells = lay_out(std::move(layers_[index]), level);
  }
}

}  // namespace mastaba::tiled
