#include "server/admin/monitor.hpp"

#include <algorithm>

namespace mastaba {

void Monitor::note_tick(const Server& server, Time busy, std::int64_t skipped_ticks) {
  const double seconds = std::chrono::duration<double>(busy).count();
  own_.stats = server.stats();
  // A census visits every room, so it is taken only ten times a second.
  if (!own_.ticked_at || own_.stats.ticks % 6 == 0) own_.census = server.census();
  own_.traffic = server.traffic();
  ++own_.ticks_within.at(std::ranges::lower_bound(Telemetry::tick_bounds_s, seconds) -
                         Telemetry::tick_bounds_s.begin());
  own_.tick_seconds += seconds;
  if (seconds * ticks_per_second > 1) ++own_.overruns;
  own_.skipped_ticks += skipped_ticks;
  own_.ticked_at = monotonic_now();
  // A reader that has lost its processor must not hold up the tick.
  if (const std::unique_lock lock(mutex_, std::try_to_lock); lock) shared_ = own_;
}

Telemetry Monitor::telemetry() const {
  const std::scoped_lock lock(mutex_);
  return shared_;
}

}  // namespace mastaba
