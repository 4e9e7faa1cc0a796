#pragma once

#include <cstdint>
#include <random>
#include <vector>
#include "net/transport/transport.hpp"

namespace mastaba {

// What happens to the datagrams that travel in one direction. Shares run from 0 to 1.
struct LinkConditions {
  Time delay{};
  Time jitter{};  // each datagram waits up to this much longer, so it may be overtaken
  double loss = 0;
  double duplication = 0;
  double reordering = 0;  // the share that is held back for long enough to be overtaken

  // Each direction of a link, from --lag, --jitter and --loss. Lag and jitter are those of the round trip,
  // and the loss strikes each way. Throws InputError for a value out of range.
  static LinkConditions from_flags(double lag_ms, double jitter_ms, double loss_percent);

  friend bool operator==(const LinkConditions&, const LinkConditions&) = default;
};

// Draws the loss, duplication and delay of each datagram from a seed. It avoids the standard distributions,
// which differ between libraries.
class LinkImpairment {
 public:
  explicit LinkImpairment(std::uint64_t seed) : generator_(seed) {}

  // How long each copy of one datagram travels: none if it is lost, two if it is duplicated.
  std::vector<Time> travel_times(const LinkConditions& conditions);

 private:
  bool happens(double share);
  Time travel_time(const LinkConditions& conditions);

  std::mt19937_64 generator_;
};

}  // namespace mastaba
