#include "tests/shared/tools/table.hpp"

namespace mastaba::test {
namespace {

// How far along the line it enters the box, in floating point.
std::optional<Real> entry_into(const Box& box, Vec2 from, Vec2 to) {
  Real enters = 0;
  Real leaves = 1;
  for (const Axis axis : {Axis::X, Axis::Y}) {
    const Real span = real(to[axis]) - real(from[axis]);
    const Real at_min = (real(box.min[axis]) - real(from[axis])) / span;
    const Real at_max = (real(box.max[axis]) - real(from[axis])) / span;
    enters = std::max(enters, std::min(at_min, at_max));
    leaves = std::min(leaves, std::max(at_min, at_max));
  }
  return enters <= leaves && leaves > 0 ? std::optional(enters * distance(from, to)) : std::nullopt;
}

TEST(Rays, FindTheTileThatTryingEveryTileFinds) {
  check_property([] {
    Random random = any_random();
    const Terrain terrain = terrain_of(scattered_rows(random, 10, 7));
    for (int round = 0; round < 10; ++round) {
      const Vec2 from = point_between(random, 1, 159);
      const Vec2 to = random.one_in(4) ? any_vec(random) : point_between(random, -10, 170);
      std::optional<Real> nearest;
      for (int cell = 0; cell < 144; ++cell) {
        const Vec2 corner{cell % 12 * 16 - 16, cell / 12 * 16 - 16};
        if (terrain.at(corner) == 0) continue;
        const Box box{corner, corner + Vec2{16, 16}};
        const std::optional<Real> entry = entry_into(box, from, to);
        const std::optional<rays::Hit> on_box = rays::cast(box, from, to);
        RC_ASSERT(on_box.has_value() == entry.has_value());
        if (!entry) continue;
        RC_ASSERT(std::abs(real(on_box->distance_px) - *entry) < 0.001L);
        nearest = std::min(nearest.value_or(*entry), *entry);
      }
      const std::optional<rays::Hit> hit = rays::cast(terrain, from, to);
      RC_ASSERT(hit.has_value() == nearest.has_value());
      if (!hit) continue;
      RC_ASSERT(std::abs(real(hit->distance_px) - *nearest) < 0.001L);
      RC_ASSERT(std::abs(distance(from, hit->point) - *nearest) < 0.001L);
      RC_ASSERT(math::dot(hit->normal, to - from) <= 0);
    }
  });
}

TEST(Rays, MeetACircleWhereTheQuadraticSays) {
  const auto property = [] {
    Random random = any_random();
    const Vec2 from = point_between(random, -100, 100);
    const Vec2 to = point_between(random, -100, 100);
    const rays::Circle circle{point_between(random, -40, 40), fixed_between(random, 1, 50)};
    const Real apart = distance(from, circle.centre);
    const Real span = distance(from, to);
    const Real ahead = (apart * apart + span * span - std::pow(distance(to, circle.centre), 2)) / (2 * span);
    const Real chord_squared = std::pow(real(circle.radius_px), 2) - apart * apart + ahead * ahead;
    const std::optional<rays::Hit> hit = rays::cast(circle, from, to);
    if (apart < real(circle.radius_px)) {
      RC_ASSERT(hit.has_value() && hit->distance_px == 0);
      return;
    }
    const Real entry = ahead - std::sqrt(std::max<Real>(chord_squared, 0));
    // Rounding decides a graze.
    if (std::abs(chord_squared) < 1 || std::abs(entry - span) < 0.02L) return;
    RC_ASSERT(hit.has_value() == (chord_squared > 0 && ahead > 0 && entry < span));
    if (!hit) return;
    RC_ASSERT(std::abs(real(hit->distance_px) - entry) < 0.02L);
    RC_ASSERT(distance(circle.centre + hit->normal * circle.radius_px, hit->point) < 0.02L);
  };
  check_property(property, 1000);
}

TEST(Rays, DoNotSlipPastCorners) {
  const Terrain seam = terrain_of({".#", "#."});
  EXPECT_EQ(rays::cast(seam, {8, 8}, {24, 24}).value().point, (Vec2{16, 16}));
  EXPECT_EQ(rays::cast(seam, {24, 24}, {8, 8}).value().point, (Vec2{16, 16}));
  EXPECT_TRUE(rays::cast(terrain_of({"..", "#."}), {8, 8}, {24, 24}));
  EXPECT_TRUE(rays::cast(terrain_of({".#", ".."}), {8, 8}, {24, 24}));
}

TEST(Rays, HeedTheMaskAndLeaveASurface) {
  const Terrain terrain = terrain_of({".-.#."});
  EXPECT_EQ(rays::cast(terrain, {8, 8}, {48, 8}), (rays::Hit{{}, {48, 8}, {-1, 0}, 40}));
  EXPECT_EQ(rays::cast(terrain, {8, 8}, {70, 8}, one_way_tile).value().distance_px, 8);
  EXPECT_FALSE(rays::cast(terrain, {48, 8}, {8, 8}));
  EXPECT_FALSE(rays::cast(terrain, {64, 8}, {70, 8}));
  EXPECT_FALSE(rays::cast(terrain, {8, 8}, {8, 8}));
  EXPECT_EQ(rays::cast(terrain, {50, 8}, {8, 8}), (rays::Hit{{}, {50, 8}, {1, 0}, 0}));
}

TEST(Rays, FindTheNearestAcceptedEntityByItsShape) {
  Table table(open_rows(10, 4));
  const EntityId shooter = table.add({20, 30}, 8);
  const EntityId far = table.add_crate({100, 30});
  const EntityId near = table.add({60, 30}, 5);
  table.as(shooter, [&](Actor self) {
    EXPECT_EQ(rays::cast(self, things, {20, 33}, {300, 33}),
              (rays::Hit{near, {56, 33}, {-0.8_fx, 0.6_fx}, 36}));
    const auto not_near = [&](Actor target) { return target.id() != near; };
    EXPECT_EQ(rays::cast(self, things, {20, 33}, {300, 33}, not_near),
              (rays::Hit{far, {92, 33}, {-1, 0}, 72}));
    EXPECT_EQ(rays::cast(self, things, {20, 50}, {300, 50}), (rays::Hit{{}, {160, 50}, {-1, 0}, 140}));
  });
}

TEST(Rays, FindATargetWhereItWasSeenInAGameWithoutRoundBodies) {
  const Game game({.name = "square",
                   .input = &description_of<NoInput>(),
                   .player = &crate,
                   .systems = {move_bodies, remember_boxes}});
  Table table(open_rows(10, 40), game);
  const EntityId shooter = table.add_crate({20, 70});
  const EntityId runner = table.add_crate({100, 30});
  table.velocity(runner) = {0, 40};
  table.tick(11);
  table.world.add(shooter, Viewpoint{10});
  table.as(shooter, [&](ServerActor self) {
    EXPECT_FALSE(rays::cast(self, things, {20, 70}, {150, 70}));
    EXPECT_EQ(rays::cast_as_seen(self, things, {20, 70}, {150, 70}),
              (rays::Hit{runner, {92, 70}, {-1, 0}, 72}));
  });
}

}  // namespace
}  // namespace mastaba::test
