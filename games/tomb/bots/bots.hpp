#pragma once

#include <vector>

#include "mastaba/bots.hpp"

namespace tomb {

// Tomb's brains. Each call starts a new family of them, which shares what it learns of a level.
mastaba::BotSupport bots();

// Runs, jumps and whips at random.
std::unique_ptr<mastaba::Brain> make_load_brain(std::uint64_t seed);

// Reports tiles too high to jump onto, spawns on ground that does not hold, and a raid's relics and exits to
// which the play brain finds no way. None is fatal, because a person may find a way that the brain does not.
std::vector<mastaba::MapProblem> find_unreachable(const mastaba::Stage& stage, mastaba::ModeId mode);

}  // namespace tomb
