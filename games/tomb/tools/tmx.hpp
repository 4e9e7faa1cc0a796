#pragma once

#include <string>

#include "tomb/tools/layout.hpp"

namespace tomb::arenas {

// An arena map that takes its tiles from a tomb.tsx beside it.
std::string to_tmx(const Drawing& drawing);

}  // namespace tomb::arenas
