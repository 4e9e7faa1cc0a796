#pragma once

#include <atomic>
#include <filesystem>
#include <string_view>

#include "platform/log.hpp"

namespace mastaba {

// Copies of the recordings in which something went wrong, and when that last happened.
class BugReports {
 public:
  static constexpr std::ptrdiff_t max_reports = 100;

  BugReports(const std::filesystem::path& data_folder, Log log);

  // Logs what happened, and returns the copy. That is empty if there is no recording, or none can be kept.
  std::filesystem::path keep(const std::filesystem::path& recording, std::string_view what_happened);
  // Crashes and failures before this start count too. 0 if there has been none.
  std::int64_t last_failure_unix_s() const { return last_failure_unix_s_; }

 private:
  std::filesystem::path folder_;
  Log log_;
  std::atomic<std::int64_t> last_failure_unix_s_ = 0;
};

}  // namespace mastaba
