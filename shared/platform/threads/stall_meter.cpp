#include "platform/threads/stall_meter.hpp"

#include <pthread.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

namespace mastaba {

StallMeter::StallMeter() {
  ::pthread_getcpuclockid(::pthread_self(), &cpu_clock_);
  std::error_code missing;
  status_path_ = std::filesystem::canonical("/proc/thread-self/status", missing);
}

std::chrono::nanoseconds StallMeter::sample(std::chrono::nanoseconds interval) {
  timespec now{};
  ::clock_gettime(cpu_clock_, &now);
  const std::chrono::nanoseconds before = cpu_time_;
  cpu_time_ = std::chrono::seconds(now.tv_sec) + std::chrono::nanoseconds(now.tv_nsec);
  if (is_waiting()) return interval;
  // A virtual machine may book the time in which it was paused to the thread that was running.
  return std::min(cpu_time_ - before, 2 * interval);
}

// Without /proc every sample counts. That still leaves out the time in which the whole process stood still.
bool StallMeter::is_waiting() const {
  std::ifstream status(status_path_);
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with("State:")) return line.starts_with("State:\tS");
  }
  return true;
}

}  // namespace mastaba
