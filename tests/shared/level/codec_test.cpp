#include "level/codec.hpp"

#include <rapidcheck.h>
#include <zstd.h>

#include <random>

#include "level/limits.hpp"
#include "level_generated.h"
#include "sim/input_error.hpp"
#include "tests/shared/level/maps.hpp"
#include "tests/support/property.hpp"
#include "tests/support/seed.hpp"

namespace mastaba::test {
namespace {

Level yard() { return load_level("yard", sample_files()); }

Level decode_plain(const std::string& plain) {
  const std::string packed = compressed(plain, "zstd");
  return decode_level(std::as_bytes(std::span(packed)));
}

std::string plain_encoding(const Level& level) {
  const std::vector<std::byte> packed = encode_level(level);
  std::string plain(ZSTD_getFrameContentSize(packed.data(), packed.size()), '\0');
  EXPECT_EQ(ZSTD_decompress(plain.data(), plain.size(), packed.data(), packed.size()), plain.size());
  return plain;
}

template <class T>
T any() {
  return *rc::gen::arbitrary<T>();
}
int any_below(int end) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, end)); }
Fixed any_fixed() { return Fixed::from_raw(any<std::int32_t>()); }
std::string any_text() { return repeated("é", any_below(2)) + repeated("a", any_below(9)); }

Traits any_traits() {
  Traits traits{any_text(),
                {{any_text(), any<bool>()},
                 {any_text(), any<std::int64_t>()},
                 {any_text(), any_fixed()},
                 {any_text(), any_text()}}};
  traits.properties.resize(any_below(5));
  return traits;
}

LevelObject any_object(int layer_count) {
  const Vec2 corner{any<std::int16_t>(), any<std::int16_t>()};
  const Box bounds{corner, corner + Vec2{Fixed::from_raw(any_below(99'999)), any_below(99)}};
  LevelObject object{any<std::uint32_t>(), any_text(), any_traits(), bounds, {any<std::uint32_t>()}};
  while (any_below(3) != 0) object.outline.push_back({any_fixed(), any_fixed()});
  object.is_line = any<bool>();
  object.visible = any<bool>();
  object.layer = any_below(layer_count + 1);
  object.draw_order = any<std::uint32_t>();
  return object;
}

Tile any_tile() {
  Tile tile{any<std::uint32_t>(),
            any_traits(),
            any_text(),
            {{any_fixed(), any_fixed()}, {any_fixed(), any_fixed()}}};
  while (any_below(2) != 0) tile.shapes.push_back(any_object(0));
  return tile;
}

Level any_level() {
  Level level{any_text(),         any_traits(),       1 + any_below(5),    1 + any_below(5),
              1 + any_below(100), 1 + any_below(100), any<std::int16_t>(), any<std::int16_t>()};
  for (std::uint32_t first_gid = 1; any_below(3) != 0; first_gid += 10) {
    level.tilesets.push_back({any_text(),
                              first_gid,
                              any_below(99),
                              any_below(99),
                              any_below(99),
                              any_below(99),
                              any_below(99),
                              any_text(),
                              {any_tile()},
                              any_traits(),
                              {any_fixed(), any_fixed()},
                              any<bool>(),
                              any<bool>()});
  }
  while (any_below(3) != 0) {
    TileLayer layer{any_text(), any_traits(), any<bool>(), {any_fixed(), any_fixed()}};
    layer.cells.resize(static_cast<std::size_t>(level.width_tiles) * level.height_tiles);
    for (Cell& cell : layer.cells) cell.bits = any<std::uint32_t>();
    layer.tint_rgba = any<std::uint32_t>();
    level.layers.push_back(layer);
  }
  while (any_below(3) != 0) {
    const std::uint32_t layers_below = any_below(static_cast<int>(level.layers.size()) + 1);
    level.object_layers.push_back({any_text(), any_traits(), any<std::uint32_t>(), layers_below});
  }
  while (any_below(3) != 0) level.objects.push_back(any_object(static_cast<int>(level.object_layers.size())));
  level.draws_leftward = any<bool>();
  level.draws_upward = any<bool>();
  return level;
}

TEST(LevelCodec, AnyLevelComesBackTheSame) {
  check_property([] {
    const Level level = any_level();
    RC_ASSERT(decode_level(encode_level(level)) == level);
  });
}

// Caches and recordings name levels by this. If it changes, so must level_format_version.
TEST(LevelCodec, TheHashIsPinnedAndFollowsTheContent) {
  // A level that uses none of the format's optional fields.
  Level level = yard();
  level.object_layers.clear();
  for (LevelObject& object : level.objects)
    object = {object.id, object.name, object.traits, object.bounds, object.cell};
  EXPECT_EQ(LevelHash::of(level).hex(), "e19fd9e7369fe9ac4172af4c3ec407de167c3eaebf2ad738da425a84042d52e7");
  EXPECT_NE(LevelHash::of(level), LevelHash::of(yard()));
  level = yard();
  level.layers[0].cells[0].bits = 1;
  EXPECT_NE(LevelHash::of(level), LevelHash::of(yard()));
}

TEST(LevelCodec, EveryCutIsRefused) {
  const std::vector<std::byte> packed = encode_level(yard());
  for (std::size_t size = 0; size < packed.size(); ++size) {
    EXPECT_THROW(decode_level(std::span(packed).first(size)), InputError) << size;
  }
  const std::string plain = plain_encoding(yard());
  for (std::size_t size = 0; size < plain.size() - 8; ++size) {
    EXPECT_THROW(decode_plain(plain.substr(0, size)), InputError) << size;
  }
}

TEST(LevelCodec, MutatedBytesAreRefusedOrSafeToIndex) {
  std::mt19937_64 random(seed());
  const std::string original = plain_encoding(yard());
  int accepted = 0;
  for (int round = 0; round < 10'000; ++round) {
    std::string plain = original;
    for (auto left = 1 + random() % 3; left > 0; --left)
      plain[random() % plain.size()] = static_cast<char>(random());
    Level level;
    try {
      level = decode_plain(plain);
    } catch (const InputError&) {
      continue;
    }
    ++accepted;
    ASSERT_GT(std::min({level.width_tiles, level.height_tiles, level.tile_width_px, level.tile_height_px}),
              0);
    for (const TileLayer& layer : level.layers) {
      ASSERT_EQ(std::ssize(layer.cells), level.width_tiles * level.height_tiles);
    }
  }
  EXPECT_GT(accepted, 100);
}

TEST(LevelCodec, ALevelThatBreaksItsOwnRulesIsRefused) {
  const auto refused_after = [](void (*spoil)(Level&), std::string_view words) {
    Level level = yard();
    spoil(level);
    return refuses([&] { decode_level(encode_level(level)); }, words);
  };
  EXPECT_TRUE(refused_after([](Level& level) { level.layers[1].cells.pop_back(); }, "layer's size"));
  EXPECT_TRUE(refused_after([](Level& level) { level.tile_height_px = 0; }, "tile size"));
  EXPECT_TRUE(refused_after([](Level& level) { level.width_tiles = level.height_tiles = 30'000; }, "cells"));
  EXPECT_TRUE(refused_after([](Level& level) { level.tilesets[0].tiles[0].id = 9; }, "out of order"));
  EXPECT_TRUE(refused_after([](Level& level) { level.tilesets[0].first_gid = 0; }, "first tile number"));
  EXPECT_TRUE(refused_after([](Level& level) { level.tilesets[0].columns = -1; }, "out of range"));
  EXPECT_TRUE(refused_after([](Level& level) { level.objects[0].bounds.min.x = 99; }, "negative size"));
  EXPECT_TRUE(refused_after([](Level& level) { level.objects[0].layer = 2; }, "layer is not there"));
  EXPECT_TRUE(refused_after([](Level& level) { level.object_layers[0].layers_below = 3; }, "are not there"));
  EXPECT_TRUE(refused_after([](Level& level) { level.name = "\xFF"; }, "UTF-8"));
  EXPECT_TRUE(refused_after([](Level& level) { level.name = "surrogate \xED\xA0\x80"; }, "UTF-8"));
}

// A buffer in which many objects are one and the same table.
std::string crafted(std::uint32_t version, std::size_t object_count, std::size_t name_bytes) {
  using namespace level_format;
  flatbuffers::FlatBufferBuilder out;
  const std::vector<flatbuffers::Offset<level_format::Property>> no_properties;
  const std::vector<flatbuffers::Offset<level_format::Tileset>> no_tilesets;
  const std::vector<flatbuffers::Offset<level_format::TileLayer>> no_layers;
  const auto traits = CreateDescriptionDirect(out, "", &no_properties);
  const std::vector objects(object_count,
                            CreateObjectDirect(out, 1, std::string(name_bytes, 'x').c_str(), traits));
  FinishLevelBuffer(
      out, CreateLevelDirect(out, version, "", traits, 1, 1, 1, 1, 0, 0, &no_tilesets, &no_layers, &objects));
  return {reinterpret_cast<const char*>(out.GetBufferPointer()), out.GetSize()};
}

TEST(LevelCodec, OtherVersionsAndBombsAreRefused) {
  EXPECT_EQ(decode_plain(crafted(level_format_version, 2, 1)).objects.size(), 2);
  EXPECT_TRUE(refuses([] { decode_plain(crafted(99, 2, 1)); }, "format version 99"));
  EXPECT_TRUE(refuses([] { decode_plain(crafted(level_format_version, 50'000, level_limits::mebi)); },
                      level_limits::text_bytes.refusal()));
  const std::string header_of_a_terabyte("\x28\xB5\x2F\xFD\xC0\0\0\0\0\0\0\1\0\0", 14);
  EXPECT_TRUE(refuses([&] { decode_level(std::as_bytes(std::span(header_of_a_terabyte))); }, "limit"));
}

}  // namespace
}  // namespace mastaba::test
