#include <fmt/core.h>

#include "tests/shared/level/maps.hpp"

namespace mastaba::test {
namespace {

class Objects : public MapFolder {
 protected:
  Box bounds(std::string_view object, std::string_view alignment = "unspecified") {
    const std::string tileset = fmt::format(
        R"(<tileset firstgid="1" tilewidth="16" tileheight="8" objectalignment="{}">
           <tile id="1"><image source="tall.png" width="4" height="30"/></tile></tileset>)",
        alignment);
    return read(tmx(tileset + object_layer(object))).objects.at(0).bounds;
  }
};

TEST_F(Objects, RectanglesHangFromTheTopLeftAndTilesStandOnTheBottomLeft) {
  const std::string_view tile = R"(<object gid="2147483649" x="50" y="50" width="20" height="10"/>)";
  EXPECT_EQ(bounds(R"(<object x="50" y="50" width="20" height="10"/>)"), (Box{{50, 50}, {70, 60}}));
  EXPECT_EQ(bounds(tile), (Box{{50, 40}, {70, 50}}));
  EXPECT_EQ(bounds(tile, "topleft"), (Box{{50, 50}, {70, 60}}));
  EXPECT_EQ(bounds(tile, "center"), (Box{{40, 45}, {60, 55}}));
  EXPECT_EQ(bounds(tile, "bottomright"), (Box{{30, 40}, {50, 50}}));
}

TEST_F(Objects, ATileObjectWithoutASizeHasThatOfItsTile) {
  EXPECT_EQ(bounds(R"(<object gid="1" y="50"/>)"), (Box{{0, 42}, {16, 50}}));
  EXPECT_EQ(bounds(R"(<object gid="2" y="50"/>)"), (Box{{0, 20}, {4, 50}}));
}

TEST_F(Objects, ShapesAndTurnedObjectsGetTheirBoundingBox) {
  EXPECT_EQ(bounds(R"(<object x="5" y="6" width="9" height="9"><point/></object>)"), (Box{{5, 6}, {5, 6}}));
  EXPECT_EQ(bounds(R"(<object x="5"><polygon points="0,0 -3,2.5 4,-1"/></object>)"),
            (Box{{2, -1}, {9, 2.5_fx}}));
  EXPECT_EQ(bounds(R"(<object width="20" height="10" rotation="90"/>)"), (Box{{-10, 0}, {0, 20}}));
  EXPECT_EQ(bounds(R"(<object gid="1" width="20" height="10" rotation="-270"/>)"), (Box{{0, 0}, {10, 20}}));
  EXPECT_EQ(bounds(R"(<object width="10" height="10" rotation="45"/>)"),
            (Box{{-7.07107_fx, 0}, {7.07107_fx, 14.14214_fx}}));
}

TEST_F(Objects, TheClassComesFromTheObjectThenTheTemplateThenTheTile) {
  write("set.tsx", R"(<tileset tilewidth="8" tileheight="8"><tile id="0" type="of tile"/></tileset>)");
  write("plain.tx", R"(<template><tileset firstgid="1" source="set.tsx"/><object gid="1"/></template>)");
  write(
      "typed.tx",
      R"(<template><tileset firstgid="1" source="set.tsx"/><object gid="1" class="of template"/></template>)");
  const Level level = read(tmx(R"(<tileset firstgid="1" source="set.tsx"/>)" + object_layer(R"(
    <object template="typed.tx" type="old"/><object template="typed.tx" class="new"/>
    <object template="typed.tx" type=""/><object template="plain.tx"/><object gid="1"/><object/>)")));
  std::vector<std::string> classes;
  for (const LevelObject& object : level.objects) classes.push_back(object.traits.class_name);
  EXPECT_EQ(classes, (std::vector<std::string>{"old", "new", "of template", "of tile", "of tile", ""}));
}

TEST_F(Objects, AnInstanceOverridesItsTemplateFieldByField) {
  write("door.tx", R"(<template><object id="9" name="door" width="10" height="20" rotation="180"><properties>
    <property name="key" value="gold"/><property name="Speed" type="int" value="1"/>
    <property name="stops" type="list"><item value="a"/><item value="b"/></property>
    </properties></object></template>)");
  const Level level = read(tmx(object_layer(R"(<object id="1" template="door.tx" x="40" y="40"/>
    <object id="2" template="door.tx" name="gate" width="30" rotation="0"><properties>
    <property name="speed" type="int" value="2"/><property name="stops" type="list"><item value="c"/></property>
    </properties></object>)")));
  EXPECT_EQ(level.objects.at(0).name, "door");
  EXPECT_EQ(level.objects.at(0).bounds, (Box{{30, 20}, {40, 40}}));
  const Traits merged{"", {{"key", "gold"}, {"speed", std::int64_t{2}}, {"stops.0", "c"}}};
  EXPECT_EQ(level.objects.at(1), (LevelObject{2, "gate", merged, {{0, 0}, {30, 20}}}));
}

TEST_F(Objects, ATemplateNumbersTilesByItsOwnTilesetAndPathsStartAtTheirFile) {
  write("sets/props.tsj", R"({"type":"tileset","tilewidth":8,"tileheight":8,"tilecount":4,"columns":2,
                              "image":"../art/props.png","tiles":[{"id":2,"type":"urn"}]})");
  write("parts/deep/urn.tj", R"({"type":"template","object":{"gid":2147483651},
                                 "tileset":{"firstgid":1,"source":"../../sets/props.tsj"}})");
  const std::string walls = R"(<tileset firstgid="1" tilewidth="8" tileheight="8" tilecount="20"/>)";
  const std::string urn = object_layer(R"(<object template="../parts/deep/urn.tj"/>)");
  const std::string props = R"(<tileset firstgid="21" source="../sets/./props.tsj"/>)";

  const Level level = load_level(write("maps/a.tmx", tmx(walls + props + urn)).string(), {});
  EXPECT_EQ(level.objects.at(0).cell, Cell{23 | Cell::flip_x});
  EXPECT_EQ(level.objects.at(0).traits.class_name, "urn");
  ASSERT_EQ(level.tilesets.size(), 2);
  EXPECT_EQ(level.tilesets[1].image, "../art/props.png");
  EXPECT_EQ(load_level(write("maps/a.tmx", tmx(walls + urn)).string(), {}), level)
      << "the map gains the tileset";
}

TEST_F(Objects, PropertiesKeepTheirTypesAndNestedOnesAreFlattened) {
  const Traits expected{"",
                        {{"a", true},
                         {"b", std::int64_t{-9'000'000'000}},
                         {"c", Fixed(2)},
                         {"d", "one\n two"},
                         {"e", "/no/such/file"},
                         {"f.g.h", 0.5_fx},
                         {"f.i", std::int64_t{3}},
                         {"j.0", std::int64_t{4}},
                         {"j.1.0", false},
                         {"k", "1000000.5"}}};
  EXPECT_EQ(read(tmx(R"(<properties><property name="a" type="bool" value="true"/>
    <property name="b" type="int" value="-9000000000"/><property name="c" type="float" value="2"/>
    <property name="d">one
 two</property><property name="e" type="file" value="/no/such/file"/>
    <property name="f" type="class"><properties>
      <property name="g" type="class"><properties><property name="h" type="float" value="0.5"/></properties></property>
      <property name="i" type="int" value="3"/></properties></property>
    <property name="j" type="list"><item type="object" value="4"/>
      <item type="list"><item type="bool" value="false"/></item></property>
    <property name="k" type="float" value="1000000.5"/></properties>)"))
                .traits,
            expected);
  EXPECT_EQ(read(tmj(R"("properties":[{"name":"a","type":"bool","value":true},
    {"value":-9000000000,"name":"b","type":"int"},{"name":"c","type":"float","value":2},
    {"name":"d","value":"one\n two"},{"name":"e","type":"file","value":"\/no\/such\/file"},
    {"name":"f","type":"class","value":{"g":{"h":0.5},"i":3}},
    {"name":"j","type":"list","value":[{"type":"object","value":4},{"type":"list","value":[{"type":"bool","value":false}]}]},
    {"name":"k","type":"float","value":1000000.5}])"))
                .traits,
            expected);
}

}  // namespace
}  // namespace mastaba::test
