#pragma once

#include "mastaba/sim/game.hpp"

namespace tomb {

const mastaba::Game& game();

}  // namespace tomb
