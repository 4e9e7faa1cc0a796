#pragma once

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

}  // namespace mastaba
