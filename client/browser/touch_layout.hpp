#pragma once

#include <span>
#include <string>

#include "mastaba/client/action.hpp"

namespace mastaba {

// The controls of a touch screen, as JSON for client/browser/page/touch.js. Each action goes where a pad has
// it: on a stick, under the right thumb, or else in the top row. `actions` are the defaults, in the keymap's
// order.
std::string touch_layout(std::span<const Action> actions);

}  // namespace mastaba
