#include "platform/threads/tick_loop.hpp"

#include <atomic>
#include <cerrno>
#include <csignal>
#include <ctime>

#include "platform/clock.hpp"
#include "platform/tick_schedule.hpp"

namespace mastaba {
namespace {

// A handler may run on any thread, and may touch nothing but lock-free atomics.
std::atomic<std::size_t> pending_stop_signals = 0;
std::atomic<bool> hangup_is_pending = false;
static_assert(std::atomic<std::size_t>::is_always_lock_free && std::atomic<bool>::is_always_lock_free);

void note_stop_signal(int /*signal*/) { ++pending_stop_signals; }
void note_hangup(int /*signal*/) { hangup_is_pending = true; }

// One action replaces the other in a single step, so the fatal default never holds in between.
void set_signal_action(int signal, void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  ::sigaction(signal, &action, nullptr);
}

// A stop signal that another thread takes does not end the sleep, and is seen at the deadline.
void sleep_unless_stopped(std::chrono::microseconds deadline) {
  const auto seconds = std::chrono::floor<std::chrono::seconds>(deadline);
  const timespec until{seconds.count(), std::chrono::nanoseconds(deadline - seconds).count()};
  int error = EINTR;
  while (error == EINTR && pending_stop_signals == 0)
    error = ::clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, nullptr);
}

}  // namespace

TickLoop::TickLoop(int rate_hz, Hangup hangup) : rate_hz_(rate_hz), hangup_(hangup) {
  pending_stop_signals = 0;
  hangup_is_pending = false;
  set_signal_action(SIGINT, note_stop_signal);
  set_signal_action(SIGTERM, note_stop_signal);
  if (hangup_ == Hangup::Reported) set_signal_action(SIGHUP, note_hangup);
}

TickLoop::~TickLoop() {
  set_signal_action(SIGINT, SIG_IGN);
  set_signal_action(SIGTERM, SIG_IGN);
  if (hangup_ == Hangup::Reported) set_signal_action(SIGHUP, SIG_IGN);
}

void TickLoop::run(const std::function<bool(const LoopTick&)>& tick) const {
  TickSchedule schedule(monotonic_now(), rate_hz_);
  while (true) {
    sleep_unless_stopped(schedule.deadline());
    if (pending_stop_signals > 0) {
      --pending_stop_signals;
      return;
    }
    const std::chrono::microseconds now = monotonic_now();
    const std::int64_t skipped_ticks = schedule.advance(now);
    const bool hung_up = hangup_is_pending.exchange(false);
    const bool goes_on = tick({now, skipped_ticks, hung_up});
    if (!goes_on) return;
  }
}

}  // namespace mastaba
