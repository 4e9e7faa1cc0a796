#include <set>

#include "tests/shared/tools/table.hpp"

namespace mastaba::test {
namespace {

using paths::Status;
using Place = std::pair<int, int>;

Vec2 middle_of(Place cell) { return {cell.first * 16 + 8, cell.second * 16 + 8}; }

Place any_free_cell(Random& random, const Terrain& terrain) {
  while (true) {
    const Place cell{random.between(0, terrain.columns() - 1), random.between(0, terrain.rows() - 1)};
    if (terrain.at(cell.first, cell.second) == 0) return cell;
  }
}

std::optional<Real> dijkstra(const Terrain& terrain, Place start, Place goal) {
  std::set<std::pair<Real, Place>> open{{0, start}};
  std::set<Place> closed;
  while (!open.empty()) {
    const auto [cost, at] = open.extract(open.begin()).value();
    if (at == goal) return cost;
    if (closed.contains(at)) continue;
    closed.insert(at);
    for (int way = 0; way < 9; ++way) {
      const Place next{at.first + way % 3 - 1, at.second + way / 3 - 1};
      if ((terrain.at(next.first, next.second) | terrain.at(at.first, next.second) |
           terrain.at(next.first, at.second)) != 0) {
        continue;
      }
      open.emplace(cost + distance(middle_of(at), middle_of(next)), next);
    }
  }
  return std::nullopt;
}

TEST(Paths, AreAsShortAsDijkstrasAndKeepClearOfWalls) {
  paths::Finder finder;
  check_property([&] {
    Random random = any_random();
    const Terrain terrain = terrain_of(scattered_rows(random, 14, 4));
    const Place start = any_free_cell(random, terrain);
    const Place goal = any_free_cell(random, terrain);
    const Fixed radius = random.between(1, 8);
    const paths::Path& path = finder.find(terrain, middle_of(start), middle_of(goal), {radius});
    const std::optional<Real> shortest = dijkstra(terrain, start, goal);
    RC_ASSERT(path.status == (shortest ? Status::Found : Status::Unreachable));
    if (!shortest) return;
    RC_ASSERT(std::abs(real(path.grid_length_px) - *shortest) < 0.01L);
    RC_ASSERT(path.waypoints.back() == middle_of(goal));
    Vec2 at = middle_of(start);
    Real walked = 0;
    Real least = 32;
    for (const Vec2 waypoint : path.waypoints) {
      walked += distance(at, waypoint);
      for (; at != waypoint; at = math::approach(at, waypoint, 2))
        least = std::min(least, clearance(terrain, at));
    }
    RC_ASSERT(least > real(radius) - 0.02L);
    RC_ASSERT(walked < *shortest + 0.01L);
  });
}

TEST(Paths, ABodyThatAsksInEveryTickArrives) {
  const auto property = [] {
    Random random = any_random();
    Table table(scattered_rows(random, 10, 8));
    const Terrain& terrain = table.stage.terrain();
    const paths::Options options{random.between(2, 14)};
    const Vec2 goal = middle_of(any_free_cell(random, terrain)) + point_between(random, -7, 7);
    const Vec2 start = middle_of(any_free_cell(random, terrain)) + point_between(random, -7, 7);
    const paths::Path path = paths::Finder().find(terrain, start, goal, options);
    if (path.status != Status::Found || clearance(terrain, start) < real(options.radius_px)) return;
    const EntityId walker = table.add(start, options.radius_px);
    for (int tick = 0; tick < 400; ++tick) {
      table.velocity(walker) = paths::direction(terrain, table.centre(walker), goal, options) * 1.9_fx;
      if (table.velocity(walker) == Vec2{}) break;
      table.tick();
    }
    RC_ASSERT(distance(table.centre(walker), path.waypoints.back()) < 1.01L);
  };
  check_property(property, 300);
}

TEST(Paths, AWideBodyTakesTheWideGap) {
  const Terrain terrain = terrain_of({".......", "...#...", "...#...", "...#...", ".......", "......."});
  paths::Finder finder;
  const auto path_for = [&](Fixed radius) { return finder.find(terrain, {20, 20}, {92, 20}, {radius}); };
  EXPECT_EQ(path_for(8).waypoints.front().y, 8);
  EXPECT_EQ(path_for(12).status, Status::Found);
  EXPECT_GT(path_for(12).waypoints.front().y, 48);
  EXPECT_EQ(path_for(17).status, Status::Unreachable);
  EXPECT_EQ(path_for(129).status, Status::TooWide);
}

TEST(Paths, LeadStraightToABallInACorner) {
  const Terrain terrain = terrain_of(open_rows(12, 7));
  EXPECT_EQ(paths::Finder().find(terrain, {180, 100}, {2, 2}, {12}).waypoints, (std::vector<Vec2>{{12, 12}}));
  EXPECT_EQ(paths::Finder().find(terrain, {1, 1}, {99, 60}, {12}).waypoints, (std::vector<Vec2>{{99, 60}}));
}

TEST(Paths, HeedTheMaskAndTheLimit) {
  const Terrain terrain = terrain_of({"....-...."});
  paths::Finder finder;
  EXPECT_EQ(finder.find(terrain, {8, 8}, {136, 8}).status, Status::Found);
  const paths::Path barred = finder.find(terrain, {8, 8}, {136, 8}, {.mask = one_way_tile});
  EXPECT_EQ(barred.status, Status::Unreachable);
  EXPECT_EQ(barred.waypoints, (std::vector<Vec2>{{56, 8}}));
  const paths::Path cut = finder.find(terrain, {8, 8}, {136, 8}, {.max_cells = 3});
  EXPECT_EQ(cut.status, Status::GaveUp);
  EXPECT_EQ(cut.searched_cells, 3);
  EXPECT_EQ(cut.waypoints, (std::vector<Vec2>{{40, 8}}));
}

}  // namespace
}  // namespace mastaba::test
