#include <fmt/core.h>
#include <sys/stat.h>

#include "level/limits.hpp"
#include "tests/shared/level/maps.hpp"

namespace mastaba::test {
namespace {

using Refusals = MapFolder;

TEST_F(Refusals, OtherOrientationsByName) {
  for (const char* name : {"isometric", "hexagonal", "staggered", "oblique"}) {
    EXPECT_TRUE(refused(fmt::format(R"(<map orientation="{}"/>)", name), name));
    EXPECT_TRUE(refused(fmt::format(R"({{"orientation":"{}"}})", name), name));
  }
}

TEST_F(Refusals, FilesThatAreNotMaps) {
  EXPECT_TRUE(refused("", "map.tmx: the file is empty"));
  EXPECT_TRUE(refused("[1, 2]", "neither XML nor JSON"));
  EXPECT_TRUE(refused(R"({"name": "x"})", "not a Tiled map"));
  EXPECT_TRUE(refused("<tileset/>", R"(expected a Tiled map, but the file holds a "tileset")"));
  EXPECT_TRUE(refused(R"({"type":"template"})", R"(holds a "template")"));
  EXPECT_TRUE(refused(tmx("") + tmx(""), "map.tmx:4: the XML goes on"));
  EXPECT_TRUE(refused(tmj(R"("tilesets":[{"tiles":{"0":{}}}])"), "before Tiled 1.2"));
}

TEST_F(Refusals, MissingAndIrregularFiles) {
  EXPECT_TRUE(refuses([&] { load_level((folder() / "gone.tmx").string(), {}); }, "gone.tmx\": No such file"));
  EXPECT_TRUE(refuses([&] { load_level(folder().string(), {}); }, "not a regular file"));
  EXPECT_TRUE(
      refused(tmx(R"(<tileset firstgid="1" source="gone.tsx"/>)"), "map.tmx:2: cannot read the tileset"));
  ASSERT_EQ(mkfifo((folder() / "pipe.tx").c_str(), 0600), 0);
  EXPECT_TRUE(refused(tmx(object_layer(R"(<object template="pipe.tx"/>)")), "not a regular file"));
  std::filesystem::resize_file(write("huge.tmx", ""), level_limits::file_bytes.most + 1);
  EXPECT_TRUE(
      refuses([&] { load_level((folder() / "huge.tmx").string(), {}); }, level_limits::file_bytes.refusal()));
}

TEST_F(Refusals, EveryCutOfAFile) {
  for (const std::string& whole :
       {tmx(csv_layer("1,2,3,4")), tmj(R"("layers":[{"type":"group","layers":[]}])")}) {
    for (std::size_t size = 1; size < whole.size() - 1; ++size) {
      EXPECT_TRUE(refused(whole.substr(0, size), "cut off")) << whole.substr(0, size);
    }
  }
}

TEST_F(Refusals, IncludeCycles) {
  write("loop.tsx", R"(<tileset source="loop.tsx"/>)");
  write("a.tx", R"(<template><object template="b.tj"/></template>)");
  write("b.tj", R"({"object":{"template":"a.tx"}})");
  EXPECT_TRUE(refused(tmx(R"(<tileset firstgid="1" source="loop.tsx"/>)"), "include cycle"));
  EXPECT_TRUE(refused(tmx(object_layer(R"(<object template="b.tj"/>)")), "include cycle"));
  EXPECT_TRUE(refused(tmx(R"(<tileset firstgid="1" source="map.tmx"/>)"), "expected a Tiled tileset"));
}

TEST_F(Refusals, BadTileData) {
  EXPECT_TRUE(refused(tmx(csv_layer("1,2,3")), "map.tmx:2: the tile data holds 3 cells"));
  EXPECT_TRUE(refused(tmx(csv_layer("1,2,3,4,5")), "more than the 4 cells"));
  for (const char* cell : {"-1", "", "x", "1.5", "4294967296"}) {
    EXPECT_TRUE(refused(tmx(csv_layer(fmt::format("1,{},3,4", cell))), "cell 2 ")) << cell;
  }
  EXPECT_TRUE(refused(tmj(R"("layers":[{"type":"tilelayer","width":1,"height":1,"data":[null]}])"),
                      "map.tmx:2: cell 1 "));
  EXPECT_TRUE(refused(tmx(base64_layer("x", "lzma")), "lzma"));
  EXPECT_TRUE(
      refused(tmx(R"(<layer width="2" height="2"><data encoding="base64">*</data></layer>)"), "base64"));
  EXPECT_TRUE(refused(tmx(R"(<layer width="3" height="1"><data encoding="csv">0,0,1</data></layer>)"),
                      "(2, 0) lies outside"));
}

TEST_F(Refusals, CompressedDataThatIsCutOffOrABomb) {
  for (const char* compression : {"zlib", "gzip", "zstd"}) {
    const std::string fitting = compressed(little_endian({1, 2, 3, 4}), compression);
    EXPECT_TRUE(refused(tmx(base64_layer(fitting.substr(0, fitting.size() - 2), compression)), "cut off"));
    const std::string bomb = compressed(std::string(8 * level_limits::mebi, '\0'), compression);
    EXPECT_TRUE(refused(tmx(base64_layer(bomb, compression)), "more than the 4 cells"));
  }
}

TEST_F(Refusals, BadNumbersWithTheirLine) {
  EXPECT_TRUE(refused(tmj(R"("properties":null,"layers":[{"type":"group","offsetx":null}])"), "offsetx"));
  EXPECT_TRUE(refused(tmx(object_layer("\n\n<object x=\"1,5\"/>")), R"(map.tmx:4: the object's x is "1,5")"));
  EXPECT_TRUE(refused(tmj("\"layers\":[{\"type\":\"objectgroup\",\"objects\":[\n{},\n{\"y\":\"nan\"}]}]"),
                      "map.tmx:4: the object's y"));
  EXPECT_TRUE(
      refused(tmx(R"(<properties><property name="hp" type="int" value="1.5"/></properties>)"), "\"hp\""));
  EXPECT_TRUE(refused(R"(<map orientation="orthogonal" tilewidth="0"/>)", "tilewidth is 0"));
  EXPECT_TRUE(
      refused(tmx(object_layer("<object name=\"caf\xE9\"/>")), "map.tmx:2: the object's name is not UTF-8"));
}

TEST_F(Refusals, CoordinatesBeyondFixed) {
  EXPECT_EQ(read(tmx(object_layer(R"(<object x="524287"/>)"))).objects.at(0).bounds.max.x, 524'287);
  EXPECT_TRUE(refused(tmx(object_layer(R"(<object x="524287" width="1"/>)")), "beyond the limit"));
  EXPECT_TRUE(refused(tmx(object_layer(R"(<object x="-400000" width="800000"/>)")), "measures more"));
  EXPECT_TRUE(refused(tmx(csv_layer("0,0,0,0", R"(offsety="-1e300")")), "beyond the limit"));
  EXPECT_TRUE(
      refused(R"(<map orientation="orthogonal" width="4096" height="1" tilewidth="128" tileheight="1"/>)",
              "524288 x 1 pixels"));
}

TEST_F(Refusals, TooManyCells) {
  const std::string words = level_limits::cells.refusal();
  EXPECT_TRUE(refused(tmx(R"(<layer width="30000" height="30000"><data/></layer>)"), words));
  EXPECT_TRUE(refused(tmx(R"(<layer><data encoding="csv"><chunk width="1" height="1">1</chunk>
                             <chunk x="30000" y="30000" width="1" height="1">1</chunk></data></layer>)"),
                      words));
}

TEST_F(Refusals, TooManyParts) {
  using namespace level_limits;
  EXPECT_EQ(read(tmx(repeated(csv_layer("0,0,0,0"), layers.most))).layers.size(), layers.most);
  EXPECT_TRUE(refused(tmx(repeated(csv_layer("0,0,0,0"), layers.most + 1)), layers.refusal()));
  EXPECT_TRUE(refused(tmx(object_layer(repeated("<object/>", objects.most + 1))), objects.refusal()));
  EXPECT_TRUE(
      refused(tmx(repeated(R"(<tileset firstgid="1" tilewidth="1" tileheight="1"/>)", tilesets.most + 1)),
              tilesets.refusal()));
  EXPECT_TRUE(refused(std::string(nodes.most + 1, '<'), nodes.refusal()));
}

TEST_F(Refusals, TooManyFiles) {
  std::string objects;
  for (std::size_t number = 0; number < level_limits::files.most; ++number) {
    write(fmt::format("{}.tx", number), "<template><object/></template>");
    objects += fmt::format(R"(<object template="{}.tx"/>)", number);
  }
  EXPECT_TRUE(refused(tmx(object_layer(objects)), level_limits::files.refusal()));
  objects.erase(objects.rfind('<'));
  EXPECT_EQ(read(tmx(object_layer(objects))).objects.size(), level_limits::files.most - 1);
}

TEST_F(Refusals, TooManyTilesAtTheLineOfTheFirstOneOver) {
  const std::string tiles = repeated(R"(<tile id="0" type="a"/>)", level_limits::tiles.most + 1);
  EXPECT_TRUE(refused(tmx(R"(<tileset firstgid="1" tilewidth="1" tileheight="1">)" + tiles + "</tileset>"),
                      "map.tmx:2: " + level_limits::tiles.refusal()));
}

TEST_F(Refusals, DeepNesting) {
  const auto nested = [](std::string_view open, std::string_view close, std::size_t depth) {
    return repeated(open, depth) + repeated(close, depth);
  };
  const LevelLimit& limit = level_limits::nesting;
  const std::string_view json_group = R"({"type":"group","layers":[)";
  EXPECT_NO_THROW(read(tmx(nested("<group>", "</group>", limit.most))));
  EXPECT_NO_THROW(read(tmj("\"layers\":[" + nested(json_group, "]}", limit.most) + "]")));
  for (const std::size_t depth : {limit.most + 2, std::size_t{100'000}}) {
    EXPECT_TRUE(refused(tmx(nested("<group>", "</group>", depth)), limit.refusal()));
    EXPECT_TRUE(refused(tmj("\"layers\":[" + nested(json_group, "]}", depth) + "]"), limit.refusal()));
    EXPECT_TRUE(
        refused(tmx(nested(R"(<properties><property type="class">)", "</property></properties>", depth)),
                limit.refusal()));
  }
  EXPECT_TRUE(refused(tmj("\"unknown\":" + nested("[", "]", 100'000)), limit.refusal()));
}

TEST_F(Refusals, TemplatesThatMultiplyASmallFile) {
  const std::string instances = tmx(object_layer(repeated(R"(<object template="big.tx"/>)", 10'000)));
  const auto write_template = [&](const std::string& inside) {
    write("big.tx", "<template><object>" + inside + "</object></template>");
  };
  write_template("<properties><property>" + std::string(100'000, 'x') + "</property></properties>");
  EXPECT_TRUE(refused(instances, level_limits::text_bytes.refusal()));
  write_template("<properties>" + repeated("<property/>", 1'000) + "</properties>");
  EXPECT_TRUE(refused(instances, level_limits::properties.refusal()));
  write_template("<polygon points=\"" + repeated("1,1 ", 10'000) + "\"/>");
  EXPECT_TRUE(refused(instances, level_limits::points.refusal()));
}

TEST_F(Refusals, ValuesThatMeanNothing) {
  for (const char* points : {"0,0 1,x 2,2", "0,0 x,1 2,2", "0,0 1 2,2"})
    EXPECT_TRUE(refused(tmx(object_layer(fmt::format(R"(<object><polygon points="{}"/></object>)", points))),
                        "is not a point"));
  EXPECT_TRUE(refused(tmx(csv_layer("0,0,0,0", R"(tintcolor="red")")), "the tint color is"));
  EXPECT_TRUE(refused(tmx(R"(<layer width="2" height="2"/>)"), "no tile data"));
  EXPECT_TRUE(
      refused(tmx(R"(<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" objectalignment="up"/>)"),
              "unknown object alignment"));
  EXPECT_TRUE(refused(tmj(R"("layers":[{"type":"tilelayer","width":2,"height":2,"data":[1,{},3,4]}])"),
                      "expected a tile number"));
  write("tile.tx", R"(<template><object gid="1"/></template>)");
  EXPECT_TRUE(refused(tmx(object_layer(R"(<object template="tile.tx"/>)")), "has a tile, but no tileset"));
  write("empty.tx", "<template/>");
  EXPECT_TRUE(refused(tmx(object_layer(R"(<object template="empty.tx"/>)")), "the template has no object"));
  EXPECT_TRUE(refused(tmx(csv_layer("0,0,0,0,0")), "more"));
  EXPECT_TRUE(refused(tmx(base64_layer(little_endian({0, 0, 0, 0, 0}), "")), "more"));
}

}  // namespace
}  // namespace mastaba::test
