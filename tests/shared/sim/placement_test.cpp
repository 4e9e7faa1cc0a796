#include "sim/map/placement.hpp"

#include "sim/input_error.hpp"
#include "tests/shared/sim/toy.hpp"

namespace mastaba::test {
namespace {

const Archetype urn{
    .name = "clay_urn", .components = {Body{{10, 10}}, Counter{}}, .placing = Placing::AtPoint};
const Archetype slab{.name = "slab", .components = {Body{{10, 10}}}, .placing = Placing::Stretched};

const Game& placing_game() {
  static const Game game([] {
    GameDefinition definition = toy_definition({&urn, &slab});
    definition.modes.push_back({"pottery", {&urn}});
    return definition;
  }());
  return game;
}

Level yard_with(Traits traits, Box bounds = {{24, 16}, {24, 16}}) {
  Level level = level_from({"    ", "####", "####"});
  level.objects.push_back({.traits = std::move(traits), .bounds = bounds});
  return level;
}

Notes problems_of(Level level, ModeId mode = {}) {
  Notes texts;
  for (const MapProblem& problem : check_map({placing_game(), std::move(level)}, mode)) {
    texts.push_back((problem.fatal ? "fatal: " : "") + problem.text);
  }
  return texts;
}

constexpr EntityId first_placed{2, 1};

TEST(Placement, ClassesAndPropertiesAreReadAsADesignerTypesThem) {
  for (const Property& property : {Property{"Step", std::int64_t{4}}, Property{"counter.step", Fixed(4)}}) {
    const WorldState world = create_world({placing_game(), yard_with({"Clay Urn", {property}})}, {}, 1);
    EXPECT_EQ(world.position(first_placed), (Vec2{24, 16}));
    EXPECT_EQ(world.get<Counter>(first_placed).step, 4);
  }
}

TEST(Placement, AStretchedObjectTakesTheDrawnSize) {
  const Box drawn{{4, 2}, {40, 9}};
  EXPECT_TRUE(create_world({placing_game(), yard_with({"slab"}, drawn)}, {}, 1).box(first_placed) == drawn);
}

TEST(Placement, AClickALittleInsideTheFloorMeansTheFloor) {
  const WorldState world =
      create_world({placing_game(), yard_with({"clay_urn"}, {{24, 19}, {24, 19}})}, {}, 1);
  EXPECT_EQ(world.position(first_placed), (Vec2{24, 16}));
  EXPECT_EQ(problems_of(yard_with({"clay_urn"}, {{24, 40}, {24, 40}})),
            Notes{"fatal: the clay_urn at tile (1, 2) is inside a wall, or outside the map"});
}

TEST(Placement, MessagesNameThePlaceTheCauseAndTheChoices) {
  EXPECT_EQ(
      problems_of(yard_with({"vase\n"})),
      Notes{R"(the object at tile (1, 0) has the unknown class "vase\n"; objects can be: clay_urn, slab)"});
  EXPECT_EQ(problems_of(yard_with({"clay_urn", {{"total", true}}})),
            Notes{R"(the clay_urn at tile (1, 0) has the unknown property "total"; it takes: counter.step)"});
  for (const Property& wrong : {Property{"step", std::int64_t{10}}, Property{"step", 1.5_fx},
                                Property{"step", true}, Property{"step", std::string("two")}}) {
    EXPECT_EQ(problems_of(yard_with({"clay_urn", {wrong}})),
              Notes{R"(the clay_urn at tile (1, 0): "step" must be a whole number from 1 to 9)"});
  }
}

TEST(Placement, AMapWithoutWhatItsModeNeedsCannotBePlayed) {
  EXPECT_EQ(problems_of(yard_with({"slab"}), ModeId{1}),
            Notes{"fatal: the map has no clay_urn, which the pottery mode needs: add an object with the "
                  "class \"clay_urn\""});
  EXPECT_THROW(require_playable({placing_game(), yard_with({"slab"})}, ModeId{1}), InputError);
  EXPECT_NO_THROW(require_playable({placing_game(), yard_with({"clay_urn"})}, ModeId{1}));
}

TEST(Placement, AMapLeavesRoomForPlayers) {
  Level level = yard_with({"slab"});
  level.objects.resize(24'577, LevelObject(level.objects[0]));
  EXPECT_EQ(problems_of(level), Notes{"fatal: the map places 24577 objects, and the limit is 24576"});
}

TEST(Placement, TheModeIsTheNamedOneOrElseTheMaps) {
  Level level = yard_with({});
  EXPECT_EQ(choose_mode({placing_game(), level}, ""), ModeId{0});
  level.traits.properties = {{"Mode", std::string("Pottery")}};
  const Stage stage(placing_game(), level);
  EXPECT_EQ(choose_mode(stage, ""), ModeId{1});
  EXPECT_EQ(choose_mode(stage, "FREE"), ModeId{0});
  EXPECT_THROW(choose_mode(stage, "chess"), InputError);
}

}  // namespace
}  // namespace mastaba::test
