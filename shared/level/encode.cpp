#include <fmt/format.h>
#include <zstd.h>

#include <memory>
#include <stdexcept>

#include "level/codec.hpp"
#include "level_generated.h"
#include "platform/sodium.hpp"

// Each part is built in a statement of its own: compilers evaluate arguments in different orders, and the
// order decides the bytes, and so the hash.
namespace mastaba {
namespace {

using Builder = flatbuffers::FlatBufferBuilder;

std::int32_t raw32(Fixed value) { return static_cast<std::int32_t>(value.raw()); }

template <class Part, class Table>
auto write_all(Builder& out, const std::vector<Part>& parts,
               flatbuffers::Offset<Table> (*write)(Builder&, const Part&)) {
  std::vector<flatbuffers::Offset<Table>> tables;
  tables.reserve(parts.size());
  for (const Part& part : parts) tables.push_back(write(out, part));
  return out.CreateVector(tables);
}

// An empty list is left out of the buffer.
template <class Part, class Table>
auto write_optional(Builder& out, const std::vector<Part>& parts,
                    flatbuffers::Offset<Table> (*write)(Builder&, const Part&)) {
  using List = flatbuffers::Offset<flatbuffers::Vector<flatbuffers::Offset<Table>>>;
  return parts.empty() ? List() : write_all(out, parts, write);
}

auto write_property(Builder& out, const Property& property) {
  using level_format::CreateProperty;
  using level_format::Kind;
  const auto name = out.CreateString(property.name);
  if (const auto* flag = std::get_if<bool>(&property.value)) {
    return CreateProperty(out, name, Kind::Bool, *flag ? 1 : 0);
  }
  if (const auto* whole = std::get_if<std::int64_t>(&property.value)) {
    return CreateProperty(out, name, Kind::Integer, *whole);
  }
  if (const auto* fixed = std::get_if<Fixed>(&property.value)) {
    return CreateProperty(out, name, Kind::Fixed, fixed->raw());
  }
  const auto text = out.CreateString(std::get<std::string>(property.value));
  return CreateProperty(out, name, Kind::Text, 0, text);
}

auto write_traits(Builder& out, const Traits& traits) {
  const auto class_name = out.CreateString(traits.class_name);
  const auto properties = write_all(out, traits.properties, write_property);
  return level_format::CreateDescription(out, class_name, properties);
}

flatbuffers::Offset<flatbuffers::Vector<const level_format::Point*>> write_outline(
    Builder& out, const std::vector<Vec2>& outline) {
  if (outline.empty()) return {};
  std::vector<level_format::Point> points;
  points.reserve(outline.size());
  for (const Vec2 point : outline) points.emplace_back(raw32(point.x), raw32(point.y));
  return out.CreateVectorOfStructs(points);
}

auto write_object(Builder& out, const LevelObject& object) {
  const auto name = out.CreateString(object.name);
  const auto traits = write_traits(out, object.traits);
  const auto outline = write_outline(out, object.outline);
  const auto& [min, max] = object.bounds;
  return level_format::CreateObject(out, object.id, name, traits, raw32(min.x), raw32(min.y), raw32(max.x),
                                    raw32(max.y), object.cell.bits, outline, object.is_line, object.visible,
                                    object.layer, object.draw_order);
}

auto write_tile(Builder& out, const Tile& tile) {
  const auto traits = write_traits(out, tile.traits);
  const auto image = out.CreateString(tile.image);
  const auto shapes = write_optional(out, tile.shapes, write_object);
  const auto& [min, max] = tile.image_area;
  return level_format::CreateTile(out, tile.id, traits, image, raw32(min.x), raw32(min.y), raw32(max.x),
                                  raw32(max.y), shapes);
}

auto write_tileset(Builder& out, const Tileset& tileset) {
  const auto name = out.CreateString(tileset.name);
  const auto image = out.CreateString(tileset.image);
  const auto tiles = write_all(out, tileset.tiles, write_tile);
  flatbuffers::Offset<level_format::Description> traits;
  if (tileset.traits != Traits{}) traits = write_traits(out, tileset.traits);
  return level_format::CreateTileset(out, name, tileset.first_gid, tileset.tile_width_px,
                                     tileset.tile_height_px, tileset.columns, tileset.margin_px,
                                     tileset.spacing_px, image, tiles, traits, raw32(tileset.offset_px.x),
                                     raw32(tileset.offset_px.y), tileset.fits_grid, tileset.keeps_aspect);
}

auto write_layer(Builder& out, const TileLayer& layer) {
  const auto name = out.CreateString(layer.name);
  const auto traits = write_traits(out, layer.traits);
  std::uint32_t* slots = nullptr;
  const auto cells = out.CreateUninitializedVector(layer.cells.size(), &slots);
  for (std::size_t i = 0; i < layer.cells.size(); ++i)
    flatbuffers::WriteScalar(slots + i, layer.cells[i].bits);
  return level_format::CreateTileLayer(out, name, traits, layer.visible, raw32(layer.offset_px.x),
                                       raw32(layer.offset_px.y), cells, layer.tint_rgba);
}

auto write_object_layer(Builder& out, const ObjectLayer& layer) {
  const auto name = out.CreateString(layer.name);
  const auto traits = write_traits(out, layer.traits);
  return level_format::CreateObjectLayer(out, name, traits, layer.tint_rgba, layer.layers_below);
}

flatbuffers::DetachedBuffer write_level(const Level& level) {
  Builder out;
  const auto name = out.CreateString(level.name);
  const auto traits = write_traits(out, level.traits);
  const auto tilesets = write_all(out, level.tilesets, write_tileset);
  const auto layers = write_all(out, level.layers, write_layer);
  const auto objects = write_all(out, level.objects, write_object);
  const auto object_layers = write_optional(out, level.object_layers, write_object_layer);
  const auto root = level_format::CreateLevel(
      out, level_format_version, name, traits, level.width_tiles, level.height_tiles, level.tile_width_px,
      level.tile_height_px, level.origin_column, level.origin_row, tilesets, layers, objects, object_layers,
      level.draws_leftward, level.draws_upward);
  level_format::FinishLevelBuffer(out, root);
  return out.Release();
}

}  // namespace

std::vector<std::byte> encode_level(const Level& level) {
  const flatbuffers::DetachedBuffer plain = write_level(level);
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  if (!context) throw std::bad_alloc();
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::vector<std::byte> packed(ZSTD_compressBound(plain.size()));
  const std::size_t size =
      ZSTD_compress2(context.get(), packed.data(), packed.size(), plain.data(), plain.size());
  if (ZSTD_isError(size) != 0) throw std::runtime_error(ZSTD_getErrorName(size));
  packed.resize(size);
  packed.shrink_to_fit();
  return packed;
}

LevelHash LevelHash::of(const Level& level) {
  start_sodium();
  const flatbuffers::DetachedBuffer plain = write_level(level);
  LevelHash hash;
  crypto_generichash(hash.bytes.data(), hash.bytes.size(), plain.data(), plain.size(), nullptr, 0);
  return hash;
}

std::string LevelHash::hex() const { return fmt::format("{:02x}", fmt::join(bytes, "")); }

}  // namespace mastaba
