#include "server/storage/state_files.hpp"

#include <fmt/core.h>

#include <fstream>

#include "platform/files.hpp"
#include "sim/input_error.hpp"

namespace mastaba {

DiskReserve::DiskReserve(std::filesystem::path file) : file_(std::move(file)) { fill(); }

// On a full disk the reserve gets as much as fits.
void DiskReserve::fill() const {
  std::error_code missing;
  if (std::filesystem::file_size(file_, missing) != bytes) std::ofstream(file_) << std::string(bytes, '\n');
}

void DiskReserve::write(const std::filesystem::path& path, std::string_view content) {
  try {
    write_file_atomically(path, content, FileAccess::OwnerOnly);
  } catch (const InputError&) {
    const std::scoped_lock lock(mutex_);
    std::error_code ignored;
    std::filesystem::remove(file_, ignored);
    try {
      write_file_atomically(path, content, FileAccess::OwnerOnly);
    } catch (const InputError&) {
      fill();
      throw;
    }
  }
  const std::scoped_lock lock(mutex_);
  fill();
}

StateFile::StateFile(std::filesystem::path path, DiskReserve& reserve, std::function<std::string()> render,
                     Log log, std::chrono::milliseconds pause)
    : path_(std::move(path)),
      reserve_(reserve),
      render_(std::move(render)),
      log_(std::move(log)),
      pause_(pause),
      thread_([this] { keep_writing(); }) {}

StateFile::~StateFile() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_all();
  thread_.join();
  if (has_failed_) log_(LogLevel::Error, fmt::format("the latest changes of {:?} are lost", path_.string()));
}

void StateFile::note_change() {
  const std::scoped_lock lock(mutex_);
  ++changes_;
  changed_.notify_all();
}

void StateFile::await_try() {
  std::unique_lock lock(mutex_);
  const std::uint64_t awaited = changes_;
  changed_.wait_for(lock, longest_wait, [&] { return tried_changes_ >= awaited; });
}

void StateFile::keep_writing() {
  std::unique_lock lock(mutex_);
  const auto has_work = [&] { return has_failed_ || tried_changes_ != changes_; };
  for (bool is_last_try = false; !is_last_try;) {
    changed_.wait(lock, [&] { return stopping_ || has_work(); });
    if (!has_work()) return;
    is_last_try = stopping_;
    const std::uint64_t changes = changes_;
    lock.unlock();
    const bool is_stored = try_to_write();
    lock.lock();
    has_failed_ = !is_stored;
    tried_changes_ = changes;
    changed_.notify_all();
    changed_.wait_for(lock, is_stored ? pause_ : retry_interval, [&] { return stopping_; });
  }
}

bool StateFile::try_to_write() {
  try {
    reserve_.write(path_, render_());
  } catch (const std::exception& error) {
    if (!has_failed_)
      log_(LogLevel::Warning,
           fmt::format("changes hold, and are stored as soon as they can be: {}", error.what()));
    return false;
  }
  if (has_failed_) log_(LogLevel::Info, fmt::format("{:?} is stored again", path_.string()));
  return true;
}

}  // namespace mastaba
