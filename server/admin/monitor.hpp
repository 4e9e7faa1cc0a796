#pragma once

#include <array>
#include <mutex>

#include "platform/clock.hpp"
#include "server/host/server.hpp"

namespace mastaba {

// How the server is doing, as of its last tick.
struct Telemetry {
  static constexpr std::array<double, 12> tick_bounds_s{0.0001, 0.00025, 0.0005, 0.001, 0.002, 0.004,
                                                        0.008,  0.012,   0.0167, 0.025, 0.05,  0.25};

  ServerStats stats;
  Census census;
  Traffic traffic;
  // A histogram of tick times: a count for each bound, and one for longer ticks. It is not cumulative.
  std::array<std::uint64_t, tick_bounds_s.size() + 1> ticks_within{};
  double tick_seconds = 0;  // in all
  std::uint64_t overruns = 0;
  std::uint64_t skipped_ticks = 0;
  std::optional<Time> ticked_at;
  std::int64_t started_unix_s = unix_time_s();

  bool is_ticking(Time now) const { return ticked_at && now - *ticked_at < std::chrono::seconds{2}; }
};

// Hands the telemetry from the tick's thread to any other.
class Monitor {
 public:
  void note_tick(const Server& server, Time busy, std::int64_t skipped_ticks);
  Telemetry telemetry() const;

 private:
  mutable std::mutex mutex_;
  Telemetry own_;
  Telemetry shared_;
};

}  // namespace mastaba
