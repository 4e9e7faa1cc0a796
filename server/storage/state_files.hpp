#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <filesystem>
#include <functional>
#include <mutex>
#include <string>
#include <thread>

#include "platform/log.hpp"

namespace mastaba {

// Space that is set aside on the disk, so that small files can be stored after recordings have filled it.
class DiskReserve {
 public:
  static constexpr std::size_t bytes = std::size_t{256} << 10;

  explicit DiskReserve(std::filesystem::path file);

  // As write_file_atomically, for the owner alone. If that fails, it tries once more with the reserve's
  // space.
  void write(const std::filesystem::path& path, std::string_view content);

 private:
  void fill() const;

  std::filesystem::path file_;
  std::mutex mutex_;
};

// A file that follows some state in memory. A thread of its own writes it, and tries until it succeeds.
class StateFile {
 public:
  static constexpr std::chrono::milliseconds retry_interval{250};
  static constexpr std::chrono::seconds longest_wait{1};

  // `render` and `log` are called on that thread. After each write it rests for `pause`.
  StateFile(std::filesystem::path path, DiskReserve& reserve, std::function<std::string()> render, Log log,
            std::chrono::milliseconds pause = {});
  // Tries a last time, and logs what is lost.
  ~StateFile();

  void note_change();
  // Waits until the changes so far are stored or a try has failed, but no more than longest_wait. Do not
  // hold a lock that `render` takes.
  void await_try();
  // Whether the last try has failed.
  bool is_behind() const { return has_failed_; }

 private:
  void keep_writing();
  bool try_to_write();

  const std::filesystem::path path_;
  DiskReserve& reserve_;
  const std::function<std::string()> render_;
  const Log log_;
  const std::chrono::milliseconds pause_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::uint64_t changes_ = 0;
  std::uint64_t tried_changes_ = 0;
  std::atomic<bool> has_failed_ = false;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace mastaba
