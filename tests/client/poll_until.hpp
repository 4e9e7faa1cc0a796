#pragma once

#include <functional>
#include <thread>

#include "platform/clock.hpp"

namespace mastaba::test {

// Waits for what another thread or process brings about. The limit is only ever reached by a failing test.
[[nodiscard]] inline bool poll_until(const std::function<bool()>& condition) {
  for (const auto deadline = monotonic_now() + std::chrono::seconds{90}; monotonic_now() < deadline;) {
    if (condition()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds{5});
  }
  return false;
}

}  // namespace mastaba::test
