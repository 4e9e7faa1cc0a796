#include <fmt/core.h>
#include <zstd.h>

#include "level/codec.hpp"
#include "level/limits.hpp"
#include "level/validate.hpp"
#include "level_generated.h"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

// Each part is at most two tables: itself and its traits. There may be an object layer for each object.
constexpr auto max_tables = static_cast<flatbuffers::uoffset_t>(
    2 * (1 + level_limits::tilesets.most + level_limits::tiles.most + level_limits::collision_shapes.most +
         level_limits::layers.most + 2 * level_limits::objects.most) +
    level_limits::properties.most);
constexpr flatbuffers::uoffset_t max_table_depth = 6;  // level, tileset, tile, shape, traits, property

// Copies a verified buffer. Many tables may point at one string or vector, so the copies are counted.
class LevelUnpacker {
 public:
  Level level(const level_format::Level& from) {
    return {.name = text(from.name()),
            .traits = traits(*from.traits()),
            .width_tiles = from.width_tiles(),
            .height_tiles = from.height_tiles(),
            .tile_width_px = from.tile_width_px(),
            .tile_height_px = from.tile_height_px(),
            .origin_column = from.origin_column(),
            .origin_row = from.origin_row(),
            .tilesets = all(from.tilesets(), &LevelUnpacker::tileset),
            .layers = all(from.layers(), &LevelUnpacker::layer),
            .objects = all(from.objects(), &LevelUnpacker::object),
            .object_layers = all(from.object_layers(), &LevelUnpacker::object_layer),
            .draws_leftward = from.draws_leftward(),
            .draws_upward = from.draws_upward()};
  }

 private:
  static Vec2 vector(std::int32_t x, std::int32_t y) { return {Fixed::from_raw(x), Fixed::from_raw(y)}; }

  template <class Table, class Part>
  std::vector<Part> all(const flatbuffers::Vector<flatbuffers::Offset<Table>>* tables,
                        Part (LevelUnpacker::*unpack)(const Table&)) {
    std::vector<Part> parts;
    if (tables == nullptr) return parts;
    parts.reserve(tables->size());
    for (const Table* table : *tables) parts.push_back((this->*unpack)(*table));
    return parts;
  }

  std::string text(const flatbuffers::String* from) {
    if (from == nullptr) throw InputError("a text property has no text");
    text_bytes_.spend(from->size());
    return from->str();
  }

  Property property(const level_format::Property& from) {
    switch (from.kind()) {
      case level_format::Kind::Bool:
        return {text(from.name()), from.number() != 0};
      case level_format::Kind::Integer:
        return {text(from.name()), from.number()};
      case level_format::Kind::Fixed:
        return {text(from.name()), Fixed::from_raw(from.number())};
      case level_format::Kind::Text:
        return {text(from.name()), text(from.text())};
    }
    throw InputError("a property is of an unknown kind");
  }

  Traits traits(const level_format::Description& from) {
    return {text(from.class_name()), all(from.properties(), &LevelUnpacker::property)};
  }

  Tile tile(const level_format::Tile& from) {
    return {.id = from.id(),
            .traits = traits(*from.traits()),
            .image = text(from.image()),
            .image_area = {vector(from.image_left(), from.image_top()),
                           vector(from.image_right(), from.image_bottom())},
            .shapes = all(from.shapes(), &LevelUnpacker::object)};
  }

  Tileset tileset(const level_format::Tileset& from) {
    return {.name = text(from.name()),
            .first_gid = from.first_gid(),
            .tile_width_px = from.tile_width_px(),
            .tile_height_px = from.tile_height_px(),
            .columns = from.columns(),
            .margin_px = from.margin_px(),
            .spacing_px = from.spacing_px(),
            .image = text(from.image()),
            .tiles = all(from.tiles(), &LevelUnpacker::tile),
            .traits = from.traits() != nullptr ? traits(*from.traits()) : Traits{},
            .offset_px = vector(from.offset_x(), from.offset_y()),
            .fits_grid = from.fits_grid(),
            .keeps_aspect = from.keeps_aspect()};
  }

  TileLayer layer(const level_format::TileLayer& from) {
    cells_.spend(from.cells()->size());
    TileLayer layer{.name = text(from.name()),
                    .traits = traits(*from.traits()),
                    .visible = from.visible(),
                    .offset_px = vector(from.offset_x(), from.offset_y()),
                    .tint_rgba = from.tint_rgba()};
    layer.cells.reserve(from.cells()->size());
    for (const std::uint32_t bits : *from.cells()) layer.cells.push_back({bits});
    return layer;
  }

  std::vector<Vec2> outline(const flatbuffers::Vector<const level_format::Point*>* from) {
    if (from == nullptr) return {};
    points_.spend(from->size());
    std::vector<Vec2> points;
    points.reserve(from->size());
    for (const level_format::Point* point : *from) points.push_back(vector(point->x(), point->y()));
    return points;
  }

  LevelObject object(const level_format::Object& from) {
    return {.id = from.id(),
            .name = text(from.name()),
            .traits = traits(*from.traits()),
            .bounds = {vector(from.left(), from.top()), vector(from.right(), from.bottom())},
            .cell = {from.cell()},
            .outline = outline(from.outline()),
            .is_line = from.is_line(),
            .visible = from.visible(),
            .layer = from.layer(),
            .draw_order = from.draw_order()};
  }

  ObjectLayer object_layer(const level_format::ObjectLayer& from) {
    return {text(from.name()), traits(*from.traits()), from.tint_rgba(), from.layers_below()};
  }

  LevelTally text_bytes_{level_limits::text_bytes};
  LevelTally cells_{level_limits::cells};
  LevelTally points_{level_limits::points};
};

Level unpack_level(std::span<const std::uint8_t> plain) {
  flatbuffers::Verifier verifier(plain.data(), plain.size(), max_table_depth, max_tables);
  if (!level_format::VerifyLevelBuffer(verifier)) throw InputError("it is damaged, or not a level");
  const level_format::Level& stored = *level_format::GetLevel(plain.data());
  if (stored.version() != level_format_version) {
    throw InputError(fmt::format("it has format version {}, and this program reads version {}",
                                 stored.version(), level_format_version));
  }
  Level level = LevelUnpacker().level(stored);
  validate_level(level);
  return level;
}

}  // namespace

Level decode_level(std::span<const std::byte> bytes) try {
  const auto size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
  if (size == ZSTD_CONTENTSIZE_ERROR || size == ZSTD_CONTENTSIZE_UNKNOWN)
    throw InputError("it is not a level");
  if (size > level_limits::encoded_bytes || bytes.size() > level_limits::encoded_bytes) {
    throw InputError(fmt::format("more than the limit of {} bytes", level_limits::encoded_bytes));
  }
  // Left unfilled, so that a header which only claims a great size costs nothing.
  const auto plain = std::make_unique_for_overwrite<std::uint8_t[]>(size);  // NOLINT(*-avoid-c-arrays)
  if (ZSTD_decompress(plain.get(), size, bytes.data(), bytes.size()) != size) {
    throw InputError("it is cut off or damaged");
  }
  return unpack_level({plain.get(), static_cast<std::size_t>(size)});
} catch (const InputError& error) {
  throw InputError(fmt::format("cannot use the encoded level: {}", error.what()));
}

}  // namespace mastaba
