#include "platform/threads/crash_note.hpp"

#include <atomic>
#include <cstdlib>
#include <exception>
#include <thread>

#include "platform/process.hpp"
#include "platform/threads/background.hpp"
#include "platform/threads/exit_deadline.hpp"
#include "platform/threads/line_writer.hpp"
#include "platform/threads/signals.hpp"
#include "platform/threads/stall_meter.hpp"

namespace mastaba {
namespace {

constexpr std::uint64_t hung_step = ~std::uint64_t{0};

std::filesystem::path crash_notes_path;
thread_local const CrashNote* present_note = nullptr;
thread_local bool exception_is_noted = false;

std::chrono::milliseconds present_hang_limit{5000 * MASTABA_SLOWDOWN};
std::atomic<std::thread::id> watched_thread;
std::atomic<const CrashNote*> watched_note = nullptr;
// It rises whenever the watched thread begins or ends a step, until the watchdog sets it to hung_step.
std::atomic<std::uint64_t> watched_step = 0;
std::atomic<std::uint64_t> hang_checks = 0;

void append_note(const CrashNote* note) {
  if (note != nullptr) append_in_handler(crash_notes_path, note->bytes());
}

void append_present_note() { append_note(present_note); }

void begin_step_under(const CrashNote* note) {
  std::atomic_signal_fence(std::memory_order_seq_cst);
  present_note = note;
  std::atomic_signal_fence(std::memory_order_seq_cst);
  if (std::this_thread::get_id() != watched_thread) return;
  const std::uint64_t ended_step = watched_step.fetch_add(1);
  // The watchdog is reading the note of that step, and is about to end the process.
  while (ended_step == hung_step) std::this_thread::sleep_for(max_hang_handler_time);
  watched_note = note;
}

// Ends the process when the thread that made it stays in one step for too long.
class Watchdog {
 public:
  explicit Watchdog(HangHandler on_hang) : on_hang_(std::move(on_hang)) {
    thread_.repeat(interval_, [this] { check(); });
  }

 private:
  void check() {
    ++hang_checks;
    const std::uint64_t step = watched_step;
    const CrashNote* note = watched_note;
    if (step != step_ || note == nullptr) {
      step_ = step;
      stalled_ = {};
      return;
    }
    stalled_ += meter_.sample(interval_);
    if (stalled_ < limit_) return;
    const bool still_in_step = watched_step.compare_exchange_strong(step_, hung_step);
    if (still_in_step) end_process(*note);
  }

  [[noreturn]] void end_process(const CrashNote& note) const {
    exit_after(max_hang_handler_time, hang_exit_status);
    append_note(&note);
    if (on_hang_) on_hang_(note);
    if constexpr (has_dedicated_server) LineWriter::flush_latest();
    std::_Exit(hang_exit_status);
  }

  HangHandler on_hang_;
  std::chrono::milliseconds limit_ = present_hang_limit;
  std::chrono::milliseconds interval_ = std::max(limit_ / hang_checks_in_limit, std::chrono::milliseconds{1});
  StallMeter meter_;
  std::uint64_t step_ = 0;
  std::chrono::nanoseconds stalled_{};
  BackgroundQueue thread_{0};
};

}  // namespace

CrashNote::CrashNote(std::span<const std::byte> bytes, std::string_view subject)
    : bytes_(bytes), subject_(subject), outer_(present_note), exceptions_before_(std::uncaught_exceptions()) {
  exception_is_noted = false;
  begin_step_under(this);
}

CrashNote::~CrashNote() {
  begin_step_under(outer_);
  const bool exception_passes = std::uncaught_exceptions() > exceptions_before_;
  if (exception_passes && !exception_is_noted) append_note(this);
  exception_is_noted = exception_passes;
}

void CrashNote::renew() const { begin_step_under(this); }

std::chrono::milliseconds hang_limit() { return present_hang_limit; }
void set_hang_limit(std::chrono::milliseconds limit) { present_hang_limit = limit; }
std::uint64_t hang_checks_made() { return hang_checks; }

void keep_crash_notes_in(const std::filesystem::path& path, HangHandler on_hang) {
  static std::unique_ptr<Watchdog> watchdog;
  watchdog.reset();
  crash_notes_path = path;
  handle_faults(path.empty() ? nullptr : append_present_note);
  watched_note = nullptr;
  watched_thread = path.empty() ? std::thread::id() : std::this_thread::get_id();
  if (!path.empty()) watchdog = std::make_unique<Watchdog>(std::move(on_hang));
}

}  // namespace mastaba
