#pragma once

#include <chrono>

namespace mastaba {

// Time since an arbitrary start. Setting the wall clock does not move it.
inline std::chrono::microseconds monotonic_now() {
  using std::chrono::steady_clock;
  return std::chrono::duration_cast<std::chrono::microseconds>(steady_clock::now().time_since_epoch());
}

// The wall clock, for dates that others must agree on.
inline std::int64_t unix_time_s() {
  using std::chrono::system_clock;
  return std::chrono::duration_cast<std::chrono::seconds>(system_clock::now().time_since_epoch()).count();
}

inline std::int64_t unix_time_of(std::chrono::file_clock::time_point time) {
  const auto since_1970 = std::chrono::file_clock::to_sys(time).time_since_epoch();
  return std::chrono::floor<std::chrono::seconds>(since_1970).count();
}

}  // namespace mastaba
