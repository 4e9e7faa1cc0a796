#include "platform/threads/tick_loop.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <thread>

#include "platform/clock.hpp"
#include "platform/tick_schedule.hpp"

namespace mastaba {
namespace {

using namespace std::chrono_literals;

TEST(TickSchedule, DoesNotDriftInAnHourOfLateTicks) {
  TickSchedule schedule(5s, 60);
  for (int tick = 0; tick < 60 * 3600; ++tick) ASSERT_EQ(schedule.advance(schedule.deadline() + 3ms), 0);
  EXPECT_EQ(schedule.deadline(), 5s + 1h);
}

TEST(TickSchedule, CatchesUpALittleAndReportsTheRest) {
  TickSchedule schedule(0s, 60);
  std::int64_t run = 0;
  std::int64_t skipped = 0;
  for (; schedule.deadline() <= 5s; ++run) skipped += schedule.advance(5s);
  EXPECT_EQ(run, TickSchedule::max_catch_up_ticks + 1);
  EXPECT_EQ(run + skipped, 301);
}

TEST(TickLoop, RunsUntilToldToStopAndNeverEarly) {
  const auto start = monotonic_now();
  int ticks = 0;
  TickLoop(500).run([&](const LoopTick& tick) {
    EXPECT_GE(tick.now - start, ticks * 2ms);
    ++ticks;
    return ticks < 10;
  });
  EXPECT_EQ(ticks, 10);
}

TEST(TickLoop, EachSignalDuringStartUpEndsOneRun) {
  TickLoop loop;
  std::raise(SIGTERM);
  std::raise(SIGINT);
  for (const bool should_tick : {false, false, true}) {
    bool ticked = false;
    loop.run([&](const LoopTick&) {
      ticked = true;
      return false;
    });
    EXPECT_EQ(ticked, should_tick);
  }
}

TEST(TickLoop, ASignalEndsTheRunAndALaterOneIsHarmless) {
  int ticks = 0;
  TickLoop(500).run([&](const LoopTick&) {
    ++ticks;
    if (ticks == 3) std::raise(SIGTERM);
    return ticks < 100;
  });
  std::raise(SIGTERM);
  EXPECT_EQ(ticks, 3);
}

// The flooding thread does not block the signal, so the process ends if the default action ever holds.
[[noreturn]] void stop_often_in_a_flood() {
  std::signal(SIGTERM, SIG_IGN);
  std::atomic<bool> is_done = false;
  std::thread flood([&] {
    while (!is_done) ::kill(::getpid(), SIGTERM);
  });
  for (int stop = 0; stop < 10; ++stop) {
    TickLoop(1000).run([](const LoopTick&) { return true; });
    for (int again = 0; again < 500; ++again) const TickLoop loop;
  }
  is_done = true;
  flood.join();
  std::_Exit(0);
}

TEST(TickLoop, AFloodOfSignalsDuringTheStopIsHarmless) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(stop_often_in_a_flood(), testing::ExitedWithCode(0), "");
}

TEST(TickLoop, AHangupIsReportedOnceAndEndsNothing) {
  const TickLoop loop(500, TickLoop::Hangup::Reported);
  std::raise(SIGHUP);
  std::vector<bool> hangups;
  loop.run([&](const LoopTick& tick) {
    hangups.push_back(tick.hung_up);
    return hangups.size() < 2;
  });
  EXPECT_EQ(hangups, (std::vector{true, false}));
}

}  // namespace
}  // namespace mastaba
