#include "mastaba/sim/terrain.hpp"

#include <unordered_map>

#include "mastaba/sim/level.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

// Twice the largest map. Without it, a few kilobytes of rectangles could take hours to mark.
constexpr std::int64_t max_covered_cells = std::int64_t{64} << 20;

// A class, or a property of that name which is true.
TileFlags flags_of(const Traits& traits, std::span<const std::string_view> game_classes) {
  TileFlags flags = tile_class_named(traits.class_name, game_classes);
  for (const Property& property : traits.properties) {
    const bool* ticked = std::get_if<bool>(&property.value);
    if (ticked != nullptr && *ticked) flags |= tile_class_named(property.name, game_classes);
  }
  return flags;
}

}  // namespace

TileFlags tile_class_named(std::string_view name, std::span<const std::string_view> game_classes) {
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
  std::unordered_map<std::uint32_t, TileFlags> by_gid;
  for (const TileLayer& layer : level.layers) {
    const TileFlags of_layer = flags_of(layer.traits, game_classes);
    const int shift_x = (layer.offset_px.x / tile_width_px_).round();
    const int shift_y = (layer.offset_px.y / tile_height_px_).round();
    for (int index = 0; index < std::ssize(layer.cells); ++index) {
      const Cell drawn = layer.cells[index];
      if (drawn.gid() == 0) continue;
      const auto [known, is_new] = by_gid.try_emplace(drawn.gid());
      const Tile* tile = is_new ? level.tile_of(drawn) : nullptr;
      if (tile != nullptr) known->second = flags_of(tile->traits, game_classes);
      mark(index % columns_ + shift_x, index / columns_ + shift_y, of_layer | known->second);
    }
  }
  std::int64_t covered_cells = 0;
  for (const LevelObject& object : level.objects) {
    const TileFlags flags = flags_of(object.traits, game_classes);
    if (flags == 0) continue;
    const Box centres = object.bounds.moved({Fixed(tile_width_px_) / 2, Fixed(tile_height_px_) / 2});
    const auto cells_along = [&](Axis axis) {
      return std::int64_t{cell(axis, centres.max[axis])} - cell(axis, centres.min[axis]);
    };
    // A row without columns takes its time too.
    covered_cells += cells_along(Axis::Y) * std::max<std::int64_t>(cells_along(Axis::X), 1);
    if (covered_cells > max_covered_cells) {
      throw InputError("the map's rectangles with a tile class cover more than the limit of " +
                       std::to_string(max_covered_cells) + " cells, overlaps included");
    }
    for (int row = cell(Axis::Y, centres.min.y); row < cell(Axis::Y, centres.max.y); ++row) {
      for (int column = cell(Axis::X, centres.min.x); column < cell(Axis::X, centres.max.x); ++column) {
        mark(column, row, flags);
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
