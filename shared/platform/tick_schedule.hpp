#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>

namespace mastaba {

// When ticks are due. Each deadline is computed from the start, so rounding and lateness never add up.
class TickSchedule {
 public:
  // After a longer stall, running every missed tick would only prolong it.
  static constexpr std::int64_t max_catch_up_ticks = 8;

  TickSchedule(std::chrono::microseconds start, int rate_hz) : start_(start), ticks_per_second_(rate_hz) {}

  std::chrono::microseconds deadline() const {
    return start_ + std::chrono::microseconds{std::chrono::seconds{next_tick_}} / ticks_per_second_;
  }
  // Takes the tick that is due. Returns how many before it were given up as too late.
  std::int64_t advance(std::chrono::microseconds now) {
    const std::int64_t latest_due = (now - start_) * ticks_per_second_ / std::chrono::seconds{1};
    const std::int64_t skipped = std::max<std::int64_t>(0, latest_due - next_tick_ - max_catch_up_ticks);
    next_tick_ += skipped + 1;
    return skipped;
  }

 private:
  std::chrono::microseconds start_;
  std::int64_t ticks_per_second_;
  std::int64_t next_tick_ = 0;
};

}  // namespace mastaba
