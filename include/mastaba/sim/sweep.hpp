#pragma once

#include <span>

#include "mastaba/sim/ids.hpp"
#include "mastaba/sim/terrain.hpp"

namespace mastaba {

// A box that blocks others as a tile does.
struct Block {
  EntityId entity;
  Box box;
  bool one_way = false;
};

// All that can stop a box.
struct Surroundings {
  const Terrain& terrain;
  std::span<const Block> blocks;
  bool through_one_way = false;
};

struct Sweep {
  Fixed distance;  // how far the box got
  bool blocked = false;
  EntityId blocker;  // none if a tile blocked it
};

// Moves a box along one axis until it meets something, however far that is. What it already overlaps does
// not hold it, so a box that is put inside a wall can leave.
Sweep sweep(const Surroundings& surroundings, const Box& box, Axis axis, Fixed distance);

struct Slide {
  Vec2 moved;
  Sweep x;
  Sweep y;
};

// Moves a box along a line. Where one axis is blocked the other goes on in full, so walls have no friction.
// A rising box that clips a corner by at most `corner_px` is eased round it.
Slide slide(const Surroundings& surroundings, const Box& box, Vec2 motion, Fixed corner_px = 0);

// Whether no solid tile lies between two points.
bool in_sight(const Terrain& terrain, Vec2 from, Vec2 to);

}  // namespace mastaba
