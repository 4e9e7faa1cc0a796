#pragma once

#include <span>
#include <vector>

#include "sim/view.hpp"

namespace mastaba {

// Limits how many entities on Timeline::Everyone one client predicts, so that all their changes fit in every
// snapshot. The nearest stay exact, and the others are sent roughly, to be interpolated.
class SharedHorizon {
 public:
  static constexpr std::size_t max_entities = 64;

  // The result is good until the next call.
  std::span<const Sighting> limit(const WorldState& world, const Viewer& viewer,
                                  std::span<const Sighting> sightings);
  // Call after each snapshot, with the bytes of those entities' changes, and how many had no room.
  void adapt(std::size_t used_bytes, std::size_t left_out);

 private:
  std::size_t most_ = max_entities;
  std::size_t wanted_ = 0;  // in the last snapshot
  int calm_snapshots_ = 0;
  std::vector<Sighting> limited_;
  std::vector<std::pair<std::uint64_t, std::size_t>> ranked_;  // squared distance, and place in the sightings
};

}  // namespace mastaba
