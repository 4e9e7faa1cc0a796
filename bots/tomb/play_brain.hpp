#pragma once

#include "bots/tomb/atlas.hpp"
#include "mastaba/bots.hpp"

namespace tomb {

std::unique_ptr<Brain> make_play_brain(const BrainOptions& options, std::shared_ptr<Atlas> atlas);

}  // namespace tomb
