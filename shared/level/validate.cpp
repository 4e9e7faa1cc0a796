#include "level/validate.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "level/limits.hpp"
#include "sim/input_error.hpp"
#include "text/utf8.hpp"

namespace mastaba {
namespace {

void require(bool holds, const char* otherwise) {
  if (!holds) throw InputError(otherwise);
}

void require_within(const LevelLimit& limit, std::size_t amount) {
  if (amount > limit.most) throw InputError(limit.refusal());
}

bool between(int value, int lowest, int highest) { return lowest <= value && value <= highest; }

class ContentCheck {
 public:
  void text(std::string_view text) {
    text_bytes_.spend(text.size());
    require(is_utf8(text), "a name or text is not UTF-8");
  }

  void traits(const Traits& traits) {
    text(traits.class_name);
    properties_.spend(traits.properties.size());
    for (const Property& property : traits.properties) {
      text(property.name);
      if (const auto* value = std::get_if<std::string>(&property.value)) text(*value);
    }
  }

  void object(const LevelObject& object) {
    const auto& [min, max] = object.bounds;
    require(min.x <= max.x && min.y <= max.y, "an object has a negative size");
    text(object.name);
    traits(object.traits);
    points_.spend(object.outline.size());
  }

  void tileset(const Tileset& tileset) {
    text(tileset.name);
    traits(tileset.traits);
    text(tileset.image);
    require(tileset.first_gid != 0 && Cell{tileset.first_gid}.gid() == tileset.first_gid,
            "a tileset's first tile number is out of range");
    for (const int length : {tileset.tile_width_px, tileset.tile_height_px, tileset.columns,
                             tileset.margin_px, tileset.spacing_px}) {
      require(between(length, 0, level_limits::tile_size_px), "a tileset's measures are out of range");
    }
    tiles_.spend(tileset.tiles.size());
    require(std::ranges::is_sorted(tileset.tiles, {}, &Tile::id), "a tileset's tiles are out of order");
    for (const Tile& tile : tileset.tiles) {
      text(tile.image);
      traits(tile.traits);
      shapes_.spend(tile.shapes.size());
      for (const LevelObject& shape : tile.shapes) object(shape);
    }
  }

 private:
  LevelTally text_bytes_{level_limits::text_bytes};
  LevelTally properties_{level_limits::properties};
  LevelTally tiles_{level_limits::tiles};
  LevelTally shapes_{level_limits::collision_shapes};
  LevelTally points_{level_limits::points};
};

std::size_t area_of(const Level& level) {
  return static_cast<std::size_t>(level.width_tiles) * level.height_tiles;
}

}  // namespace

void validate_level_size(const Level& level, std::size_t layer_count) {
  using namespace level_limits;
  require(level.width_tiles > 0 && level.height_tiles > 0, "the map's width and height must be positive");
  require(between(level.tile_width_px, 1, tile_size_px) && between(level.tile_height_px, 1, tile_size_px),
          "the map's tile size is out of range");
  require(between(level.origin_column, -origin_tiles, origin_tiles) &&
              between(level.origin_row, -origin_tiles, origin_tiles),
          "the map's origin is out of range");
  const auto width_px = std::int64_t{level.width_tiles} * level.tile_width_px;
  const auto height_px = std::int64_t{level.height_tiles} * level.tile_height_px;
  if (std::max(width_px, height_px) > extent_px) {
    throw InputError(fmt::format("the map measures {} x {} pixels; the limit is {} each way", width_px,
                                 height_px, extent_px));
  }
  require_within(layers, layer_count);
  // A game keeps a grid of its own, even for a map without tile layers.
  require_within(cells, area_of(level) * std::max<std::size_t>(layer_count, 1));
}

void validate_level(const Level& level) {
  validate_level_size(level, level.layers.size());
  require_within(level_limits::tilesets, level.tilesets.size());
  require_within(level_limits::objects, level.objects.size());
  require(std::ranges::is_sorted(level.tilesets, {}, &Tileset::first_gid), "the tilesets are out of order");

  ContentCheck check;
  check.text(level.name);
  check.traits(level.traits);
  for (const Tileset& tileset : level.tilesets) check.tileset(tileset);
  for (const TileLayer& layer : level.layers) {
    require(layer.cells.size() == area_of(level), "a layer's size differs from the map's");
    check.text(layer.name);
    check.traits(layer.traits);
  }
  require(level.object_layers.size() <= level_limits::objects.most, "there are too many object layers");
  for (const ObjectLayer& layer : level.object_layers) {
    require(layer.layers_below <= level.layers.size(),
            "an object layer lies on tile layers that are not there");
    check.text(layer.name);
    check.traits(layer.traits);
  }
  for (const LevelObject& object : level.objects) {
    require(object.layer <= level.object_layers.size(), "an object's layer is not there");
    check.object(object);
  }
}

}  // namespace mastaba
