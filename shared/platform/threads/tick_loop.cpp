#include "platform/threads/tick_loop.hpp"

#include <asio/io_context.hpp>
#include <asio/signal_set.hpp>
#include <asio/steady_timer.hpp>
#include <csignal>
#include <utility>

#include "platform/clock.hpp"
#include "platform/tick_schedule.hpp"

namespace mastaba {

struct TickLoop::State {
  explicit State(int rate) : rate_hz(rate) { await_signal(); }

  void await_signal() {
    signals.async_wait([this](const asio::error_code& error, int signal) {
      if (error) return;
      await_signal();
      if (signal == SIGHUP) {
        hung_up = true;
      } else {
        ++pending_signals;
        timer.cancel();
      }
    });
  }

  // Returns early when a signal arrives.
  void sleep_until(std::chrono::microseconds deadline) {
    bool woken = false;
    timer.expires_at(std::chrono::steady_clock::time_point{deadline});
    timer.async_wait([&woken](const asio::error_code&) { woken = true; });
    while (!woken) context.run_one();
    context.poll();
  }

  int rate_hz;
  int pending_signals = 0;
  bool hung_up = false;
  asio::io_context context{1};
  asio::steady_timer timer{context};
  asio::signal_set signals{context, SIGINT, SIGTERM};
};

TickLoop::TickLoop(int rate_hz, Hangup hangup) : state_(std::make_unique<State>(rate_hz)) {
  if (hangup == Hangup::Reported) state_->signals.add(SIGHUP);
}

TickLoop::~TickLoop() {
  // Asio puts the fatal default action back, so the signals are held off until they are ignored.
  sigset_t stop_signals;
  sigset_t previous;
  sigemptyset(&stop_signals);
  sigaddset(&stop_signals, SIGINT);
  sigaddset(&stop_signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &stop_signals, &previous);
  // Other threads can still take them, so nothing slow, such as closing descriptors, may come in between.
  asio::error_code ignored;
  state_->signals.clear(ignored);
  std::signal(SIGINT, SIG_IGN);
  std::signal(SIGTERM, SIG_IGN);
  pthread_sigmask(SIG_SETMASK, &previous, nullptr);
}

void TickLoop::run(const std::function<bool(const LoopTick&)>& tick) {
  TickSchedule schedule(monotonic_now(), state_->rate_hz);
  while (true) {
    state_->sleep_until(schedule.deadline());
    if (state_->pending_signals > 0) {
      --state_->pending_signals;
      return;
    }
    const std::chrono::microseconds now = monotonic_now();
    const std::int64_t skipped_ticks = schedule.advance(now);
    const bool hung_up = std::exchange(state_->hung_up, false);
    if (!tick({now, skipped_ticks, hung_up})) return;
  }
}

}  // namespace mastaba
