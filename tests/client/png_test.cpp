#include "mastaba/client/png.hpp"

#include <gmock/gmock.h>
#include <zlib.h>

#include <array>

#include "client/drawing/pixel_art.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

using namespace std::string_literals;

std::string big_endian_word(std::uint64_t value) {
  std::string bytes;
  for (const int shift : {24, 16, 8, 0}) bytes += static_cast<char>(value >> shift);
  return bytes;
}

std::string png_chunk(const std::string& type, const std::string& data) {
  const std::string body = type + data;
  return big_endian_word(data.size()) + body +
         big_endian_word(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

struct PngFile {
  enum Type : char { Grey = 0, Rgb = 2, Palette = 3, GreyAlpha = 4, Rgba = 6 };

  Type type = Grey;
  char depth = 8;
  std::vector<std::string> rows;  // if it is interlaced, those of each pass in turn
  std::string chunks{};
  Point size{2, 1};
  bool interlaced = false;

  std::string bytes() const {
    std::string raw;
    for (const std::string& row : rows) raw += '\0' + row;
    uLongf length = compressBound(raw.size());
    std::string packed(length, '\0');
    compress(reinterpret_cast<Bytef*>(packed.data()), &length, reinterpret_cast<const Bytef*>(raw.data()),
             raw.size());
    const std::string header = big_endian_word(size.x) + big_endian_word(size.y) +
                               std::string{depth, type, 0, 0, static_cast<char>(interlaced)};
    return "\x89PNG\r\n\x1A\n" + png_chunk("IHDR", header) + chunks +
           png_chunk("IDAT", packed.substr(0, length)) + png_chunk("IEND", "");
  }
};

Sprite only_sheet(const std::string& bytes, const png::Sheet& sheet = {"a.png"},
                  const std::string& dyed = {}) {
  return png::read_sheets(std::array{EmbeddedFile{"a.png", bytes}, EmbeddedFile{"dye.png", dyed}}, {sheet})
      .at("a");
}

constexpr Colour shade(std::uint8_t level, std::uint8_t alpha = 255) { return {level, level, level, alpha}; }

TEST(PngSheets, EveryColourTypeGivesTheColoursThatWereSaved) {
  using enum PngFile::Type;
  const std::string palette = png_chunk("PLTE", "\x10\x20\x30\x40\x50\x60");
  const Colour dark{0x10, 0x20, 0x30};
  const Colour light{0x40, 0x50, 0x60};
  const Colour glass{0x40, 0x50, 0x60, 0x80};
  const std::string deep_dark = "\x10\x10\x20\x20\x30\x30";
  const std::string deep_light = "\x40\x40\x50\x50\x60\x60";
  const std::vector<std::pair<PngFile, std::vector<Colour>>> cases{
      {{Grey, 1, {"\x40"}}, {shade(0), shade(255)}},
      {{Grey, 4, {"\x18"}}, {shade(0x11), shade(0x88)}},
      {{Grey, 8, {"\x10\x80"}, png_chunk("tRNS", "\0\x80"s)}, {shade(0x10), Colour::clear()}},
      {{Grey, 16, {"\x10\x10\x80\x80"}}, {shade(0x10), shade(0x80)}},
      {{GreyAlpha, 8, {"\x10\xFF\x80\x40"}}, {shade(0x10), shade(0x80, 0x40)}},
      {{GreyAlpha, 16, {"\x10\x10\xFF\xFF\x80\x80\x40\x40"}}, {shade(0x10), shade(0x80, 0x40)}},
      {{Palette, 2, {"\x10"}, palette}, {dark, light}},
      {{Palette, 8, {"\0\1"s}, palette + png_chunk("tRNS", "\0"s)}, {Colour::clear(), light}},
      {{Palette, 8, {"\0\1"s}, palette + png_chunk("tRNS", "\xFF\x80")}, {dark, glass}},
      {{Rgb, 8, {"\x10\x20\x30\x40\x50\x60"}, png_chunk("gAMA", big_endian_word(45455))}, {dark, light}},
      {{Rgb, 16, {deep_dark + deep_light}, png_chunk("tRNS", deep_dark)}, {Colour::clear(), light}},
      {{Rgba, 8, {"\x10\x20\x30\xFF\x40\x50\x60\x80"}}, {dark, glass}},
      {{Rgba, 16, {deep_dark + "\xFF\xFF" + deep_light + "\x80\x80"}}, {dark, glass}},
      {{Grey, 8, {"\1", "\2", "\3\4"}, "", {2, 2}, true}, {shade(1), shade(2), shade(3), shade(4)}},
      {{Rgb, 16, {deep_dark, deep_light, deep_light + deep_dark}, "", {2, 2}, true},
       {dark, light, light, dark}},
      {{Rgb, 16, {deep_dark, deep_light, deep_dark}, "", {1, 3}, true}, {dark, dark, light}}};
  for (std::size_t at = 0; at < cases.size(); ++at) {
    std::vector<Colour> pixels = only_sheet(cases[at].first.bytes()).pixels;
    std::ranges::replace_if(
        pixels, [](Colour pixel) { return pixel.alpha == 0; }, Colour::clear());
    EXPECT_EQ(pixels, cases[at].second) << "case " << at;
  }
}

TEST(PngSheets, FramesRunRowByRowWithTheirDyedLayer) {
  const std::string grid = PngFile{.rows = {"\1\2\3\4", "\5\6\7\10"}, .size = {4, 2}}.bytes();
  const std::string shirt =
      PngFile{PngFile::GreyAlpha, 8, {std::string(8, 0), "\xFF\xFF\xFF\x80\0\0\0\0"s}, "", {4, 2}}.bytes();
  const Sprite sprite = only_sheet(grid, {"a.png", {2, 1}, "dye.png"}, shirt);
  ASSERT_EQ(sprite.frame_count(), 4);
  const SpriteStyle red{.dye = {200, 0, 0}};
  EXPECT_EQ(styled(sprite.frame(1), red).pixels, (std::vector{shade(3), shade(4)}));
  EXPECT_EQ(styled(sprite.frame(2), red).pixels, (std::vector{Colour{200, 0, 0}, Colour{103, 2, 2}}));
  EXPECT_EQ(only_sheet(grid, {.file = "a.png", .frame_size = {2, 1}, .frame_count = 3}).frame_count(), 3);
  EXPECT_EQ(only_sheet(grid).size, (Point{4, 2}));
}

TEST(PngSheets, AMistakeNamesTheFile) {
  const auto refusal = [](const char* text) {
    return testing::ThrowsMessage<InputError>(testing::HasSubstr(text));
  };
  const std::string good = PngFile{.rows = {"\1\2"}}.bytes();
  const std::string wide = PngFile{.rows = {"\1"}, .size = {png::max_side_px + 1, 1}}.bytes();
  const std::string many = PngFile{.rows = std::vector(65, std::string(64, 1)), .size = {64, 65}}.bytes();
  EXPECT_THAT([&] { only_sheet(good, {"art/a.png"}); }, refusal("art/a.png: there is no such file"));
  for (const std::string& bad : {""s, "GIF89a and so on"s, good.substr(0, good.size() - 20)})
    EXPECT_THAT([&] { only_sheet(bad); }, refusal("a.png: it is damaged or is no PNG"));
  EXPECT_THAT([&] { only_sheet(wide); }, refusal("a.png: it measures 4097 x 1 pixels; the limit is 4096"));
  for (const Point size : {Point{3, 1}, Point{1, 2}, Point{1, 0}, Point{-1, 1}})
    EXPECT_THAT([&] { only_sheet(good, {"a.png", size}); }, refusal("a.png: its 2 x 1 pixels do not divide"));
  EXPECT_THAT(
      [&] {
        only_sheet(good, {"a.png", {1, 1}, "", 3});
      },
      refusal("a.png: it has room for 2 frames"));
  EXPECT_THAT([&] { only_sheet(many, {"a.png", {1, 1}}); }, refusal("a.png: it has 4160 frames"));
  EXPECT_THAT(
      [&] {
        only_sheet(good, {"a.png", {}, "dye.png"}, many);
      },
      refusal("dye.png: a dyed layer must measure 2 x 1"));
  const std::array files{EmbeddedFile{"a.png", good}};
  EXPECT_THAT(
      [&] {
        png::read_sheets(files, {{"a.png"}, {"a.png"}});
      },
      refusal("a second sprite is named a"));
}

}  // namespace
}  // namespace mastaba
