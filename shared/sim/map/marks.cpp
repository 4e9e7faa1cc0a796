#include "sim/map/marks.hpp"

#include <algorithm>

namespace mastaba {

Marks::Marks(const Level& level, std::span<const std::string_view> game_classes)
    : level_(level), game_classes_(game_classes) {
  for (const Tileset& tileset : level.tilesets) by_tileset_.push_back(of(tileset.traits));
  for (const ObjectLayer& layer : level.object_layers) by_object_layer_.push_back(of(layer.traits));
}

TileFlags Marks::of(const Traits& traits) const {
  TileFlags flags = tile_class_named(traits.class_name, game_classes_);
  for (const Property& property : traits.properties) {
    const bool* ticked = std::get_if<bool>(&property.value);
    if (ticked != nullptr && *ticked) flags |= tile_class_named(property.name, game_classes_);
  }
  return flags;
}

bool Marks::decides(const Traits& traits) const {
  return of(traits) != 0 || std::ranges::any_of(traits.properties, [&](const Property& property) {
           return std::holds_alternative<bool>(property.value) &&
                  tile_class_named(property.name, game_classes_) != 0;
         });
}

TileFlags Marks::of(Cell cell) {
  const auto [known, is_new] = by_gid_.try_emplace(cell.gid());
  TileFlags& flags = known->second;
  if (!is_new) return flags;
  const Tile* tile = level_.tile_of(cell);
  if (tile != nullptr) {
    flags = of(tile->traits);
    for (const LevelObject& shape : tile->shapes) flags |= of(shape.traits);
    if (flags != 0 || decides(tile->traits)) return flags;
  }
  if (const Tileset* tileset = level_.tileset_of(cell)) flags = by_tileset_[tileset - level_.tilesets.data()];
  return flags;
}

TileFlags Marks::of(const LevelObject& object) {
  if (!object.traits.class_name.empty() || decides(object.traits)) return of(object.traits);
  const TileFlags of_tile = of(object.cell);
  if (of_tile != 0 || level_.layer_of(object) == nullptr) return of_tile;
  return by_object_layer_[object.layer - 1];
}

}  // namespace mastaba
