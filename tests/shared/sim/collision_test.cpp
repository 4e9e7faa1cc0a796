#include "mastaba/sim/sweep.hpp"
#include "sim/input_error.hpp"
#include "tests/shared/sim/toy.hpp"
#include "tests/support/property.hpp"

namespace mastaba::test {
namespace {

constexpr std::array<std::string_view, 1> spike_class{"spikes"};

Terrain terrain_from(const Rows& rows) { return {level_from(rows), spike_class}; }

TEST(Terrain, CellsTakeTheirTilesClassesAndAllOutsideIsSolid) {
  const Terrain terrain = terrain_from({" #", "-^"});
  EXPECT_EQ(terrain.under({{0, 0}, {16, 16}}), 0);
  EXPECT_EQ(terrain.under({{0, 0}, {17, 16}}), solid_tile);
  EXPECT_EQ(terrain.under({{0, 16}, {32, 32}}), one_way_tile | game_tile(0));
  EXPECT_EQ(terrain.at(Vec2{Fixed::from_raw(-1), 0}), solid_tile);
  EXPECT_EQ(terrain.at(Vec2{0, 400'000}), solid_tile);
}

TEST(Terrain, ALayerGivesItsClassAndItsOffset) {
  Level level = level_from({"~  "});
  level.layers[0].traits.properties = {{"One Way", true}, {"solid", false}};
  level.layers[0].offset_px = {16, 0};
  const Terrain terrain(level, {});
  EXPECT_EQ(terrain.at(0, 0), 0);
  EXPECT_EQ(terrain.at(1, 0), one_way_tile);
}

TEST(Terrain, ARectangleMarksTheCellsWhoseCentresItCovers) {
  const auto marked = [](Box bounds) {
    Level level = level_from({"    "});
    level.objects.push_back({.traits = {"Solid"}, .bounds = bounds});
    const Terrain terrain(level, {});
    std::string row;
    for (int column = 0; column < 4; ++column) row += terrain.at(column, 0) == 0 ? '.' : '#';
    return row;
  };
  EXPECT_EQ(marked({{9, 0}, {41, 16}}), ".##.");
  EXPECT_EQ(marked({{7, 0}, {39, 16}}), "##..");
  EXPECT_EQ(marked({{-100, -100}, {500, 500}}), "####");
}

TEST(Terrain, RectanglesThatCoverTheMapOverAndOverAreRefused) {
  Level level = level_from(Rows(256, std::string(256, ' ')));
  level.objects.assign(1024, {.traits = {"solid"}, .bounds = {{}, {4000, 4096}}});
  EXPECT_EQ(Terrain(level, {}).at(9, 9), solid_tile);
  level.objects.resize(100'000, level.objects[0]);
  EXPECT_THROW(Terrain(level, {}), InputError);
}

TEST(Sweep, ASlideAtAnAbsurdSpeedStillStopsAtWalls) {
  const Terrain terrain = terrain_from({"#    #  ", "        "});
  const Slide result = slide({terrain}, {{20, 2}, {30, 12}}, {500'000, 400'000});
  EXPECT_EQ(result.moved, (Vec2{50, 20}));
}

TEST(Sweep, StopsFlushHoweverFarItGoes) {
  const Terrain terrain = terrain_from({"#    #  "});
  const Box box{{20, 2}, {30, 12}};
  EXPECT_EQ(sweep({terrain}, box, Axis::X, 500'000).distance, 50);
  EXPECT_EQ(sweep({terrain}, box, Axis::X, -500'000).distance, -4);
  EXPECT_FALSE(sweep({terrain}, box, Axis::X, 50).blocked);
  const std::array blocks{Block{{7, 1}, {{40, 0}, {41, 16}}}};
  const Sweep stopped = sweep({terrain, blocks}, box, Axis::X, 500'000);
  EXPECT_EQ(stopped.distance, 10);
  EXPECT_EQ(stopped.blocker, (EntityId{7, 1}));
}

TEST(Sweep, OneWayTilesBlockOnlyFromAbove) {
  const Terrain terrain = terrain_from({"  ", " -", "  "});
  const Box above{{20, 0}, {30, 10}};
  EXPECT_EQ(sweep({terrain}, above, Axis::Y, 30).distance, 6);
  EXPECT_FALSE(sweep({.terrain = terrain, .through_one_way = true}, above, Axis::Y, 30).blocked);
  EXPECT_FALSE(sweep({terrain}, above.moved({0, 35}), Axis::Y, -30).blocked);
  EXPECT_FALSE(sweep({terrain}, above.moved({-20, 18}), Axis::X, 20).blocked);
}

TEST(Sweep, ABoxInsideAWallCanLeave) {
  const Terrain terrain = terrain_from({"#  "});
  EXPECT_FALSE(sweep({terrain}, {{2, 2}, {12, 12}}, Axis::X, 20).blocked);
}

Rows any_cave() {
  Rows rows(8, std::string(8, ' '));
  for (int walls = any_from(0, 25); walls > 0; --walls) rows[any_from(0, 7)][any_from(0, 7)] = '#';
  rows[4][4] = ' ';
  return rows;
}

Box any_box_in_the_clearing() {
  const Vec2 corner{64 + any_from(0, 4), 64 + any_from(0, 4)};
  return {corner, corner + Vec2{any_from(1, 12), any_from(1, 12)}};
}

TEST(Sweep, AgreesWithMovingPixelByPixel) {
  check_property([] {
    const Terrain terrain = terrain_from(any_cave());
    const Box box = any_box_in_the_clearing();
    const Axis axis = any_from(0, 1) == 0 ? Axis::X : Axis::Y;
    const int wanted = any_from(-100, 100);
    int got = 0;
    while (got != wanted && terrain.under(box.moved(along(axis, got + sign(wanted)))) == 0)
      got += sign(wanted);
    const Sweep result = sweep({terrain}, box, axis, wanted);
    RC_ASSERT(result.distance.raw() == Fixed(got).raw());
    RC_ASSERT(result.blocked == (got != wanted));
  });
}

TEST(Slide, EndsOutsideWallsAndLosesNothingOnAnUnblockedAxis) {
  check_property(
      [] {
        const Terrain terrain = terrain_from(any_cave());
        const Box box = any_box_in_the_clearing();
        const int bound = 1 << any_from(10, 22);
        const Vec2 motion{Fixed::from_raw(any_from(-bound, bound)), Fixed::from_raw(any_from(-bound, bound))};
        const int corner_px = any_from(0, 1) * 5;
        const Slide result = slide({terrain}, box, motion, corner_px);
        RC_ASSERT(terrain.under(box.moved(result.moved)) == 0);
        RC_ASSERT((result.y.blocked || result.moved.y == motion.y));
        RC_ASSERT((result.x.blocked || corner_px > 0 || result.moved.x == motion.x));
      },
      1000);
}

TEST(Sight, IsBlockedBySolidTilesAlone) {
  const Terrain terrain = terrain_from({" # ", " - "});
  EXPECT_FALSE(in_sight(terrain, {8, 8}, {40, 8}));
  EXPECT_TRUE(in_sight(terrain, {8, 24}, {40, 24}));
}

TEST(Bodies, HearOfALandingOnceAndFrictionStopsThem) {
  const Service ears{.handlers = {on<answers<Collided, "bump">>}};
  const Archetype ball{
      .name = "ball",
      .components = {Body{{4, 4}}, Velocity{{5, 0}}, Gravity{1, 8}, Friction{{1, 0}}, Collider{}},
      .services = {&ears}};
  ToyWith toy(ball, {20, 20});
  toy.run(60);
  EXPECT_EQ(toy.world.position(toy.entity), (Vec2{20 + 4 + 3 + 2 + 1, 160}));
  EXPECT_EQ(toy.notes(), Notes{"bump"});
}

TEST(SpatialGrid, FindsWhatBruteForceFinds) {
  SpatialGrid grid;
  check_property([&] {
    const int spread = 1 << any_from(3, 17);
    const auto any_box = [&](int largest) {
      const Vec2 corner{any_from(-spread, spread), any_from(-spread, spread)};
      return Box{corner, corner + Vec2{any_from(0, largest), any_from(0, largest)}};
    };
    std::vector<SpatialGrid::Item> items(any_from(0, 60));
    const Box region = any_box(spread);
    const Box touching = region.grown({Fixed::from_raw(1), Fixed::from_raw(1)});
    std::vector<int> expected;
    for (std::size_t i = 0; i < items.size(); ++i) {
      items[i] = {{static_cast<std::uint16_t>(i), 1}, any_box(spread / 4)};
      if (touching.overlaps(items[i].box)) expected.push_back(items[i].entity.index);
    }
    grid.rebuild(items);
    std::vector<int> found;
    grid.visit(region, [&](const SpatialGrid::Item& item) { found.push_back(item.entity.index); });
    std::ranges::sort(found);
    RC_ASSERT(found == expected);
  });
}

}  // namespace
}  // namespace mastaba::test
