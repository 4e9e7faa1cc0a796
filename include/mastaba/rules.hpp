#pragma once

// All that a game's rules need.

#include "mastaba/sim/actor.hpp"
#include "mastaba/sim/lag_compensation.hpp"
#include "mastaba/sim/physics.hpp"
#include "mastaba/sim/step.hpp"
#include "mastaba/sim/sweep.hpp"
