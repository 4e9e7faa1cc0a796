#pragma once

#include <chrono>
#include <cstdint>
#include <functional>

namespace mastaba {

struct LoopTick {
  std::chrono::microseconds now{};  // as monotonic_now
  std::int64_t skipped_ticks = 0;   // given up since the last call, after a stall
  bool hung_up = false;             // SIGHUP has come since the last call
};

// Calls a function at a fixed rate. SIGTERM and SIGINT are caught from construction on, so make it first
// in main: a signal during start-up then ends the run in good order, and one during shutdown is harmless.
// After destruction both are ignored, since the program is by then on its way out. Signals belong to the
// process, so it has one loop at a time.
class TickLoop {
 public:
  enum class Hangup : std::uint8_t { Fatal, Reported };

  explicit TickLoop(int rate_hz = 60, Hangup hangup = Hangup::Fatal);
  TickLoop(const TickLoop&) = delete;
  TickLoop& operator=(const TickLoop&) = delete;
  ~TickLoop();

  // Runs until `tick` returns false or a signal arrives. Each signal ends one run, so a program may run
  // again to say goodbye, and a second signal cuts that short.
  void run(const std::function<bool(const LoopTick&)>& tick) const;

 private:
  int rate_hz_;
  Hangup hangup_;
};

}  // namespace mastaba
