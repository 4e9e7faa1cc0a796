#include "tests/shared/tools/table.hpp"

namespace mastaba::test {
namespace {

struct Digest {
  void add(Vec2 v) {
    for (const Fixed part : {v.x, v.y}) value = Random{value ^ static_cast<std::uint64_t>(part.raw())}.next();
  }
  void add(const std::optional<rays::Hit>& hit) {
    for (const Vec2 v :
         hit ? std::vector<Vec2>{hit->point, hit->normal, {hit->distance_px, 1}} : std::vector<Vec2>(1)) {
      add(v);
    }
  }

  std::uint64_t value = 0;
};

// Games record matches that use these tools, so a result that differs by one bit breaks their recordings.
// The values reach both ends of the range, which lets the sanitizers see any overflow.
TEST(Tools, GiveTheSameBitsEverywhere) {
  Random random{7};
  Digest digest;
  Table table(scattered_rows(random, 16, 8));
  const Terrain& terrain = table.stage.terrain();
  paths::Finder finder;
  for (int round = 0; round < 2000; ++round) {
    const auto next = [&] { return round % 2 == 0 ? any_vec(random) : point_between(random, 0, 256); };
    const Vec2 a = next();
    const Vec2 b = next();
    const Vec2 c = next();
    for (const Vec2 v : {Vec2{math::sqrt(a.x), math::angle_of(a)}, Vec2{math::dot(a, b), math::cross(a, b)},
                         math::direction(c.x), math::rotated(a, c.x), math::reflected(a, b),
                         math::clamped(a, c.y), math::approach(a, b, c.y)}) {
      digest.add(v);
    }
    digest.add(rays::cast(terrain, a, b));
    digest.add(rays::cast(Box{c, c + next()}, a, b));
    digest.add(rays::cast(rays::Circle{c, next().x}, a, b));
    for (const Vec2 waypoint : finder.find(terrain, a, b, {c.x / 16}).waypoints) digest.add(waypoint);
  }
  std::vector<EntityId> ids;
  for (int count = 0; count < 60; ++count) {
    const Vec2 centre = point_between(random, 0, 256);
    const circles::Round round{1 + count % 7, Fixed::ratio(count % 5, 4), count % 19 == 0, count % 11 == 0};
    ids.push_back(table.add(centre, 2 + count % 8, point_between(random, -20, 20), round));
  }
  for (int tick = 0; tick < 100; ++tick) {
    table.tick();
    for (const EntityId id : ids) digest.add(table.centre(id));
  }
  EXPECT_EQ(digest.value, 7114770561348991505U);
}

}  // namespace
}  // namespace mastaba::test
