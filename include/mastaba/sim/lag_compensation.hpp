#pragma once

#include <array>

#include "mastaba/sim/components.hpp"
#include "mastaba/sim/logic.hpp"

namespace mastaba {

// Where an entity's box was in each of the last ticks, so that a strike is judged by what its player saw.
struct PastBoxes {
  std::array<Box, max_view_lag_ticks> ring{};  // by play tick
  std::uint8_t known_ticks = 0;                // a teleport zeroes it

  static constexpr auto describe() {
    return component("past_boxes", Sees::Server, field("ring", &PastBoxes::ring),
                     field("known_ticks", &PastBoxes::known_ticks).range(0, max_view_lag_ticks));
  }
};

// A system that fills PastBoxes. Put it last in the game's list.
void remember_boxes(ServerContext world);

// The target's box as the viewer's player saw it. That is in the past, or on Timeline::Everyone where a
// client would have predicted it. A viewer is a player or what one has spawned; any other sees the present.
Box box_seen_by(ServerActor viewer, ServerActor target);

}  // namespace mastaba
