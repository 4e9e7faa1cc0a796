#pragma once

#include <vector>

#include "mastaba/bots.hpp"
#include "sim/map/placement.hpp"

namespace tomb {

// Tomb's brains. Each call starts a new family of them, which shares what it learns of a level.
mastaba::BotSupport bots();

// The relics and exits of a raid to which the play brain finds no way from any spawn. None is fatal, because
// a person may find a way that the brain does not.
std::vector<mastaba::MapProblem> find_unreachable(const mastaba::Stage& stage, mastaba::ModeId mode);

}  // namespace tomb
