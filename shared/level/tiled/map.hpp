#pragma once

#include "level/load.hpp"
#include "level/tiled/files.hpp"
#include "mastaba/sim/level.hpp"

namespace mastaba::tiled {

Level read_map(Files& files, const MapWarning& warn_of_image, const MapWarning& warn_of_feature);

}  // namespace mastaba::tiled
