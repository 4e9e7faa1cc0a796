#include "sim/map/free_place.hpp"

#include <algorithm>

namespace mastaba {
namespace {

Fixed shift_into(const Box& bounds, const Box& box, Axis axis) {
  if (box.min[axis] < bounds.min[axis]) return bounds.min[axis] - box.min[axis];
  return std::min(Fixed(0), bounds.max[axis] - box.max[axis]);
}

// Brings the box's trailing edge onto a line of the grid: the next for 1, the one before for -1, and so on.
// On each axis, the nearest free place is either on such a line or not shifted at all.
Fixed shift_to_line(const Terrain& terrain, const Box& box, Axis axis, int lines) {
  if (lines == 0) return 0;
  const int tile_px = terrain.tile_px(axis);
  if (lines > 0) return Fixed((terrain.cell(axis, box.min[axis]) + lines) * tile_px) - box.min[axis];
  return Fixed((terrain.last_cell(axis, box.max[axis]) + 1 + lines) * tile_px) - box.max[axis];
}

}  // namespace

std::optional<Vec2> shift_to_free_place(const Terrain& terrain, const Box& box, int most_tiles) {
  const Vec2 inward{shift_into(terrain.bounds(), box, Axis::X), shift_into(terrain.bounds(), box, Axis::Y)};
  const Box inside = box.moved(inward);
  std::optional<Vec2> best;
  const auto consider = [&](int columns, int rows) {
    const Vec2 shift{shift_to_line(terrain, inside, Axis::X, columns),
                     shift_to_line(terrain, inside, Axis::Y, rows)};
    if (best && raw_length_squared(shift) >= raw_length_squared(*best)) return;
    if ((terrain.under(inside.moved(shift)) & solid_tile) == 0) best = shift;
  };
  const int shorter_side_px = std::min(terrain.tile_px(Axis::X), terrain.tile_px(Axis::Y));
  const int last_ring = std::min(most_tiles, std::max(terrain.columns(), terrain.rows()));
  for (int ring = 0; ring <= last_ring; ++ring) {
    if (best && length(*best) <= (ring - 1) * shorter_side_px) break;
    // Upward comes first, so that it wins a tie: a floor that has risen lifts what stood on it.
    for (int step = -ring; step <= ring; ++step) consider(step, -ring);
    for (int step = -ring; step <= ring; ++step) {
      consider(-ring, step);
      consider(ring, step);
      consider(step, ring);
    }
  }
  if (!best) return std::nullopt;
  return inward + *best;
}

}  // namespace mastaba
