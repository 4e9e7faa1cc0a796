#pragma once

#include "mastaba/bots.hpp"

namespace tomb {

// Runs, jumps and whips at random.
std::unique_ptr<mastaba::Brain> make_load_brain(std::uint64_t seed);

}  // namespace tomb
