#include <algorithm>

#include "tests/shared/level/maps.hpp"

namespace mastaba::test {
namespace {

using Ignored = MapFolder;

TEST_F(Ignored, EachFeatureIsNamedOnceInTmxAndInJson) {
  const std::string expected = R"(the map's background color is ignored: "#102030"
image layers are ignored, and are neither drawn nor solid: the layer "sky", and 1 more
parallax is ignored, so every layer moves with the map: the layer "far"
blend modes are ignored: the layer "far"
text objects are not drawn: the object with the id "7"
the opacity of single objects is ignored: the object with the id "7"
tile animations are ignored, so each tile stands still: tile 1 of the tileset "set"
)";
  read(tmx(R"(<tileset firstgid="1" name="set" tilewidth="16" tileheight="16">
                  <tile id="1"><animation><frame tileid="0" duration="9"/></animation></tile></tileset>
                  <imagelayer name="sky"/><imagelayer name="floor" class="solid" visible="0"/>)" +
               csv_layer("2,2,0,0", R"(name="far" parallaxx="0.5" mode="add")") +
               object_layer(R"(<object id="7" opacity="0.5"><text>Hello</text></object>)"),
           R"(backgroundcolor="#102030")"));
  EXPECT_EQ(warnings, expected);
  read(tmj(R"("backgroundcolor":"#102030","tilesets":[{"firstgid":1,"name":"set","tilewidth":16,
    "tileheight":16,"tiles":[{"id":1,"animation":[{"tileid":0,"duration":9}]}]}],
    "layers":[{"type":"imagelayer","name":"sky"},{"type":"imagelayer","name":"floor","class":"solid","visible":false},
    {"type":"tilelayer","name":"far","parallaxx":0.5,"mode":"add","width":2,"height":2,"data":[2,2,0,0]},
    {"type":"objectgroup","objects":[{"id":7,"opacity":0.5,"text":{"text":"Hello"}}]}])"));
  EXPECT_EQ(warnings, expected);
}

TEST_F(Ignored, WhatIsHiddenOrUnusedIsNot) {
  read(tmx(R"(<tileset firstgid="1" tilewidth="16" tileheight="16">
                  <tile id="1"><animation><frame tileid="0"/></animation></tile></tileset><imagelayer visible="0"/>)" +
           csv_layer("1,0,0,0") + csv_layer("2,0,0,0", R"(visible="0" parallaxy="2")")));
  EXPECT_EQ(warnings, "");
}

TEST_F(Ignored, ManyMissingImagesMakeFewLines) {
  std::string tiles;
  for (int id = 0; id < 50; ++id)
    tiles += "<tile id='" + std::to_string(id) + "'><image source='no.png'/></tile>";
  read(tmx(R"(<tileset firstgid="1" tilewidth="16" tileheight="16">)" + tiles + "</tileset>"));
  EXPECT_EQ(std::ranges::count(warnings, '\n'), 6);
  EXPECT_TRUE(warnings.ends_with("50 images in all will not be drawn\n")) << warnings;
}

}  // namespace
}  // namespace mastaba::test
