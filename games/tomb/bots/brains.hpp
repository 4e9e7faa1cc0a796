#pragma once

#include "mastaba/bots.hpp"
#include "tomb/bots/graph_cache.hpp"

namespace tomb {

// Runs, jumps and whips at random.
std::unique_ptr<Brain> make_load_brain(std::uint64_t seed);
// Plays to win.
std::unique_ptr<Brain> make_play_brain(const BrainOptions& options, std::shared_ptr<GraphCache> graphs);

}  // namespace tomb
