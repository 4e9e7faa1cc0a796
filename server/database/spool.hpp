#pragma once

#include <filesystem>
#include <mutex>
#include <string>
#include <vector>

#include "platform/log.hpp"

namespace mastaba {

// A file with a line for each change that the database has yet to commit. The server goes on while the
// database is slow, locked or damaged, and without this a kill would then lose the change.
class Spool {
 public:
  static constexpr std::size_t max_bytes = std::size_t{256} << 20;

  Spool(std::filesystem::path file, Log log) : file_(std::move(file)), log_(std::move(log)) {}

  // What the last server left. Each of the lines counts as appended. Throws InputError.
  std::vector<std::string> read_left_lines();
  void append(const std::string& line);
  // Waits for the disk, unless all lines have been stored meanwhile.
  void sync();
  // Call once for each line. After the last, the file is emptied, unless the commits are only in memory.
  void note_stored(bool is_durable);

 private:
  const std::filesystem::path file_;
  const Log log_;
  std::mutex mutex_;
  std::size_t unstored_lines_ = 0;
  std::size_t bytes_ = 0;
  bool has_warned_ = false;
};

}  // namespace mastaba
