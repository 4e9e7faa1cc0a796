// From a map's text to its pixels.

#include <SDL_image.h>
#include <gtest/gtest.h>

#include <fstream>

#include "client/sdl.hpp"
#include "level/codec.hpp"
#include "level/load.hpp"
#include "mastaba/client/level_art.hpp"
#include "tests/support/temp_folder.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba {
namespace {

// A map has 2 x 2 cells of 2 x 2 pixels. Each letter is a shade of red, and '.' is clear.
class TiledDrawing : public testing::Test {
 protected:
  // Three tiles: "ab cd", one of all x and one of all y.
  static std::string sheet(const std::string& attributes = "", const std::string& content = "") {
    return "<tileset firstgid='1' tilewidth='2' tileheight='2' columns='3' " + attributes + ">" + content +
           "<image source='sheet.png'/></tileset>";
  }
  static std::string tiles(const std::string& cells, const std::string& attributes = "") {
    return "<layer width='2' height='2' " + attributes + "><data encoding='csv'>" + cells + "</data></layer>";
  }
  static std::string objects(const std::string& content, const std::string& attributes = "") {
    return "<objectgroup " + attributes + ">" + content + "</objectgroup>";
  }

  void SetUp() override {
    std::vector<Colour> pixels;
    for (const char letter : std::string_view("abxxyycdxxyy"))
      pixels.push_back({static_cast<std::uint8_t>(letter), 0, 0});
    const Surface surface(
        SDL_CreateRGBSurfaceWithFormatFrom(pixels.data(), 6, 2, 32, 4 * 6, SDL_PIXELFORMAT_RGBA32));
    ASSERT_EQ(IMG_SavePNG(surface.get(), (folder_.path() / "sheet.png").c_str()), 0);
  }

  // Pixel by pixel, so that whatever reaches in from another patch must be found.
  std::vector<Colour> pixels_of(const std::string& body, const std::string& attributes = "") const {
    std::ofstream(folder_.path() / "map.tmx")
        << "<map orientation='orthogonal' width='2' height='2' tilewidth='2' tileheight='2' " << attributes
        << ">" << body << "</map>";
    const Stage stage(tomb::game(), decode_level(encode_level(read_tiled_file(folder_.path() / "map.tmx"))));
    const LevelArt art(stage);
    std::vector<Colour> pixels;
    for (int index = 0; index < 16; ++index) {
      Sprite patch = Sprite::blank({1, 1});
      art.paint_layers(patch, {index % 4, index / 4});
      art.paint_objects(patch, {index % 4, index / 4});
      pixels.push_back(patch.pixels.front());
    }
    return pixels;
  }

  std::string letters_of(const std::string& body, const std::string& attributes = "") const {
    std::string letters;
    for (const Colour pixel : pixels_of(body, attributes)) {
      if (letters.size() % 5 == 4) letters += ' ';
      letters += pixel.alpha == 0 ? '.' : static_cast<char>(pixel.red);
    }
    return letters;
  }

 private:
  test::TempFolder folder_;
};

TEST_F(TiledDrawing, ATileObjectTurnsAroundItsAnchor) {
  EXPECT_EQ(letters_of(sheet() + objects("<object gid='1' x='2' y='2' rotation='90'/>")),
            ".... .... ..ca ..db");
  EXPECT_EQ(letters_of(sheet() + objects("<object gid='2147483649' x='2' y='2' rotation='180'/>")),
            ".... .... cd.. ab..");
  EXPECT_EQ(letters_of(sheet("objectalignment='center'") +
                       objects("<object gid='2' x='2' y='2' width='3' height='3' rotation='45'/>")),
            ".xx. xxxx xxxx .xx.");
}

TEST_F(TiledDrawing, AHiddenObjectIsNotDrawn) {
  const std::string shown = "<object gid='2' y='2'/>";
  EXPECT_EQ(letters_of(sheet() + objects(shown + "<object gid='3' y='4' visible='0'/>")),
            "xx.. xx.. .... ....");
  EXPECT_EQ(letters_of(sheet() + objects(shown, "visible='0'")), ".... .... .... ....");
  EXPECT_EQ(letters_of(sheet() + "<group visible='0'>" + objects(shown) + "</group>"), ".... .... .... ....");
}

TEST_F(TiledDrawing, ObjectsAreDrawnTopDownUnlessTheLayerSaysByIndex) {
  const std::string lower_first = "<object gid='2' y='3'/><object gid='3' y='2'/>";
  EXPECT_EQ(letters_of(sheet() + objects(lower_first)), "yy.. xx.. xx.. ....");
  EXPECT_EQ(letters_of(sheet() + objects(lower_first, "draworder='index'")), "yy.. yy.. xx.. ....");
}

TEST_F(TiledDrawing, ObjectLayersKeepTheirPlaceAmongTileLayers) {
  EXPECT_EQ(
      letters_of(sheet() + tiles("1,1,0,0") + objects("<object gid='2' x='1' y='2'/>") + tiles("0,3,0,0")),
      "axyy cxyy .... ....");
}

TEST_F(TiledDrawing, OnlyTheGamesOwnEntitiesAreLeftToIt) {
  EXPECT_EQ(
      letters_of(sheet() +
                 objects("<object gid='1' y='2' type='solid'/><object gid='2' x='2' y='2' type='spikes'/>"
                         "<object gid='3' y='4' type='bush'/><object gid='3' x='2' y='4' type='relic'/>")),
      "abxx cdxx yy.. yy..");
}

TEST_F(TiledDrawing, ATilesetSetsTheSizeAndOffsetOfItsTiles) {
  const auto part = [](const std::string& attributes) {
    return "<tileset firstgid='1' tilewidth='4' tileheight='2' " + attributes +
           "><tile id='0' x='2' y='0' width='4' height='2'><image source='sheet.png'/></tile></tileset>" +
           tiles("0,0,1,0");
  };
  EXPECT_EQ(letters_of(part("")), ".... .... xxyy xxyy");
  EXPECT_EQ(letters_of(part("tilerendersize='grid'")), ".... .... xy.. xy..");
  EXPECT_EQ(letters_of(sheet("fillmode='preserve-aspect-fit'") +
                       objects("<object gid='1' y='2' width='4' height='2'/>")),
            ".ab. .cd. .... ....");
  EXPECT_EQ(letters_of(sheet("", "<tileoffset x='-1' y='2'/>") + tiles("0,1,0,0")), ".... .... .ab. .cd.");
}

TEST_F(TiledDrawing, TheRenderOrderDecidesWhichLargeTileIsInFront) {
  const std::string body =
      "<tileset firstgid='1' tilewidth='4' tileheight='2' columns='1'><image source='sheet.png'/></tileset>" +
      tiles("1,1,0,0");
  EXPECT_EQ(letters_of(body), "abab cdcd .... ....");
  EXPECT_EQ(letters_of(body, "renderorder='left-down'"), "abxx cdxx .... ....");
}

TEST_F(TiledDrawing, TintsAndOpacityMultiplyThroughGroups) {
  for (const std::string& layer :
       {tiles("2,0,0,0", "opacity='0.5'"), objects("<object gid='2' y='2'/>", "opacity='0.5'")}) {
    EXPECT_EQ(pixels_of(sheet() + "<group tintcolor='#8080ffff'>" + layer + "</group>").front(),
              (Colour{'x' / 2, 0, 0, 64}));
  }
}

}  // namespace
}  // namespace mastaba
