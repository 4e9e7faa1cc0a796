#include "tests/shared/tools/table.hpp"

namespace mastaba::test {
namespace {

using circles::Round;

struct Puck {
  Vec2 centre;
  Fixed radius;
  Vec2 velocity;
  Round round;
};

// Up to `count` of them, clear of the walls and of each other, with both coordinates from `low` to `high`.
std::vector<Puck> any_pucks(Random& random, const Terrain& terrain, int count, Fixed low, Fixed high,
                            Fixed speed) {
  std::vector<Puck> pucks;
  for (int tried = 0; tried < count; ++tried) {
    const Puck puck{point_between(random, low, high), random.between(1, 10),
                    point_between(random, -speed, speed),
                    Round{fixed_between(random, 0.1_fx, 10), Fixed::ratio(random.between(0, 4), 4)}};
    const auto overlaps = [&](const Puck& other) {
      return distance(puck.centre, other.centre) < real(puck.radius + other.radius);
    };
    if (clearance(terrain, puck.centre) < real(puck.radius) || std::ranges::any_of(pucks, overlaps)) continue;
    pucks.push_back(puck);
  }
  return pucks;
}

std::vector<EntityId> add_all(Table& table, const std::vector<Puck>& pucks) {
  std::vector<EntityId> ids;
  for (const Puck& puck : pucks)
    ids.push_back(table.add(puck.centre, puck.radius, puck.velocity, puck.round));
  return ids;
}

struct Totals {
  Real momentum_x = 0;
  Real momentum_y = 0;
  Real energy = 0;
};

Totals totals_of(Table& table, const std::vector<EntityId>& ids) {
  Totals totals;
  for (const EntityId id : ids) {
    const Real mass = real(table.world.get<Round>(id).mass);
    totals.momentum_x += mass * real(table.velocity(id).x);
    totals.momentum_y += mass * real(table.velocity(id).y);
    totals.energy += mass * std::pow(distance(table.velocity(id), {}), 2);
  }
  return totals;
}

TEST(Circles, NeverOverlapOrCrossAWallOrGainEnergy) {
  const auto property = [] {
    Random random = any_random();
    Rows rows = scattered_rows(random, 9, 9);
    for (int row = 0; row < 9; ++row) rows[row][row] = '#';
    Table table(rows);
    const Fixed speed = random.one_in(2) ? 4 : 180;
    const std::vector<Puck> pucks = any_pucks(random, table.stage.terrain(), 30, 0, 144, speed);
    const std::vector<EntityId> ids = add_all(table, pucks);
    for (int tick = 0; tick < 20; ++tick) {
      const Real energy = totals_of(table, ids).energy;
      table.tick();
      RC_ASSERT(totals_of(table, ids).energy <= energy * 1.0001L);
      Real overlap = 0;
      Real sunk = 0;
      bool crossed = false;
      for (std::size_t a = 0; a < ids.size(); ++a) {
        const Vec2 centre = table.centre(ids[a]);
        sunk = std::max(sunk, table.radius(ids[a]) - clearance(table.stage.terrain(), centre));
        crossed = crossed || (centre.x > centre.y) != (pucks[a].centre.x > pucks[a].centre.y);
        for (std::size_t b = 0; b < a; ++b) overlap = std::max(overlap, table.overlap(ids[a], ids[b]));
      }
      RC_ASSERT(!crossed);
      RC_ASSERT(sunk < 0.005L);
      RC_ASSERT(overlap < 0.1L);
    }
  };
  check_property(property, 100);
}

TEST(Circles, KeepMomentum) {
  check_property([] {
    Random random = any_random();
    Table table(open_rows(40, 40));
    const auto ids = add_all(table, any_pucks(random, table.stage.terrain(), 12, 290, 350, 4));
    const Totals before = totals_of(table, ids);
    table.tick(8);
    const Totals after = totals_of(table, ids);
    RC_ASSERT(std::hypot(after.momentum_x - before.momentum_x, after.momentum_y - before.momentum_y) < 0.1L);
  });
}

TEST(Circles, MirrorExactlyAndIgnoreWhatTheyDoNotTouch) {
  const auto property = [] {
    Random random = any_random();
    Rows rows = scattered_rows(random, 14, 14);
    rows[7] = std::string(14, '#');
    Table table(rows);
    Table crowded(rows);
    for (std::string& row : rows) std::ranges::reverse(row);
    Table mirror(rows);
    std::vector<Puck> pucks = any_pucks(random, table.stage.terrain(), 10, 0, 112, 10);
    const auto ids = add_all(table, pucks);
    add_all(crowded, any_pucks(random, table.stage.terrain(), 10, 128, 224, 100));
    crowded.add({50, 50}, 2, point_between(random, -9, 9), {.sensor = true});
    const auto crowded_ids = add_all(crowded, pucks);
    for (Puck& puck : pucks) {
      puck.centre.x = 224 - puck.centre.x;
      puck.velocity.x = -puck.velocity.x;
    }
    add_all(mirror, pucks);
    for (Table* each : {&table, &crowded, &mirror}) each->tick(20);
    for (std::size_t index = 0; index < ids.size(); ++index) {
      const Vec2 centre = table.centre(ids[index]);
      RC_ASSERT(crowded.centre(crowded_ids[index]) == centre);
      RC_ASSERT(mirror.centre(ids[index]) == (Vec2{224 - centre.x, centre.y}));
    }
  };
  check_property(property, 100);
}

TEST(Circles, BounceByMassAndTellBoth) {
  Table table(open_rows(20, 4));
  const EntityId heavy = table.add({40, 30}, 8, {4, 0}, {.mass = 3});
  const EntityId light = table.add({54, 30}, 4, {}, {.mass = 1, .bounce = 1});
  table.tick(3);
  EXPECT_EQ(table.velocity(heavy), (Vec2{2, 0}));
  EXPECT_EQ(table.velocity(light), (Vec2{6, 0}));
  for (const auto& [own, other, side] : {std::tuple(heavy, light, -1), std::tuple(light, heavy, 1)}) {
    EXPECT_EQ(table.heard(own).count, 1);
    EXPECT_EQ(table.heard(own).other, other);
    EXPECT_EQ(table.heard(own).normal, (Vec2{side, 0}));
    EXPECT_EQ(table.heard(own).speed, 4);
  }
}

// The bodies lie in a row, whose first is driven to the right. Unless a wall is there, the last is driven
// left.
void expect_rest(Fixed ball_mass, Fixed bounce, bool accelerating, bool against_wall) {
  SCOPED_TRACE(testing::Message() << real(ball_mass) << ' ' << real(bounce) << accelerating << against_wall);
  Table table(open_rows(8, 4));
  std::vector<EntityId> row{table.add({30.3_fx, 30}, 8, {}, {.mass = 10}),
                            table.add({60, 30}, 4, {}, {.mass = ball_mass, .bounce = bounce})};
  if (!against_wall) row.push_back(table.add({89.7_fx, 30}, 8, {}, {.mass = 10}));
  const auto drive = [&](EntityId id, Fixed speed) {
    table.velocity(id) = math::approach(table.velocity(id), {speed, 0}, accelerating ? 0.3_fx : 999);
  };
  std::vector<Vec2> settled;
  for (int tick = 0; tick < 300; ++tick) {
    drive(row.front(), 2);
    if (!against_wall) drive(row.back(), -2);
    const int heard = table.heard(row.front()).count;
    table.tick();
    for (std::size_t index = 0; index < row.size() && tick >= 240; ++index) {
      if (tick == 240) settled.push_back(table.centre(row[index]));
      ASSERT_LT(distance(table.centre(row[index]), settled[index]), 0.05);
      ASSERT_LT(std::abs(table.overlap(row[1], row[index == 1 ? 0 : index])), 0.1);
      ASSERT_EQ(table.heard(row.front()).count, heard + 1);
    }
  }
}

TEST(Circles, ASqueezedBallRests) {
  for (const Fixed mass : {0.1_fx, 1_fx, 10_fx}) {
    for (const Fixed bounce : {0_fx, 0.8_fx, 1_fx}) {
      // A ball that loses no energy can rattle like a spring between a wall and an accelerating body.
      const int ways = bounce == 1 ? 3 : 4;
      for (int way = 0; way < ways; ++way) expect_rest(mass, bounce, way % 2 == 1, way >= 2);
    }
  }
}

TEST(Circles, SlideAlongAWallWithoutCatching) {
  Table table({std::string(40, '.'), std::string(40, '.'), std::string(40, '#')});
  const EntityId slider = table.add({10, 24}, 8);
  for (int tick = 1; tick <= 200; ++tick) {
    table.velocity(slider) = {3, 2};
    table.tick();
    ASSERT_EQ(table.centre(slider), (Vec2{10 + 3 * tick, 24}));
  }
}

TEST(Circles, ABulletStopsAtAThinWallOrACrossingBodyAndPushesNothing) {
  check_property([] {
    Random random = any_random();
    Table table(Rows(20, "..............#....."));
    const Fixed speed = fixed_between(random, 60, 256);
    const EntityId shooter = table.add({20, 150}, 8);
    const EntityId bullet = table.add({20, 150}, 2, {speed, 0}, {.sensor = true, .ignores = shooter});
    const EntityId miss = table.add({20, 150}, 2, {speed, -speed / 4}, {.sensor = true, .ignores = shooter});
    const EntityId target = table.add({20 + speed / 2, 130}, 2, {0, 40});
    table.tick();
    RC_ASSERT(table.heard(bullet).count == 1 && table.heard(bullet).other == target);
    RC_ASSERT(table.heard(target).count == 1 && table.velocity(target) == (Vec2{0, 40}));
    RC_ASSERT(table.velocity(bullet) == Vec2{} && table.centre(bullet).x < 20 + speed / 2);
    table.velocity(target) = {};
    table.tick(4);
    RC_ASSERT(table.heard(miss).count == 1 && !table.heard(miss).other);
    RC_ASSERT(abs(table.centre(miss).x - 222) < 0.01_fx);
    RC_ASSERT(table.heard(shooter).count == 0);
  });
}

TEST(Circles, ABulletHitsOnlyTheFirstOfTwo) {
  Table table(open_rows(10, 4));
  const EntityId first = table.add({50, 30}, 4);
  const EntityId bullet = table.add({20, 30}, 2, {90, 0}, {.sensor = true});
  const EntityId second = table.add({70, 30}, 4);
  table.tick();
  EXPECT_EQ(table.heard(bullet).count, 1);
  EXPECT_EQ(table.heard(first).count, 1);
  EXPECT_EQ(table.heard(second).count, 0);
}

TEST(Circles, AnImmovableBodyIsNotPushedAndCrushesNothing) {
  Table table(open_rows(8, 4));
  const EntityId post = table.add({60, 30}, 8, {}, {.immovable = true});
  const EntityId puck = table.add({90, 30}, 4, {-8, 0}, {.mass = 1000, .bounce = 0.5_fx});
  table.tick(4);
  EXPECT_EQ(table.centre(post), (Vec2{60, 30}));
  EXPECT_EQ(table.velocity(puck), (Vec2{4, 0}));
  table.velocity(post) = {3, 0};
  table.tick(60);
  EXPECT_LT(distance(table.centre(puck), {124, 30}), 0.05);
  EXPECT_LT(distance(table.centre(post), {112, 30}), 0.1);
}

TEST(Circles, BodiesPutOnEachOtherOrInAWallComeFree) {
  Table table({"#....", "#....", "#...."});
  const EntityId a = table.add({12, 24}, 8);
  const EntityId b = table.add({12, 24}, 8);
  table.tick(40);
  EXPECT_LT(table.overlap(a, b), 0.05);
  for (const EntityId id : {a, b}) EXPECT_GE(clearance(table.stage.terrain(), table.centre(id)), 8);
}

TEST(Circles, BoxesAndCirclesEachMoveOnceAndSpeedIsLimited) {
  Table table(open_rows(40, 4));
  const EntityId box = table.add_crate({20, 20});
  const EntityId round = table.add({20, 40}, 4, {9000, 0});
  table.velocity(box) = {3, 0};
  table.tick(2);
  EXPECT_EQ(table.centre(box), (Vec2{26, 20}));
  EXPECT_EQ(table.centre(round), (Vec2{532, 40}));
}

TEST(Circles, AnyValuesGiveLimitedSpeeds) {
  const auto property = [] {
    Random random = any_random();
    Table table(scattered_rows(random, 8, 6));
    std::vector<EntityId> ids;
    for (int count = 0; count < 6; ++count) {
      const Vec2 centre = random.one_in(4) ? any_vec(random) : point_between(random, 0, 128);
      const Round round{any_fixed(random), any_fixed(random), random.one_in(4), random.one_in(4)};
      const Fixed radius = any_fixed(random);
      ids.push_back(table.add(centre, radius, any_vec(random), round));
    }
    table.tick(3);
    for (const EntityId id : ids) RC_ASSERT(length(table.velocity(id)) <= circles::max_speed_px_per_tick);
  };
  check_property(property, 60);
}

}  // namespace
}  // namespace mastaba::test
