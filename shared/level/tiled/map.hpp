#pragma once

#include "level/load.hpp"
#include "level/tiled/files.hpp"
#include "mastaba/sim/level.hpp"

namespace mastaba::tiled {

// The map logic is our own, on top of pugixml and nlohmann-json. Debian 12's only Tiled library,
// libtiled 1.8.2, would bring Qt's GUI library into the server, and it loses list properties and the map
// classes of later versions.
Level read_map(Files& files, const MapWarning& warn_of_image, const MapWarning& warn_of_feature);

}  // namespace mastaba::tiled
