#pragma once

#include "mastaba/bots.hpp"
#include "tomb/bots/atlas.hpp"

namespace tomb {

std::unique_ptr<Brain> make_play_brain(const BrainOptions& options, std::shared_ptr<Atlas> atlas);

}  // namespace tomb
