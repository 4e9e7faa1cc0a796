#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>

namespace mastaba {

inline std::int64_t unix_time_of(std::filesystem::file_time_type time) {
  return std::chrono::floor<std::chrono::seconds>(std::chrono::file_clock::to_sys(time).time_since_epoch())
      .count();
}

}  // namespace mastaba
