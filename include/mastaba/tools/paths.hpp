#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "mastaba/sim/terrain.hpp"

// Paths across a level that is seen from above.

namespace mastaba::paths {

constexpr int max_body_tiles = 16;  // across
constexpr int max_searched_cells = 1 << 20;

struct Options {
  Fixed radius_px = 0;          // of the body that walks
  TileFlags mask = solid_tile;  // the classes that it cannot cross
  int max_cells = 4096;         // how many to search; held to max_searched_cells
};

enum class Status : std::uint8_t {
  Found,
  Unreachable,  // the waypoints lead as near as the body can get
  GaveUp,       // after max_cells; the waypoints lead to the searched cell nearest to the goal
  TooWide,      // the body spans more than max_body_tiles; there are no waypoints
};

struct Path {
  Status status = Status::Unreachable;
  // For the body's centre, without the start. A found path ends at the goal, or beside it where the body
  // does not fit there. Only the leg from the start may brush a corner.
  std::vector<Vec2> waypoints;
  Fixed grid_length_px;  // from cell to cell, before any waypoint was removed
  int searched_cells = 0;
};

// A* in eight directions. It keeps its memory between searches, but no result depends on an earlier one.
class Finder {
 public:
  Finder();
  Finder(Finder&& other) noexcept;
  Finder& operator=(Finder&& other) noexcept;
  ~Finder();

  // The result is good until the next search.
  const Path& find(const Terrain& terrain, Vec2 from, Vec2 to, const Options& options = {});

 private:
  class Search;
  std::unique_ptr<Search> search_;
};

// The direction, of length 1, in which to walk next. It is zero within a pixel of the path's end.
Vec2 direction(const Terrain& terrain, Vec2 from, Vec2 to, const Options& options = {});

}  // namespace mastaba::paths
