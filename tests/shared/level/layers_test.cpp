#include <fmt/core.h>

#include "level/summary.hpp"
#include "tests/shared/level/maps.hpp"

namespace mastaba::test {
namespace {

using Layers = MapFolder;
using Gids = std::vector<std::uint32_t>;

TEST_F(Layers, EveryEncodingGivesTheSameCells) {
  const Gids gids{1, 0, 0x0102'0304, 0xE000'0002};
  std::vector<std::string> maps{
      tmx(csv_layer("1,0,16909060,3758096386")), tmx(csv_layer("\r\n1, 0,\r\n16909060,3758096386\r\n")),
      tmx(R"(<layer width="2" height="2"><data><tile gid="1"/><tile/><tile gid="16909060"/>
             <tile gid="3758096386"/></data></layer>)"),
      tmj(R"("version":1.2,"layers":[{"data":[1,0,16909060,3758096386],"type":"tilelayer","width":2,"height":2}])")};
  for (const char* compression : {"", "zlib", "gzip", "zstd"}) {
    const std::string bytes = compressed(little_endian(gids), compression);
    maps.push_back(tmx(base64_layer(bytes, compression)));
    maps.push_back(tmj(fmt::format(R"("version":"1.10","layers":[{{"compression":"{}","data":"{}",
                                      "encoding":"base64","type":"tilelayer","width":2,"height":2}}])",
                                   compression, to_base64(bytes))));
  }
  for (const std::string& map : maps) EXPECT_EQ(bits_of(read(map).layers.at(0)), gids) << map;
}

TEST_F(Layers, FlagsAloneAreEmptyAndTheHexagonalFlagIsDropped) {
  const Level level = read(tmx(csv_layer("2147483648,268435456,268435461,1073741829")));
  EXPECT_EQ(bits_of(level.layers.at(0)), (Gids{0, 0, 5, 5 | Cell::flip_y}));
  EXPECT_EQ(summarize_level(level).cells, 2);
}

TEST_F(Layers, GroupsHandDownOffsetsVisibilityClassAndProperties) {
  const Level level =
      read(tmx(R"(
    <group class="solid" offsetx="10" offsety="0.25" visible="0">
      <properties><property name="Slip" value="outer"/><property name="tint" value="red"/></properties>
      <group offsetx="-2.5"><properties><property name="slip" value="inner"/></properties>)" +
               csv_layer("1,0,0,0", R"(offsety="1")") + csv_layer("0,0,0,1", R"(class="decor")") +
               object_layer(R"(<object x="1" y="1"/>)") + "</group></group>" + csv_layer("0,0,0,0")));
  ASSERT_EQ(level.layers.size(), 3);
  EXPECT_EQ(level.layers[0].offset_px, (Vec2{7.5_fx, 1.25_fx}));
  EXPECT_FALSE(level.layers[0].visible);
  EXPECT_EQ(level.layers[0].traits, (Traits{"solid", {{"slip", "inner"}, {"tint", "red"}}}));
  EXPECT_EQ(level.layers[1].traits.class_name, "decor");
  EXPECT_EQ(level.layers[2], (TileLayer{.cells = std::vector<Cell>(4)}));
  EXPECT_EQ(level.objects.at(0).bounds.min, (Vec2{8.5_fx, 1.25_fx}));
  EXPECT_EQ(summarize_level(level), (LevelSummary{2, 2, 16, 16, 2, 1}));
}

TEST_F(Layers, InJsonALayersTypeIsNotItsClass) {
  const Level level = read(tmj(R"("type":"map","layers":[{"type":"imagelayer","image":"sky.png"},
    {"type":"group","layers":[{"type":"tilelayer","width":2,"height":2,"data":[0,0,0,1]}]}])"));
  EXPECT_EQ(level.traits, Traits{});
  ASSERT_EQ(level.layers.size(), 1);
  EXPECT_EQ(level.layers[0].traits, Traits{});
}

TEST_F(Layers, AnInfiniteMapIsTheBoxAroundItsTiles) {
  const Level level = read(tmx(R"(<editorsettings><chunksize width="64" height="64"/></editorsettings>
    <objectgroup><object x="-32" y="0"/></objectgroup>
    <layer width="2" height="2"><data encoding="csv">
      <chunk x="-4" y="-2" width="3" height="2">0,0,0,0,0,7</chunk>
      <chunk x="96" y="96" width="1" height="1">0</chunk></data></layer>
    <layer width="2" height="2"><data><chunk x="0" y="0" width="2" height="1"><tile gid="9"/><tile/></chunk></data></layer>
    <layer width="2" height="2"><data encoding="csv"/></layer>)",
                               R"(infinite="1")"));
  EXPECT_EQ(summarize_level(level), (LevelSummary{3, 2, 16, 16, 2, 1}));
  EXPECT_EQ(level.origin_column, -2);
  EXPECT_EQ(level.origin_row, -1);
  EXPECT_EQ(bits_of(level.layers.at(0)), (Gids{7, 0, 0, 0, 0, 0}));
  EXPECT_EQ(bits_of(level.layers.at(1)), (Gids{0, 0, 0, 0, 0, 9}));
  EXPECT_EQ(bits_of(level.layers.at(2)), Gids(6));
  EXPECT_EQ(level.objects.at(0).bounds.min, (Vec2{0, 16}));

  EXPECT_EQ(level, read(tmj(R"("infinite":true,"layers":[{"type":"objectgroup","objects":[{"x":-32,"y":0}]},
    {"type":"tilelayer","chunks":[{"data":[0,0,0,0,0,7],"x":-4,"y":-2,"width":3,"height":2}]},
    {"chunks":[{"data":"CQAAAA==","x":0,"y":0,"width":1,"height":1}],"encoding":"base64","type":"tilelayer"},
    {"type":"tilelayer","chunks":[]}])")));
}

TEST_F(Layers, AnInfiniteMapMayLieFarFromZeroOrBeEmpty) {
  const Level far =
      read(tmx(R"(<layer><data encoding="csv"><chunk x="900000" y="0" width="1" height="1">1</chunk>
                                </data></layer><objectgroup><object x="14400008"/></objectgroup>)"));
  EXPECT_EQ(far.objects.at(0).bounds.min, (Vec2{8, 0}));
  EXPECT_EQ(summarize_level(read(tmx("", R"(infinite="1")"))), (LevelSummary{1, 1, 16, 16, 0, 0}));
}

TEST_F(Layers, ASmallerLayerIsPaddedToTheMap) {
  const Level level = read(tmx(R"(<layer width="1" height="2"><data encoding="csv">3,4</data></layer>)"));
  EXPECT_EQ(bits_of(level.layers.at(0)), (Gids{3, 0, 4, 0}));
}

TEST_F(Layers, AMapOf4096By1024Loads) {
  const std::string row = "7" + repeated(",0", 4095) + ",\n";
  const Level level =
      read(R"(<map orientation="orthogonal" width="4096" height="1024" tilewidth="32" tileheight="32">
                              <layer width="4096" height="1024"><data encoding="csv">)" +
           repeated(row, 1024) + "</data></layer></map>");
  EXPECT_EQ(summarize_level(level), (LevelSummary{4096, 1024, 32, 32, 1024, 0}));
  EXPECT_EQ(level.layers.at(0).cells.at(std::size_t{4096} * 1023).gid(), 7);
}

TEST_F(Layers, ACellBelongsToTheLastTilesetThatStartsAtOrBelowIt) {
  const Level level = read(tmx(R"(
    <tileset firstgid="11" name="props" tilewidth="8" tileheight="8" tilecount="2" columns="5">
      <tile id="40" class="urn"><image source="urn.png"/></tile>
      <tile id="3" type="jar"><image source="jar.png"/><objectgroup><object id="1"/></objectgroup></tile>
    </tileset>
    <tileset firstgid="1" name="walls" tilewidth="16" tileheight="16" margin="1" spacing="2">
      <image source="walls.png" width="54"/></tileset>)"));
  EXPECT_EQ(*level.tileset_of({10}), (Tileset{"walls", 1, 16, 16, 3, 1, 2, "walls.png"}));
  EXPECT_EQ(level.tileset_of({11})->columns, 0);
  EXPECT_EQ(*level.tile_of({14}), (Tile{3, {"jar"}, "jar.png", {}, {LevelObject{}}}));
  EXPECT_EQ(*level.tile_of({51 | Cell::flip_x}), (Tile{40, {"urn"}, "urn.png"}));
  EXPECT_EQ(level.tile_of({12}), nullptr);
  EXPECT_TRUE(level.objects.empty()) << "a collision shape is not an object of the map";
}

}  // namespace
}  // namespace mastaba::test
