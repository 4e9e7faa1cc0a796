#pragma once

#include <optional>

#include "mastaba/sim/terrain.hpp"

namespace mastaba {

// The shortest move that takes a box clear of solid tiles, after the shortest that takes it inside the level.
// Nothing if there is no such place within that many tiles along each axis.
std::optional<Vec2> shift_to_free_place(const Terrain& terrain, const Box& box, int most_tiles);

}  // namespace mastaba
