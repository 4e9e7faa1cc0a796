#pragma once

#include <cstdint>
#include <vector>

#include "net/session/interpolation.hpp"

namespace mastaba {

// Counts the jumps that a player would see: frames in which a drawn entity lands far from where its velocity
// leads. It takes one frame a tick. Teleports and respawns do not count.
class SnapMeter {
 public:
  static constexpr Fixed snap_px = 8;

  void note_frame(const WorldState& drawn);
  // Call when frames were left out, or the world is another.
  void forget() { seen_.clear(); }
  std::uint64_t snaps() const { return snaps_; }

 private:
  struct Seen {
    EntityId entity;
    Vec2 position;
    std::optional<Vec2> px_per_tick;
    Continuity continuity;
  };

  std::vector<Seen> seen_;  // by rising id
  std::vector<Seen> seen_before_;
  std::uint64_t snaps_ = 0;
};

}  // namespace mastaba
