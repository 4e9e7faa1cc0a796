#include "level/codec.hpp"
#include "level/image.hpp"
#include "tests/shared/level/maps.hpp"

namespace mastaba::test {
namespace {

// The reader looks no further than the header.
std::string png_header(std::uint32_t width, std::uint32_t height) {
  const std::string sizes = little_endian({height, width});
  return std::string("\x89PNG\r\n\x1A\n\0\0\0\rIHDR", 16) + std::string(sizes.rbegin(), sizes.rend());
}

class MapImages : public MapFolder {
 protected:
  Level read_with(std::initializer_list<std::string> images) {
    std::string tilesets;
    for (const std::string& image : images) {
      tilesets += R"(<tileset firstgid="1" tilewidth="16" tileheight="16" columns="1"><image source=")" +
                  image + R"("/></tileset>)";
    }
    return read(tmx(tilesets));
  }
};

TEST_F(MapImages, TravelWithTheLevelAndCountInItsHash) {
  write("art/été.png", png_header(16, 16));
  const Level level = read_with({"art/été.png"});
  EXPECT_EQ(warnings, "");
  EXPECT_EQ(LevelImage::from_url(decode_level(encode_level(level)).tilesets.at(0).image),
            LevelImage{png_header(16, 16)});
  write("art/été.png", png_header(16, 32));
  EXPECT_NE(LevelHash::of(read_with({"art/été.png"})), LevelHash::of(level));
}

TEST_F(MapImages, KeepTheirTransparentColourInBothFormats) {
  write("a.png", png_header(1, 1));
  const LevelImage expected{png_header(1, 1), 0xFF00FE};
  for (
      const std::string& map :
      {tmx(R"(<tileset firstgid="1" tilewidth="1" tileheight="1"><image source="a.png" trans="FF00fe"/></tileset>)"),
       tmj(R"("tilesets":[{"firstgid":1,"tilewidth":1,"tileheight":1,"image":"a.png","transparentcolor":"#ff00fe"}])")}) {
    EXPECT_EQ(LevelImage::from_url(read(map).tilesets.at(0).image), expected) << map;
  }
}

TEST_F(MapImages, OneThatCannotBeCarriedIsNamedAndTheMapStillLoads) {
  write("notes.png", "not a picture, and not for the players to read");
  write("wide.png", png_header(8193, 1));
  write("vast.png", png_header(4096, 4096));
  write("heavy.png", png_header(1, 1) + std::string(8 << 20, 'x'));
  for (const auto& [file, cause] : {std::pair{"absent.png", "No such file"},
                                    {"notes.png", "it is not a PNG file"},
                                    {"wide.png", "it measures 8193 x 1 pixels; the limit is 8192"},
                                    {"vast.png", "more than the limit of 16777216 pixels"},
                                    {"heavy.png", "more than the limit of 8388608 bytes"}}) {
    const Level level = read_with({"vast.png", file});
    EXPECT_TRUE(LevelImage::from_url(level.tilesets.at(0).image));
    EXPECT_EQ(level.tilesets.at(1).image, file);
    EXPECT_TRUE(warnings.starts_with("the image \"" + std::string(file) + "\" will not be drawn: " + cause))
        << warnings;
  }
}

}  // namespace
}  // namespace mastaba::test
