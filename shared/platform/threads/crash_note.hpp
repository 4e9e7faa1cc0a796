#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <span>
#include <string_view>

namespace mastaba {

// While it lives, a crash of this thread appends the bytes to the file that keep_crash_notes_in named. A
// crash is a fault, an abort, an exception that passes by, or a hang. Being killed is none. It makes no
// system call unless there is a crash. Of nested notes, the innermost counts.
class CrashNote {
 public:
  // The bytes and the subject, which says what is being worked on, must outlive it.
  explicit CrashNote(std::span<const std::byte> bytes, std::string_view subject = {});
  CrashNote(const CrashNote&) = delete;
  CrashNote& operator=(const CrashNote&) = delete;
  ~CrashNote();

  // Another step begins under this note, so the time toward a hang starts again.
  void renew() const;

  std::span<const std::byte> bytes() const { return bytes_; }
  std::string_view subject() const { return subject_; }

 private:
  std::span<const std::byte> bytes_;
  std::string_view subject_;
  const CrashNote* outer_;
  int exceptions_before_;
};

// A step has hung once it has computed or waited for this long. See StallMeter for what does not count.
// It is 5 s, or ten times that under a sanitizer.
std::chrono::milliseconds hang_limit();
// For tests. It applies from the next call of keep_crash_notes_in.
void set_hang_limit(std::chrono::milliseconds limit);
// For tests. The watchdog checks for a hang this often within the limit, and counts its checks.
constexpr int hang_checks_in_limit = 50;
std::uint64_t hang_checks_made();

constexpr int hang_exit_status = 1;
constexpr std::chrono::seconds max_hang_handler_time{5};

// Runs on another thread after a hang, when the note is written. Then the process exits.
using HangHandler = std::function<void(const CrashNote&)>;

// Call it on the thread that makes the notes, which is watched for hangs from then on. An empty path stops
// both.
void keep_crash_notes_in(const std::filesystem::path& path, HangHandler on_hang = {});

}  // namespace mastaba
