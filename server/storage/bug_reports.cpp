#include "server/storage/bug_reports.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "platform/clock.hpp"

namespace mastaba {

BugReports::BugReports(const std::filesystem::path& data_folder, Log log)
    : folder_(data_folder / "bug-reports"), log_(std::move(log)) {
  // The last failure left the newest of these files.
  std::error_code error;
  std::vector<std::filesystem::path> traces{data_folder / "crashes"};
  for (const auto& report : std::filesystem::directory_iterator(folder_, error))
    traces.push_back(report.path());
  for (const std::filesystem::path& trace : traces) {
    const std::uintmax_t bytes = std::filesystem::file_size(trace, error);
    if (error || bytes == 0) continue;
    const std::int64_t written_unix_s = unix_time_of(std::filesystem::last_write_time(trace, error));
    last_failure_unix_s_ = std::max(last_failure_unix_s_.load(), written_unix_s);
  }
}

std::filesystem::path BugReports::keep(const std::filesystem::path& recording,
                                       std::string_view what_happened) {
  last_failure_unix_s_ = unix_time_s();
  if (recording.empty()) return {};
  std::error_code error;
  std::filesystem::create_directories(folder_, error);
  if (std::distance(std::filesystem::directory_iterator(folder_, error), {}) >= max_reports) {
    log_(LogLevel::Error, fmt::format("{}; {:?} is full of bug reports", what_happened, folder_.string()));
    return {};
  }
  std::filesystem::path report = folder_ / recording.filename();
  std::filesystem::copy_file(recording, report, std::filesystem::copy_options::overwrite_existing, error);
  if (error) {
    log_(LogLevel::Error, fmt::format("{}; no bug report could be kept: {}", what_happened, error.message()));
    return {};
  }
  log_(LogLevel::Error, fmt::format("{}; the bug report is {:?}", what_happened, report.string()));
  return report;
}

}  // namespace mastaba
