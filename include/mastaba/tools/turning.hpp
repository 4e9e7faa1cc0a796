#pragma once

#include "mastaba/sim/fields.hpp"

namespace mastaba::turning {

// Which way an entity faces, as in mastaba::math. Clients draw it as smoothly as the position: between ticks,
// the short way round, and with wrong guesses eased away. So what they draw may lie outside -180 to 180.
struct Heading {
  Fixed degrees;

  static constexpr auto describe() {
    return component("heading", Sees::Everyone,
                     field("degrees", &Heading::degrees).tunable(-360, 360).precision(0.25_fx));
  }
};

}  // namespace mastaba::turning
