#include "server/database/spool.hpp"

#include <fmt/core.h>

#include <sstream>

#include "platform/files.hpp"

namespace mastaba {

std::vector<std::string> Spool::read_left_lines() {
  std::vector<std::string> lines;
  if (!std::filesystem::exists(file_)) return lines;
  const std::string text = read_file(file_, max_bytes);
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) {
    if (!line.empty()) lines.push_back(line);
  }
  const std::scoped_lock lock(mutex_);
  unstored_lines_ += lines.size();
  bytes_ = text.size();
  return lines;
}

void Spool::append(const std::string& line) {
  // The line end comes first, so that a line which a crash cut short spoils no other.
  const std::string text = "\n" + line;
  const std::scoped_lock lock(mutex_);
  ++unstored_lines_;
  try {
    if (bytes_ + text.size() > max_bytes) throw std::length_error("it has reached its limit");
    bytes_ += text.size();
    const auto file = std::filesystem::exists(file_) ? reopen_append_file(file_) : create_append_file(file_);
    file->write(std::as_bytes(std::span(text)));
    has_warned_ = false;
  } catch (const std::exception& error) {
    if (!has_warned_) {
      log_(LogLevel::Warning,
           fmt::format("changes wait for the database only in memory, since {:?} cannot be written: {}",
                       file_.string(), error.what()));
    }
    has_warned_ = true;
  }
}

void Spool::sync() {
  std::unique_lock lock(mutex_);
  if (unstored_lines_ == 0) return;
  lock.unlock();
  try {
    reopen_append_file(file_)->sync();
  } catch (const std::system_error&) {
    // A file that cannot be written is reported by append.
    return;
  }
}

void Spool::note_stored(bool is_durable) {
  const std::scoped_lock lock(mutex_);
  --unstored_lines_;
  if (unstored_lines_ > 0 || !is_durable) return;
  // Removing it would make a copy of the folder fail halfway.
  std::error_code missing;
  std::filesystem::resize_file(file_, 0, missing);
  bytes_ = 0;
}

}  // namespace mastaba
