#pragma once

#include "mastaba/sim/level.hpp"

namespace mastaba {

// Throws InputError unless the level is within level_limits and safe to index: sizes are positive, every
// layer has width x height cells, tilesets and tiles are in order, no box is inside out and all text is
// UTF-8. A cell may still name a tile that no tileset has.
void validate_level(const Level& level);

// The part of validate_level that needs only the sizes, to call before allocating that many cells.
void validate_level_size(const Level& level, std::size_t layer_count);

}  // namespace mastaba
