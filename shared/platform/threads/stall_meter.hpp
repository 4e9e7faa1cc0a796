#pragma once

#include <chrono>
#include <ctime>
#include <string>

namespace mastaba {

// Lets one thread measure how long another has computed or waited by its own doing. Time in which that thread
// was stopped, suspended, paged out or denied a processor does not count.
class StallMeter {
 public:
  // Measures the calling thread.
  StallMeter();

  // The time since the last call. The caller has slept for `interval` since then, as far as it intended.
  std::chrono::nanoseconds sample(std::chrono::nanoseconds interval);

 private:
  bool is_waiting() const;

  clockid_t cpu_clock_{};
  std::string status_path_;
  std::chrono::nanoseconds cpu_time_{};
};

}  // namespace mastaba
