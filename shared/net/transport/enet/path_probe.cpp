#include "net/transport/enet/path_probe.hpp"

#include <algorithm>

namespace mastaba {

bool PathProbe::count_large_message(Time now) {
  large_messages_ = std::min(large_messages_ + 1, large_messages_per_probe);
  if (now < next_probe_at_ || large_messages_ < large_messages_per_probe) return false;
  large_messages_ = 0;
  next_probe_at_ = now + retry_interval_;
  if (!is_wide(now)) retry_interval_ = std::min(2 * retry_interval_, longest_retry_interval);
  return true;
}

void PathProbe::confirm(Time now, Time round_trip) {
  wide_until_ = now + confirmation_lifetime + round_trip;
  next_probe_at_ = now + renewal_interval;
  retry_interval_ = shortest_retry_interval;
}

}  // namespace mastaba
