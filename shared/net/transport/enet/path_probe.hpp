#pragma once

#include <algorithm>

#include "net/transport/transport.hpp"

namespace mastaba {

// Finds out whether the path to one peer carries datagrams of max_datagram_bytes. Some drop them in silence,
// and a route can change at any time, so a path counts as wide only shortly after such a datagram has
// arrived.
class PathProbe {
 public:
  // Probes follow large messages, so a peer that is seldom sent one does not pay for them.
  static constexpr int large_messages_per_probe = 4;
  static constexpr Time renewal_interval = std::chrono::milliseconds{400};
  // With a round trip added, this is how long a path that has turned narrow loses large messages. It is
  // shorter than the silence after which a client connects again.
  static constexpr Time confirmation_lifetime = std::chrono::milliseconds{650};
  static constexpr Time shortest_retry_interval = std::chrono::milliseconds{100};
  static constexpr Time longest_retry_interval = std::chrono::seconds{4};

  bool is_wide(Time now) const { return now < wide_until_; }
  // Call it for each message that does not fit a small datagram. True if a probe is to be sent now.
  bool count_large_message(Time now) {
    large_messages_ = std::min(large_messages_ + 1, large_messages_per_probe);
    if (now < next_probe_at_ || large_messages_ < large_messages_per_probe) return false;
    large_messages_ = 0;
    next_probe_at_ = now + retry_interval_;
    if (!is_wide(now)) retry_interval_ = std::min(2 * retry_interval_, longest_retry_interval);
    return true;
  }
  // The peer says that a probe has arrived.
  void confirm(Time now, Time round_trip) {
    wide_until_ = now + confirmation_lifetime + round_trip;
    next_probe_at_ = now + renewal_interval;
    retry_interval_ = shortest_retry_interval;
  }

 private:
  Time wide_until_ = Time::min();
  Time next_probe_at_ = Time::min();
  Time retry_interval_ = shortest_retry_interval;
  int large_messages_ = 0;  // since the last probe
};

}  // namespace mastaba
