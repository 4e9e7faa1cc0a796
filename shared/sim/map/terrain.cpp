#include "mastaba/sim/terrain.hpp"

#include "mastaba/sim/level.hpp"
#include "sim/map/marks.hpp"
#include "sim/map/shape_cells.hpp"

namespace mastaba {

TileFlags tile_class_named(std::string_view name, std::span<const std::string_view> game_classes) {
  if (name.empty()) return 0;
  if (same_name(name, "solid")) return solid_tile;
  if (same_name(name, "one_way")) return one_way_tile;
  for (int position = 0; position < std::ssize(game_classes); ++position) {
    if (same_name(name, game_classes[position])) return game_tile(position);
  }
  return 0;
}

Terrain::Terrain(const Level& level, std::span<const std::string_view> game_classes)
    : columns_(level.width_tiles),
      rows_(level.height_tiles),
      tile_width_px_(level.tile_width_px),
      tile_height_px_(level.tile_height_px),
      flags_(static_cast<std::size_t>(columns_) * rows_) {
  Marks marks(level, game_classes);
  for (const TileLayer& layer : level.layers) {
    const TileFlags of_layer = marks.of(layer.traits);
    const int shift_x = (layer.offset_px.x / tile_width_px_).round();
    const int shift_y = (layer.offset_px.y / tile_height_px_).round();
    for (int index = 0; index < std::ssize(layer.cells); ++index) {
      const Cell drawn = layer.cells[index];
      if (drawn.gid() == 0) continue;
      mark(index % columns_ + shift_x, index / columns_ + shift_y, of_layer | marks.of(drawn));
    }
  }
  ShapeRasterizer rasterizer(*this);
  for (const LevelObject& object : level.objects) {
    const TileFlags flags = marks.of(object);
    if (flags == 0) continue;
    for (const CellBlock& block : rasterizer.cells_of(object, flags)) {
      for (int row = block.first_row; row < block.end_row; ++row) {
        for (int column = block.first_column; column < block.end_column; ++column) mark(column, row, flags);
      }
    }
  }
}

void Terrain::mark(int column, int row, TileFlags flags) {
  if (column < 0 || row < 0 || column >= columns_ || row >= rows_) return;
  flags_[static_cast<std::size_t>(row) * columns_ + column] |= flags;
}

TileFlags Terrain::under(const Box& box) const {
  TileFlags flags = 0;
  const int first_column = cell(Axis::X, box.min.x);
  const int last_column = last_cell(Axis::X, box.max.x);
  const int last_row = last_cell(Axis::Y, box.max.y);
  for (int row = cell(Axis::Y, box.min.y); row <= last_row; ++row) {
    for (int column = first_column; column <= last_column; ++column) flags |= at(column, row);
  }
  return flags;
}

}  // namespace mastaba
