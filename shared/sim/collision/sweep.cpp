#include "mastaba/sim/sweep.hpp"

#include <algorithm>

namespace mastaba {
namespace {

// The next three are compiled once for each axis, because a crowded world spends most of its step in them.
template <Axis Along>
bool line_blocks(const Terrain& terrain, const Box& box, int cell, TileFlags blocking) {
  constexpr Axis side = across(Along);
  const int last_lane = terrain.last_cell(side, box.max[side]);
  for (int lane = terrain.cell(side, box.min[side]); lane <= last_lane; ++lane) {
    if (((Along == Axis::X ? terrain.at(cell, lane) : terrain.at(lane, cell)) & blocking) != 0) return true;
  }
  return false;
}

template <Axis Along>
Sweep sweep_tiles(const Terrain& terrain, const Box& box, Fixed distance, TileFlags blocking) {
  const int tile_px = terrain.tile_px(Along);
  if (distance > 0) {
    const int last = terrain.last_cell(Along, box.max[Along] + distance);
    for (int cell = terrain.last_cell(Along, box.max[Along]) + 1; cell <= last; ++cell) {
      if (line_blocks<Along>(terrain, box, cell, blocking))
        return {Fixed(cell * tile_px) - box.max[Along], true};
    }
  } else {
    const int last = terrain.cell(Along, box.min[Along] + distance);
    for (int cell = terrain.cell(Along, box.min[Along]) - 1; cell >= last; --cell) {
      if (line_blocks<Along>(terrain, box, cell, blocking))
        return {Fixed((cell + 1) * tile_px) - box.min[Along], true};
    }
  }
  return {distance};
}

template <Axis Along>
Sweep sweep_along(const Surroundings& surroundings, const Box& box, Fixed distance) {
  if (distance == 0) return {};
  const bool lands = Along == Axis::Y && distance > 0 && !surroundings.through_one_way;
  Sweep result =
      sweep_tiles<Along>(surroundings.terrain, box, distance, lands ? solid_tile | one_way_tile : solid_tile);
  for (const Block& block : surroundings.blocks) {
    if ((block.one_way && !lands) || !box.overlaps_on(across(Along), block.box)) continue;
    const Fixed gap =
        distance > 0 ? block.box.min[Along] - box.max[Along] : box.min[Along] - block.box.max[Along];
    if (gap >= 0 && gap < abs(result.distance)) result = {distance > 0 ? gap : -gap, true, block.entity};
  }
  return result;
}

// The sideways shift that lets a box rise past a corner, or zero.
[[gnu::noinline]] Fixed shift_round_corner(const Surroundings& surroundings, const Box& box, Fixed rise,
                                           Fixed corner_px, Fixed heading) {
  for (int px = 1; px <= corner_px; ++px) {
    for (const Fixed shift : {Fixed(-px), Fixed(px)}) {
      if (sign(shift) == -sign(heading) || sweep(surroundings, box, Axis::X, shift).blocked) continue;
      if (!sweep(surroundings, box.moved({shift, 0}), Axis::Y, rise).blocked) return shift;
    }
  }
  return 0;
}

}  // namespace

[[gnu::flatten]] Sweep sweep(const Surroundings& surroundings, const Box& box, Axis axis, Fixed distance) {
  return axis == Axis::X ? sweep_along<Axis::X>(surroundings, box, distance)
                         : sweep_along<Axis::Y>(surroundings, box, distance);
}

[[gnu::flatten]] Slide slide(const Surroundings& surroundings, const Box& box, Vec2 motion, Fixed corner_px) {
  // Short legs keep a fast box on its line. One long leg on each axis could step round a wall.
  constexpr Fixed leg_px = 4;
  // Past this many they grow longer, so that an absurd speed from a server cannot stall a client.
  constexpr std::int64_t max_legs = 1024;
  const std::int64_t legs =
      std::min(std::max(abs(motion.x), abs(motion.y)).raw() / leg_px.raw() + 1, max_legs);
  Slide result;
  for (std::int64_t leg = 0; leg < legs && !(result.x.blocked && result.y.blocked); ++leg) {
    const auto share = [&](Fixed whole) {
      return legs == 1 ? whole : Fixed::from_raw(whole.raw() * (leg + 1) / legs - whole.raw() * leg / legs);
    };
    if (!result.x.blocked) {
      result.x = sweep(surroundings, box.moved(result.moved), Axis::X, share(motion.x));
      result.moved.x += result.x.distance;
    }
    if (result.y.blocked) continue;
    const Fixed dy = share(motion.y);
    result.y = sweep(surroundings, box.moved(result.moved), Axis::Y, dy);
    if (result.y.blocked && dy < 0) {
      const Fixed heading = result.x.blocked ? 0 : motion.x;
      const Fixed shift = shift_round_corner(surroundings, box.moved(result.moved), dy, corner_px, heading);
      result.moved.x += shift;
      if (shift != 0) result.y = {dy};
    }
    result.moved.y += result.y.distance;
  }
  return result;
}

bool in_sight(const Terrain& terrain, Vec2 from, Vec2 to) {
  const Slide ray =
      slide({.terrain = terrain, .through_one_way = true}, Box::around(from, {1, 1}), to - from);
  return !ray.x.blocked && !ray.y.blocked;
}

}  // namespace mastaba
