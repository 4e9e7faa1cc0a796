#pragma once

#include "mastaba/sim/stage.hpp"
#include "sim/map/problem_list.hpp"

namespace tomb {

// Reports tiles that are too high for the hero's jump, and spawns on painted ground that does not hold.
void check_footing(const mastaba::Stage& stage, mastaba::ProblemList& problems);

}  // namespace tomb
