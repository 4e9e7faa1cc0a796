#pragma once

#include "mastaba/sim/map_problems.hpp"

namespace mastaba {

// Reports whatever a designer marked as terrain, or seems to have meant to, that does not act as it is drawn.
void check_terrain(const Stage& stage, MapProblemList& problems);

}  // namespace mastaba
