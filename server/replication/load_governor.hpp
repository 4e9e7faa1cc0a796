#pragma once

#include "mastaba/sim/ids.hpp"
#include "net/transport/transport.hpp"

namespace mastaba {

// Decides what a server gives up, so that its ticks stay on time: first snapshots, then newcomers.
class LoadGovernor {
 public:
  static constexpr Tick normal_interval_ticks = 2;
  static constexpr Tick longest_interval_ticks = 4;
  // Shares of each second spent in ticks. The gap between them keeps the interval from oscillating.
  static constexpr double overloaded_share = 0.97;
  static constexpr double relaxed_share = 0.87;
  static constexpr int relaxed_seconds_to_step_back = 3;

  // Call after each tick, with all the time that it took. True if the interval has changed.
  bool note_tick(Time busy);

  Tick snapshot_interval_ticks() const { return interval_ticks_; }
  bool refuses_newcomers() const { return interval_ticks_ == longest_interval_ticks; }

 private:
  Tick interval_ticks_ = normal_interval_ticks;
  Time busy_{};
  int ticks_ = 0;
  int relaxed_seconds_ = 0;
};

}  // namespace mastaba
