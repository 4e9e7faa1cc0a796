#pragma once

#include <vector>

#include "mastaba/client/action.hpp"
#include "mastaba/client/player_controls.hpp"
#include "tomb/rules/control.hpp"

namespace tomb::client {

std::vector<mastaba::Action> hero_actions();
// For one tick.
Input hero_input(mastaba::PlayerControls& controls);

}  // namespace tomb::client
