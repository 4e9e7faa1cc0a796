#include "server/replication/load_governor.hpp"

#include <algorithm>

namespace mastaba {

bool LoadGovernor::note_tick(Time busy) {
  // The cap keeps one stall of the machine from counting as an overload.
  busy_ += std::min<Time>(busy, std::chrono::milliseconds{50});
  ++ticks_;
  if (ticks_ < ticks_per_second) return false;
  const double share = std::chrono::duration<double>(busy_).count();
  ticks_ = 0;
  busy_ = {};
  relaxed_seconds_ = share < relaxed_share ? relaxed_seconds_ + 1 : 0;
  const Tick before = interval_ticks_;
  if (share > overloaded_share) ++interval_ticks_;
  if (relaxed_seconds_ == relaxed_seconds_to_step_back) {
    --interval_ticks_;
    relaxed_seconds_ = 0;
  }
  interval_ticks_ = std::clamp(interval_ticks_, normal_interval_ticks, longest_interval_ticks);
  return interval_ticks_ != before;
}

}  // namespace mastaba
