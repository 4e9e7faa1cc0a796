#include "platform/threads/tick_loop.hpp"

#include <atomic>

#include "platform/clock.hpp"
#include "platform/threads/signals.hpp"
#include "platform/tick_schedule.hpp"

namespace mastaba {
namespace {

// A handler may run on any thread, and may touch nothing but lock-free atomics.
std::atomic<std::size_t> pending_stop_signals = 0;
std::atomic<bool> hangup_is_pending = false;
static_assert(std::atomic<std::size_t>::is_always_lock_free && std::atomic<bool>::is_always_lock_free);

void note_stop_signal(int /*signal*/) { ++pending_stop_signals; }
void note_hangup(int /*signal*/) { hangup_is_pending = true; }

}  // namespace

TickLoop::TickLoop(int rate_hz, Hangup hangup) : rate_hz_(rate_hz), hangup_(hangup) {
  pending_stop_signals = 0;
  hangup_is_pending = false;
  handle_stop_signals(note_stop_signal);
  if (hangup_ == Hangup::Reported) handle_hangups(note_hangup);
}

TickLoop::~TickLoop() {
  handle_stop_signals(nullptr);
  if (hangup_ == Hangup::Reported) handle_hangups(nullptr);
}

void TickLoop::run(const std::function<bool(const LoopTick&)>& tick) const {
  TickSchedule schedule(monotonic_now(), rate_hz_);
  while (true) {
    sleep_unless_signalled(schedule.deadline(), pending_stop_signals);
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
