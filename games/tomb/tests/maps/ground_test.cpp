// Whatever a designer marks as ground either holds a hero, or the check says why not.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "level/codec.hpp"
#include "level/load.hpp"
#include "mastaba/sim/step.hpp"
#include "sim/input_error.hpp"
#include "sim/map/placement.hpp"
#include "sim/players.hpp"
#include "tomb/bots/bots.hpp"
#include "tomb/rules/hero/hero.hpp"
#include "tomb/rules/tomb.hpp"

namespace tomb::test {
namespace {

constexpr int map_edge_px = 192;

// Of 4 x 12 tiles. `body` is what the designer added to a spawn.
std::string map_with(std::string_view body, int spawn_y = 64, int tile_px = 16) {
  return fmt::format(
      R"(<map orientation="orthogonal" width="4" height="12" tilewidth="{0}" tileheight="{0}">{1}
         <objectgroup><object type="spawn" x="24" y="{2}"><point/></object></objectgroup></map>)",
      tile_px, body, spawn_y);
}

std::string drawn_objects(std::string_view objects, std::string_view layer_attributes = "") {
  return fmt::format("<objectgroup {}>{}</objectgroup>", layer_attributes, objects);
}

std::string own_tileset(std::string_view content = "", std::string_view attributes = "") {
  return fmt::format(R"(<tileset firstgid="1" name="own" tilewidth="16" tileheight="16" {}>{}</tileset>)",
                     attributes, content);
}

// Tile 1 all along row 4, whose top is at 64.
std::string painted_floor(std::string_view attributes = "", std::string_view content = "") {
  std::string cells;
  for (int index = 0; index < 4 * 12; ++index) cells += index / 4 == 4 ? "1," : "0,";
  return fmt::format(R"(<layer width="4" height="12" {}>{}<data encoding="csv">{}</data></layer>)",
                     attributes, content, cells);
}

std::string one_property(std::string_view name, std::string_view type = "bool",
                         std::string_view value = "true") {
  return fmt::format(R"(<properties><property name="{}" type="{}" value="{}"/></properties>)", name, type,
                     value);
}

// A painted floor whose tile has these collision shapes.
std::string shaped_floor(std::string_view shapes) {
  return own_tileset(fmt::format(R"(<tile id="0">{}</tile>)", drawn_objects(shapes))) + painted_floor();
}

// Through the codec, as players and recordings get it.
Level level_of_text(const std::string& map) {
  const std::vector<EmbeddedFile> files{
      {"test.tmx", map},
      {"ledge.tx", R"(<template><object type="one_way" width="64" height="4"/></template>)"}};
  return decode_level(encode_level(load_level("test", files)));
}

int where_hero_rests(const Stage& stage) {
  WorldState world = create_world(stage, {.mode = arena_mode}, 1);
  Scratch scratch(game());
  std::vector<WorldEvent> events;
  const PlayerId player{.high = 0, .low = 1};
  const WorldCommand join = game().command(Join{.id = player, .name = PlayerName::of("Ada")});
  step(stage, world, {&join, 1}, events, scratch);
  for (int tick = 0; tick < 2 * ticks_per_second; ++tick) step(stage, world, {}, events, scratch);
  return world.position(find_player(world, player)).y.round();
}

std::string checked(const Stage& stage, ModeId mode = arena_mode) {
  std::string lines;
  for (const MapProblem& problem : check_map(stage, mode))
    lines += (problem.fatal ? "fatal: " : "") + problem.text + "\n";
  if (lines.starts_with("fatal")) return lines;
  for (const MapProblem& problem : find_unreachable(stage, mode)) lines += problem.text + "\n";
  return lines;
}

// Without `words`, the check must have nothing to say.
void expect_ground(const std::string& map, int rest_y, std::string_view words = "") {
  SCOPED_TRACE(map);
  const Stage stage(game(), level_of_text(map));
  EXPECT_EQ(where_hero_rests(stage), rest_y);
  const std::string lines = checked(stage);
  EXPECT_TRUE(words.empty() ? lines.empty() : lines.find(words) != std::string::npos)
      << "the check said: " << lines;
}

// A row of text for each row of cells.
std::string cells_marked(const std::string& map, TileFlags flags) {
  const Stage stage(game(), level_of_text(map));
  std::string rows;
  for (int row = 3; row < 8; ++row) {
    for (int column = 0; column < 4; ++column)
      rows += (stage.terrain().at(column, row) & flags) != 0 ? '#' : '.';
    rows += row < 7 ? " " : "";
  }
  return rows;
}

constexpr std::string_view plain_slab = R"(<object y="64" width="64" height="16"/>)";

TEST(Ground, AnObjectLayerOrItsGroupGivesItsClass) {
  expect_ground(map_with(drawn_objects(plain_slab, R"(class="solid")")), 64);
  expect_ground(map_with(drawn_objects(plain_slab, R"(class=" One Way" visible="0")")), 64);
  expect_ground(map_with(drawn_objects(one_property("Solid") + std::string(plain_slab))), 64);
  expect_ground(map_with(R"(<group class="SOLID" offsety="16">)" + drawn_objects(plain_slab) + "</group>"),
                80);
  expect_ground(
      map_with(own_tileset() + drawn_objects(R"(<object gid="1" x="16" y="80"/>)", R"(class="solid")")), 64);
  EXPECT_EQ(cells_marked(map_with(drawn_objects(plain_slab, R"(class="spikes")")), spikes_tile),
            ".... #### .... .... ....");
}

TEST(Ground, AnObjectsOwnWordWinsOverItsLayers) {
  const std::string map = map_with(drawn_objects(
      R"(<object type="one_way" y="64" width="16" height="16"/><object type="lesson" x="16" y="64" width="16" height="16"/>
         <object x="32" y="64" width="16" height="16">)" +
          one_property("solid", "bool", "false") +
          R"(</object><object x="48" y="64" width="16" height="16"/>)",
      R"(class="solid")"));
  EXPECT_EQ(cells_marked(map, solid_tile), ".... ...# .... .... ....");
}

TEST(Ground, JsonMarksAsTmxDoes) {
  const auto json = [](std::string_view tile, std::string_view layer) {
    return fmt::format(R"({{"orientation":"orthogonal","width":4,"height":12,"tilewidth":16,"tileheight":16,
      "tilesets":[{{"firstgid":1,"tilewidth":16,"tileheight":16,"tiles":[{{"id":0{}}}]}}],
      "layers":[{{"type":"objectgroup",{}}},{{"type":"objectgroup","objects":[{{"type":"spawn","x":24,"y":64}}]}}]}})",
                       tile, layer);
  };
  expect_ground(json("", R"("class":"solid","objects":[{"y":64,"width":64,"height":16,"type":""}])"), 64);
  expect_ground(json("", R"("objects":[{"type":"solid","y":64,"width":48,"height":48,"ellipse":true}])"), 64,
                "curved");
  expect_ground(
      json("", R"("objects":[{"type":"one_way","y":64,"polyline":[{"x":0,"y":0},{"x":64,"y":0}]}])"), 64);
  expect_ground(
      json(R"(,"objectgroup":{"type":"objectgroup","objects":[{"type":"solid","width":16,"height":16}]})",
           R"("objects":[{"gid":1,"x":16,"y":80}])"),
      64);
}

TEST(Ground, AThinShapeHolds) {
  for (const char* ledge :
       {R"(<object type="one_way" y="64" width="64" height="6"/>)",
        R"(<object type="one_way" y="64" width="64"/>)", R"(<object template="ledge.tx" y="64"/>)",
        R"(<object type="one_way" y="64"><polyline points="0,0 64,0"/></object>)"})
    expect_ground(map_with(drawn_objects(ledge)), 64);
  for (const char* sliver : {R"(<object type="solid" y="64" width="64" height="1"/>)",
                             R"(<object type="solid" x="18" y="64" width="4" height="64"/>)",
                             R"(<object type="solid" x="18" y="64" width="4" height="4"/>)"})
    expect_ground(map_with(drawn_objects(sliver)), 64, "does not fit the grid");
}

TEST(Ground, AFloorAtAnyHeightHoldsAtTheNearestLineWithTheSpawnOnIt) {
  for (const char* kind : {"solid", "one_way"}) {
    for (const int height : {2, 8, 20}) {
      for (int top = 65; top < 80; top += 7) {
        const std::string floor =
            fmt::format(R"(<object type="{}" y="{}" width="64" height="{}"/>)", kind, top, height);
        expect_ground(map_with(drawn_objects(floor), top), top < 72 ? 64 : 80,
                      "does not fit the grid of 16 x 16");
      }
    }
  }
}

TEST(Ground, ThinSpikesLieOnTheirFloor) {
  for (const char* shape : {R"(y="74" height="6")", R"(y="72" height="8")", R"(y="80")"}) {
    const std::string spikes = fmt::format(R"(<object type="spikes" x="16" width="32" {}/>)", shape);
    EXPECT_EQ(cells_marked(map_with(drawn_objects(spikes)), spikes_tile), ".... .##. .... .... ....")
        << shape;
  }
}

TEST(Ground, AShapeMarksWhatItCoversAndNotItsBoundingBox) {
  const std::string triangle =
      map_with(drawn_objects(R"(<object type="solid" y="64"><polygon points="0,0 64,64 0,64"/></object>)"));
  EXPECT_EQ(cells_marked(triangle, solid_tile), ".... #... ##.. ###. ####");
  expect_ground(triangle, 80, "slanted or curved edges");
  const std::string cup = map_with(drawn_objects(R"(<object type="solid" y="48">
    <polygon points="0,0 16,0 16,48 48,48 48,0 64,0 64,64 0,64"/></object>)"),
                                   80);
  EXPECT_EQ(cells_marked(cup, solid_tile), "#..# #..# #..# #### ....");
  expect_ground(cup, 96);
  const std::string disc =
      map_with(drawn_objects(R"(<object type="solid" y="64" width="64" height="64"><ellipse/></object>)"));
  EXPECT_EQ(cells_marked(disc, solid_tile), ".... .##. #### #### .##.");
  expect_ground(
      map_with(drawn_objects(R"(<object type="solid" x="64" y="64" width="16" height="64" rotation="90"/>)")),
      64);
  expect_ground(
      map_with(drawn_objects(R"(<object type="solid" y="64" width="90" height="4" rotation="30"/>)")), 80,
      "slanted");
}

TEST(Ground, ATilesetOrACollisionShapeGivesItsClass) {
  expect_ground(map_with(own_tileset("", R"(class="solid")") + painted_floor()), 64);
  expect_ground(map_with(own_tileset(one_property("one_way")) + painted_floor()), 64);
  expect_ground(map_with(shaped_floor(R"(<object type="solid" width="16" height="16"/>)")), 64);
  expect_ground(map_with(shaped_floor(R"(<object type="one_way" width="16" height="3"/>)")), 64);
  expect_ground(map_with(shaped_floor(R"(<object type="solid"><polygon points="0,0 16,16 0,16"/></object>)")),
                64, "tile (0, 4) has collision shapes that do not fill it");
}

TEST(Ground, TilesThatAreDrawnElsewhereGetARemark) {
  expect_ground(map_with(own_tileset() + painted_floor(R"(class="solid" offsety="12")")), 80,
                "not a whole number of tiles");
  expect_ground(map_with(own_tileset() + painted_floor(R"(class="solid" offsetx="32")")), map_edge_px,
                "out of the map");
  expect_ground(map_with(own_tileset(R"(<tileoffset x="0" y="4"/>)") + painted_floor(R"(class="solid")")), 64,
                "another size or place");
  expect_ground(map_with(own_tileset() + painted_floor(R"(class="solid")"), 32, 8), 32,
                "another size or place");
  expect_ground(
      map_with(own_tileset("", R"(tilerendersize="grid")") + painted_floor(R"(class="solid")"), 32, 8), 32);
}

TEST(Ground, WhatDoesNotHoldIsReported) {
  const std::string far_wall = drawn_objects(R"(<object type="solid" x="48" width="16" height="16"/>)");
  const auto falls = [&](const std::string& body, std::string_view words) {
    expect_ground(map_with(body + far_wall), map_edge_px, words);
  };
  expect_ground(map_with(own_tileset() + painted_floor()), map_edge_px,
                "nothing solid. To mark the ground, give the class");
  falls(own_tileset() + painted_floor(),
        "the spawn at tile (1, 3) stands on a painted tile that is not ground");
  falls(shaped_floor(R"(<object width="16" height="16"/>)"), "collision shapes that mark nothing");
  falls(shaped_floor(R"(<object type="soild"/>)"), R"(unknown class "soild")");
  falls(own_tileset() + painted_floor(R"(name="Collision")"), "its name marks nothing");
  falls(own_tileset() + painted_floor("", one_property("solid", "string")),
        R"("solid", which marks nothing)");
  falls(own_tileset(R"(<tile id="0">)" + one_property("collides") + "</tile>") + painted_floor(),
        R"("collides", which marks nothing)");
  falls(drawn_objects(plain_slab, R"(name="solid")"), "has no class, so it marks nothing");
  falls(drawn_objects(plain_slab, R"(class="walls")"), R"(unknown class "walls")");
  falls(drawn_objects(R"(<object type="solid" x="24" y="64"><point/></object>)"), "no size");
  falls(drawn_objects(R"(<object type="solid" x="900" y="64" width="64" height="16"/>)"), "outside the map");
  falls(one_property("solid"), "the map has a tile class");
}

TEST(Ground, APlatformThatIsNotARectangleGetsARemark) {
  const auto remarks_on = [](std::string_view platform) {
    return checked({game(), level_of_text(map_with(drawn_objects(platform)))});
  };
  EXPECT_EQ(remarks_on(R"(<object type="platform" y="70" width="48" height="3"/>)"), "");
  EXPECT_EQ(remarks_on(R"(<object type="platform" y="64" width="48"/>)"),
            "the platform at tile (1, 3) has no area, so it takes its usual size\n");
  EXPECT_NE(remarks_on(R"(<object type="platform" y="64" width="48" height="8" rotation="5"/>)")
                .find("fills the box around it"),
            std::string::npos);
}

TEST(Ground, ALevelThatWasStoredWithoutOutlinesPlaysAsItDid) {
  Level level =
      level_of_text(map_with(drawn_objects(R"(<object type="one_way" y="64" width="64" height="6"/>)")));
  level.objects.at(0).outline.clear();
  const Stage stage(game(), level);
  EXPECT_EQ(where_hero_rests(stage), map_edge_px);
  EXPECT_NE(checked(stage).find("covers the centre of no cell"), std::string::npos);
}

TEST(Ground, TilesHigherThanAJumpGetARemark) {
  const std::string floor = drawn_objects(R"(<object type="solid" y="192" width="192" height="192"/>)");
  expect_ground(map_with(floor, 192, 64), 192, "tiles are 64 pixels high, but the hero jumps only 5");
  expect_ground(map_with(floor, 192, 48), 192);
}

TEST(Ground, OutlinesThatCrossTheMapOverAndOverAreRefused) {
  LevelObject zigzag{.traits = {"solid"}, .bounds = {{}, {400'000, 16}}, .is_line = true};
  for (int index = 0; index < 1'000; ++index) zigzag.outline.push_back({index % 2 * 400'000, 0});
  const Level level{.width_tiles = 25'000,
                    .height_tiles = 1,
                    .tile_width_px = 16,
                    .tile_height_px = 16,
                    .objects = {zigzag}};
  EXPECT_THROW(Terrain(level, {}), InputError);
}

TEST(MapCheck, PutsFatalProblemsFirstAndGroupsTheRest) {
  std::string objects;
  for (int index = 0; index < 88; ++index) {
    objects += fmt::format(R"(<object type="{}" x="8" y="16"/>)",
                           index < 60 ? "coin" : "enemy" + std::to_string(index));
    objects += R"(<object type="ankh" x="8" y="16">)" + one_property("shiny") + "</object>";
  }
  const std::string lines = checked({game(), level_of_text(map_with(drawn_objects(objects)))}, raid_mode);
  EXPECT_TRUE(lines.starts_with("fatal: the map has no exit")) << lines;
  EXPECT_EQ(std::ranges::count(lines, '\n'), 3) << lines;
  EXPECT_NE(lines.find(R"(There are 88 like this; also "coin" (59 times), "enemy60", )"), std::string::npos)
      << lines;
  EXPECT_NE(lines.find(R"("enemy68", and 19 more)"), std::string::npos) << lines;
}

TEST(MapCheck, FindsTheFewThatAreOutOfReachAmongManyRelics) {
  std::string objects =
      R"(<object type="solid" y="64" width="64" height="16"/><object type="exit" x="40" y="64"/>)";
  for (int index = 0; index < 300; ++index) {
    objects += fmt::format(R"(<object type="relic" x="40" y="{}"/>)", index < 3 ? 64 : map_edge_px);
  }
  EXPECT_EQ(checked({game(), level_of_text(map_with(drawn_objects(objects)))}, raid_mode),
            "the relic at tile (2, 11) cannot be reached from any spawn. There are 297 like this; also tile "
            "(2, 11) (296 times)\n");
}

}  // namespace
}  // namespace tomb::test
