#include <SDL_image.h>
#include <gtest/gtest.h>

#include <fstream>

#include "level/codec.hpp"
#include "level/image.hpp"
#include "level/load.hpp"
#include "mastaba/client/tile_painter.hpp"
#include "tests/support/seed.hpp"
#include "tests/support/temp_folder.hpp"
#include "tomb/client/scenery/parts.hpp"
#include "tomb/tests/client/studio.hpp"

namespace mastaba {
namespace {

// Pictures are written as rows of letters: each is a shade of red, and '.' is clear.
std::string png_of_letters(std::vector<std::string> rows) {
  std::vector<Colour> pixels;
  for (const std::string& row : rows) {
    for (const char letter : row)
      pixels.push_back(letter == '.' ? Colour::clear() : Colour{static_cast<std::uint8_t>(letter), 0, 0});
  }
  const int width = static_cast<int>(rows.front().size());
  const Surface surface(SDL_CreateRGBSurfaceWithFormatFrom(
      pixels.data(), width, static_cast<int>(rows.size()), 32, 4 * width, SDL_PIXELFORMAT_RGBA32));
  std::string png(4096, '\0');
  const SdlPointer<SDL_RWops, SDL_RWclose> file(SDL_RWFromMem(png.data(), static_cast<int>(png.size())));
  EXPECT_EQ(IMG_SavePNG_RW(surface.get(), file.get(), 0), 0);
  png.resize(SDL_RWtell(file.get()));
  return png;
}

// Of 2 x 2 cells of 2 x 2 pixels.
Level tiny_level(const Tileset& tileset, const std::vector<Cell>& cells) {
  return {.width_tiles = 2,
          .height_tiles = 2,
          .tile_width_px = 2,
          .tile_height_px = 2,
          .tilesets = {tileset},
          .layers = {{.cells = cells}}};
}

Tileset sheet_of(const LevelImage& image) {
  return {.tile_width_px = 2, .tile_height_px = 2, .columns = 1, .image = image.url()};
}

// Paints the level as a client gets it. Painted pixel by pixel it must come out the same, which shows that
// whatever reaches in from another patch is found.
std::vector<Colour> pixels_painted(const Level& sent) {
  const Stage stage(tomb::game(), decode_level(encode_level(sent)));
  const LevelArt art(stage);
  const auto patch = [&](Point corner, int size_px) {
    Sprite picture = Sprite::blank({size_px, size_px});
    art.paint_layers(picture, corner);
    art.paint_objects(picture, corner);
    return picture.pixels;
  };
  std::vector<Colour> whole = patch({}, 4);
  for (int at = 0; at < 16; ++at) EXPECT_EQ(patch({at % 4, at / 4}, 1).front(), whole[at]) << "pixel " << at;
  return whole;
}

std::string letters_painted(const Level& level) {
  std::string letters;
  for (const Colour pixel : pixels_painted(level)) {
    if (letters.size() % 5 == 4) letters += ' ';
    letters += pixel.alpha == 0 ? '.' : static_cast<char>(pixel.red);
  }
  return letters;
}

TEST(LevelArt, FlipsTilesAsTiledDoes) {
  constexpr std::uint32_t turned_clockwise = Cell::flip_diagonal | Cell::flip_x;
  const Level level = tiny_level(sheet_of({png_of_letters({"ab", "cd"})}),
                                 {{1}, {1 | Cell::flip_x}, {1 | Cell::flip_y}, {1 | turned_clockwise}});
  EXPECT_EQ(letters_painted(level), "abba cddc cdca abdb");
}

TEST(LevelArt, HeedsMarginSpacingOffsetVisibilityAndTheTransparentColour) {
  Tileset tileset = sheet_of({png_of_letters({"xxxxxx", "xabxef", "xcdxgh"}), 'f' << 16});
  tileset.columns = 2;
  tileset.margin_px = tileset.spacing_px = 1;
  Level level = tiny_level(tileset, {{2}, {0}, {3}, {0}});
  level.layers[0].offset_px = {1, 0};
  level.layers.push_back({.visible = false, .cells = {{1}, {1}, {1}, {1}}});
  EXPECT_EQ(letters_painted(level), ".e.. .gh. .... ....");
}

TEST(LevelArt, StandsALargeTileOnItsCellAndStretchesAnObject) {
  const Tileset collection{.tiles = {{.image = LevelImage{png_of_letters({"a..", "b..", "cde"})}.url()},
                                     {.id = 1, .image = LevelImage{png_of_letters({"o"})}.url()}}};
  Level level = tiny_level(collection, {{0}, {0}, {1}, {0}});
  level.objects = {{.bounds = {{2, 0}, {4, 2}}, .cell = {2}},
                   {.traits = {"relic"}, .bounds = {{0, 0}, {1, 1}}, .cell = {2}}};
  EXPECT_EQ(letters_painted(level), "..oo a.oo b... cde.");
}

TEST(LevelArt, LeavesOutAnImageThatIsDamagedOrTooLarge) {
  const std::string png = png_of_letters({"ab", "cd"});
  std::string vast = png;
  vast[17] = 1;  // in its width
  for (const std::string& bad : {png.substr(0, 45), vast, std::string("text")})
    EXPECT_EQ(letters_painted(tiny_level(sheet_of({bad}), {{1}, {1}, {1}, {1}})), ".... .... .... ....");
}

// From the text of a map like tiny_level to its pixels.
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

  TiledDrawing() { std::ofstream(folder_ / "sheet.png") << png_of_letters({"abxxyy", "cdxxyy"}); }

  Level level_of(const std::string& body, const std::string& attributes = "") const {
    std::ofstream(folder_ / "map.tmx")
        << "<map orientation='orthogonal' width='2' height='2' tilewidth='2' tileheight='2' " << attributes
        << ">" << body << "</map>";
    return load_level((folder_ / "map.tmx").string(), {});
  }
  std::string letters_of(const std::string& body, const std::string& attributes = "") const {
    return letters_painted(level_of(body, attributes));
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
    EXPECT_EQ(
        pixels_painted(level_of(sheet() + "<group tintcolor='#8080ffff'>" + layer + "</group>")).front(),
        (Colour{'x' / 2, 0, 0, 64}));
  }
}

class Scenery : public testing::Test, protected tomb::client::Studio {
 protected:
  static constexpr Point size{640, 360};

  Scenery() : Studio(size) {}

  std::vector<std::uint32_t> picture_of(const Level& level) {
    scene.stage = std::make_shared<const Stage>(tomb::game(), level);
    return picture([&] { presenter->draw_world(canvas, at(0)); });
  }

  std::unique_ptr<Presenter> presenter = tomb::make_presenter();
};

TEST_F(Scenery, AMapsOwnImageReplacesTheStoneButTheEditorsTilesetDoesNot) {
  Level level = load_level(MASTABA_TOMB_MAPS "/arena.tmx", {});
  ASSERT_TRUE(LevelImage::from_url(level.tilesets.at(0).image));
  const std::vector<std::uint32_t> plain = picture_of(level);
  EXPECT_TRUE(plain == picture_of(load_level("arena", tomb::game().definition().maps)));

  level.tilesets[0].image = LevelImage{png_of_letters(std::vector(16, std::string(64, 'a')))}.url();
  const std::size_t in_left_wall = 100 * size.x + 8;
  EXPECT_EQ(picture_of(level)[in_left_wall], 'a' << 16);
  EXPECT_NE(plain[in_left_wall], 'a' << 16);
}

TEST_F(Scenery, ASolidTileObjectWithAnImageReplacesTheStone) {
  Level level = tiny_level(sheet_of({png_of_letters({"aa", "aa"})}), {{0}, {0}, {0}, {0}});
  level.objects = {{.traits = {"solid"}, .bounds = {{0, 0}, {2, 2}}, .cell = {1}},
                   {.traits = {"solid"}, .bounds = {{2, 0}, {4, 2}}}};
  const Stage shown(tomb::game(), level);
  const tomb::client::scenery::Site site(shown, LevelArt(shown));
  EXPECT_FALSE(site.is_solid(1, 1));
  EXPECT_TRUE(site.is_solid(3, 1));
}

TEST_F(Scenery, AnyGameGetsPlainColoursWithTheMapsImagesOverThem) {
  Level level = tiny_level(sheet_of({png_of_letters({"aa", "aa"})}), {{1}, {0}, {0}, {0}});
  level.objects = {{.traits = {"solid"}, .bounds = {{0, 0}, {4, 2}}}};
  TilePainter painter(Colour::hex(0x00ff00), {{solid_tile, Colour::hex(0x0000ff)}});
  scene.stage = std::make_shared<const Stage>(tomb::game(), level);
  const std::vector<std::uint32_t> pixels = picture([&] { painter.draw(canvas, scene); });
  EXPECT_EQ(pixels[0], 'a' << 16);
  EXPECT_EQ(pixels[3], 0x0000ff);
  EXPECT_EQ(pixels[3 * size.x + 3], 0x00ff00);
}

TEST_F(Scenery, PatchesThatArePaintedApartMeet) {
  using namespace tomb::client::scenery;
  Random random{test::seed()};
  for (const char* map : {"arena", "crypt", "oasis"}) {
    const Stage shown(tomb::game(), load_level(map, tomb::game().definition().maps));
    const LevelArt art(shown);
    const Site site(shown, art);
    const auto painted = [&](const Rect& area) {
      Brush brush(canvas, area);
      paint_site(brush, site, art);
      return brush.picture();
    };
    const Rect whole{static_cast<int>(random.next() % 4) * 64, 256, 512, 384};
    const Sprite at_once = painted(whole);
    each_cell(whole, {64, 64}, [&](int /*column*/, int /*row*/, const Rect& patch) {
      const Sprite apart = painted(patch);
      int differing = 0;
      for (int index = 0; index < 64 * 64; ++index) {
        const Point pixel{index % 64, index / 64};
        differing +=
            apart.at(pixel) != at_once.at(pixel + Point{patch.x - whole.x, patch.y - whole.y}) ? 1 : 0;
      }
      EXPECT_EQ(differing, 0) << map << " at " << patch.x << ", " << patch.y;
    });
  }
}

}  // namespace
}  // namespace mastaba
