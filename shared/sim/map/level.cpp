#include "mastaba/sim/level.hpp"

#include <algorithm>

namespace mastaba {

std::string name_key(std::string_view name) {
  std::string kept;
  for (const char letter : name) {
    if (letter == ' ' || letter == '\t' || letter == '-' || letter == '_') continue;
    kept += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return kept;
}

bool same_name(std::string_view a, std::string_view b) { return name_key(a) == name_key(b); }

const Property* Traits::find(std::string_view name) const {
  for (const Property& property : properties) {
    if (same_name(property.name, name)) return &property;
  }
  return nullptr;
}

const Tileset* Level::tileset_of(Cell cell) const {
  const auto after = std::ranges::upper_bound(tilesets, cell.gid(), {}, &Tileset::first_gid);
  return cell.gid() == 0 || after == tilesets.begin() ? nullptr : &*(after - 1);
}

const Tile* Level::tile_of(Cell cell) const {
  const Tileset* tileset = tileset_of(cell);
  if (tileset == nullptr) return nullptr;
  const std::uint32_t id = cell.gid() - tileset->first_gid;
  const auto found = std::ranges::lower_bound(tileset->tiles, id, {}, &Tile::id);
  return found != tileset->tiles.end() && found->id == id ? &*found : nullptr;
}

const ObjectLayer* Level::layer_of(const LevelObject& object) const {
  return object.layer == 0 || object.layer > object_layers.size() ? nullptr
                                                                  : &object_layers[object.layer - 1];
}

}  // namespace mastaba
