#pragma once

#include <algorithm>

#include "mastaba/sim/ids.hpp"

namespace mastaba {

// A token bucket, which lets something happen at a steady rate after a burst.
class RateLimiter {
 public:
  RateLimiter(int per_second, int burst)
      : per_second_(per_second), full_(Tick{burst} * ticks_per_second), credit_(full_) {}

  bool has_credit(Tick now) {
    credit_ = std::min(credit_ + (now - counted_at_) * per_second_, full_);
    counted_at_ = now;
    return credit_ >= ticks_per_second;
  }
  bool take(Tick now) {
    if (!has_credit(now)) return false;
    credit_ -= ticks_per_second;
    return true;
  }

 private:
  Tick per_second_;
  Tick full_;
  Tick credit_;
  Tick counted_at_ = 0;
};

}  // namespace mastaba
