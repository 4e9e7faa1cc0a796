#pragma once

#include <cstdint>
#include <vector>

#include "level/tiled/document.hpp"
#include "mastaba/sim/level.hpp"

namespace mastaba::tiled {

// Without the flag that only hexagonal maps use, and without flips if it is empty.
Cell cell_from_gid(std::uint32_t gid);

// The element's "gid" attribute. An absent one is an empty cell.
Cell read_gid(const Element& element);

// Exactly `count` cells from `holder`, which is `data` or one of its chunks, in the encoding that `data`
// names.
std::vector<Cell> decode_cells(const Element& data, const Element& holder, std::size_t count);

}  // namespace mastaba::tiled
