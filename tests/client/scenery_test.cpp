#include <SDL_image.h>
#include <gtest/gtest.h>

#include "client/drawing/pixel_art.hpp"
#include "client/sdl.hpp"
#include "level/codec.hpp"
#include "level/image.hpp"
#include "level/load.hpp"
#include "mastaba/client/level_art.hpp"
#include "mastaba/client/tile_painter.hpp"
#include "tests/support/seed.hpp"
#include "tomb/client/presenter.hpp"
#include "tomb/client/scenery/parts.hpp"
#include "tomb/rules/tomb.hpp"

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

// As a client gets it, from a server or a recording.
std::string letters_painted(const Level& sent) {
  const Stage stage(tomb::game(), decode_level(encode_level(sent)));
  const LevelArt art(stage);
  Sprite picture = Sprite::blank({4, 4});
  art.paint_layers(picture, {});
  art.paint_objects(picture, {});
  std::string letters;
  for (const Colour pixel : picture.pixels) {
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

TEST(Enlarging, MixesOnlyWhereAnEdgeFallsWithinAPixel) {
  const Colour black{0, 0, 0};
  const Colour grey{100, 100, 100};
  const Colour light{200, 200, 200};
  EXPECT_EQ(enlarged({black, light}, {2, 1}, {4, 1}), (std::vector{black, black, light, light}));
  EXPECT_EQ(enlarged({black, light}, {1, 2}, {1, 5}), (std::vector{black, black, grey, light, light}));
}

class Scenery : public testing::Test {
 protected:
  static constexpr Point size{640, 360};

  // Drawn by Tomb, unless a painter is given.
  std::vector<std::uint32_t> picture_of(const Level& level, TilePainter* painter = nullptr) {
    const WorldState world(tomb::game());
    const Leaderboard nobody;
    const Scene scene{.stage = std::make_shared<const Stage>(tomb::game(), level),
                      .world = world,
                      .leaderboard = nobody,
                      .view = {0, 0, size.x, size.y}};
    canvas.begin_frame();
    if (painter != nullptr) {
      painter->draw(canvas, scene);
    } else {
      presenter->draw_world(canvas, scene);
    }
    SDL_RenderFlush(renderer.get());
    const auto* pixels = static_cast<const std::uint32_t*>(surface->pixels);
    return {pixels, pixels + std::ptrdiff_t{size.x} * size.y};
  }

  std::unique_ptr<Presenter> presenter = tomb::make_presenter();
  Surface surface{SDL_CreateRGBSurfaceWithFormat(0, size.x, size.y, 32, SDL_PIXELFORMAT_RGB888)};
  SdlPointer<SDL_Renderer, SDL_DestroyRenderer> renderer{SDL_CreateSoftwareRenderer(surface.get())};
  Canvas canvas{*renderer, size, presenter->sprites()};
};

TEST_F(Scenery, AMapsOwnImageReplacesTheStoneButTheEditorsTilesetDoesNot) {
  Level level = read_tiled_file(MASTABA_TOMB_MAPS "/arena.tmx");
  ASSERT_TRUE(LevelImage::from_url(level.tilesets.at(0).image));
  const std::vector<std::uint32_t> plain = picture_of(level);
  EXPECT_TRUE(plain == picture_of(load_level("arena", tomb::game().definition().maps)));

  level.tilesets[0].image = LevelImage{png_of_letters(std::vector(16, std::string(64, 'a')))}.url();
  const std::size_t in_left_wall = 100 * size.x + 8;
  EXPECT_EQ(picture_of(level)[in_left_wall] & 0xFF'FFFF, 'a' << 16);
  EXPECT_NE(plain[in_left_wall] & 0xFF'FFFF, 'a' << 16);
}

TEST_F(Scenery, ASolidTileObjectWithAnImageReplacesTheStone) {
  Level level = tiny_level(sheet_of({png_of_letters({"aa", "aa"})}), {{0}, {0}, {0}, {0}});
  level.objects = {{.traits = {"solid"}, .bounds = {{0, 0}, {2, 2}}, .cell = {1}},
                   {.traits = {"solid"}, .bounds = {{2, 0}, {4, 2}}}};
  const Stage stage(tomb::game(), level);
  const tomb::client::scenery::Site site(stage, LevelArt(stage));
  EXPECT_FALSE(site.is_solid(1, 1));
  EXPECT_TRUE(site.is_solid(3, 1));
}

TEST_F(Scenery, AnyGameGetsPlainColoursWithTheMapsImagesOverThem) {
  Level level = tiny_level(sheet_of({png_of_letters({"aa", "aa"})}), {{1}, {0}, {0}, {0}});
  level.objects = {{.traits = {"solid"}, .bounds = {{0, 0}, {4, 2}}}};
  TilePainter painter(Colour::hex(0x00ff00), {{solid_tile, Colour::hex(0x0000ff)}});
  const std::vector<std::uint32_t> pixels = picture_of(level, &painter);
  EXPECT_EQ(pixels[0] & 0xFF'FFFF, 'a' << 16);
  EXPECT_EQ(pixels[3] & 0xFF'FFFF, 0x0000ff);
  EXPECT_EQ(pixels[3 * size.x + 3] & 0xFF'FFFF, 0x00ff00);
}

TEST_F(Scenery, PatchesThatArePaintedApartMeet) {
  using namespace tomb::client::scenery;
  Random random{test::seed()};
  for (const char* map : {"arena", "crypt", "oasis"}) {
    const Stage stage(tomb::game(), load_level(map, tomb::game().definition().maps));
    const LevelArt art(stage);
    const Site site(stage, art);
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
      for (int at = 0; at < 64 * 64; ++at) {
        const Point pixel{at % 64, at / 64};
        differing +=
            apart.at(pixel) != at_once.at(pixel + Point{patch.x - whole.x, patch.y - whole.y}) ? 1 : 0;
      }
      EXPECT_EQ(differing, 0) << map << " at " << patch.x << ", " << patch.y;
    });
  }
}

}  // namespace
}  // namespace mastaba
