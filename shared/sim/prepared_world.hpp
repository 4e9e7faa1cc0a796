#pragma once

#include <functional>

#include "mastaba/sim/stage.hpp"

namespace mastaba {

// As create_world, but `prepare` may change the world before any of its rules has run.
WorldState create_prepared_world(const Stage& stage, Setup setup, std::uint64_t seed, Tick first_tick,
                                 const std::function<void(WorldState&)>& prepare);

}  // namespace mastaba
