#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "platform/files.hpp"
#include "platform/threads/crash_note.hpp"
#include "platform/threads/exit_deadline.hpp"
#include "platform/threads/stall_meter.hpp"
#include "tests/support/temp_folder.hpp"

namespace mastaba {
namespace {

using namespace std::chrono_literals;

class Watchdogs : public testing::Test {
 public:
  static constexpr std::chrono::milliseconds limit = 200ms;
  static constexpr int survived_status = 0;
  static constexpr int never_noticed_status = 99;

  static std::span<const std::byte> bytes_of(std::string_view text) { return std::as_bytes(std::span(text)); }
  void watch() const {
    exit_after(60s, never_noticed_status);
    set_hang_limit(limit);
    keep_crash_notes_in(notes);
  }
  static void await_checks(int count) {
    const std::uint64_t end = hang_checks_made() + count;
    while (hang_checks_made() < end) std::this_thread::sleep_for(1ms);
  }

  test::TempFolder folder;
  std::filesystem::path notes = folder / "notes";
};

TEST_F(Watchdogs, AStepThatBlocksIsNotedAndEndsTheProcess) {
  const auto block = [&] {
    watch();
    const CrashNote outer(bytes_of("outer"));
    { const CrashNote inner(bytes_of("inner")); }
    while (true) ::pause();
  };
  EXPECT_EXIT(block(), testing::ExitedWithCode(hang_exit_status), "");
  EXPECT_EQ(read_file(notes, 100), "outer");
}

TEST_F(Watchdogs, ManyShortStepsAndTheTimeBetweenStepsAreNoHang) {
  const auto work = [&] {
    watch();
    {
      const CrashNote note(bytes_of("step"));
      for (int step = 0; step < hang_checks_in_limit; ++step) {
        await_checks(3);
        note.renew();
      }
    }
    await_checks(2 * hang_checks_in_limit);
    std::_Exit(survived_status);
  };
  EXPECT_EXIT(work(), testing::ExitedWithCode(survived_status), "");
}

TEST_F(Watchdogs, AProcessThatIsStoppedWithinAStepHasNotHung) {
  const pid_t child = ::fork();
  if (child == 0) {
    watch();
    {
      const CrashNote note(bytes_of("step"));
      await_checks(3);
      std::raise(SIGSTOP);
      await_checks(3);
    }
    std::_Exit(survived_status);
  }
  int status = 0;
  ::waitpid(child, &status, WUNTRACED);
  ASSERT_TRUE(WIFSTOPPED(status));
  std::this_thread::sleep_for(2 * limit);  // The length of the stop is what is being tested.
  ::kill(child, SIGCONT);
  ::waitpid(child, &status, 0);
  EXPECT_TRUE(testing::ExitedWithCode(survived_status)(status));
}

TEST_F(Watchdogs, AThreadThatWantsAProcessorIsChargedOnlyWhatItGets) {
  StallMeter meter;
  meter.sample(1h);
  EXPECT_LT(meter.sample(1h), 1min);
}

TEST_F(Watchdogs, AnExceptionThatPassesNestedNotesIsOneCrash) {
  keep_crash_notes_in(notes);
  const auto fail = [] {
    const CrashNote outer(bytes_of("outer"));
    const CrashNote inner(bytes_of("inner"));
    throw std::logic_error("a bug");
  };
  EXPECT_THROW(fail(), std::logic_error);
  EXPECT_THROW(fail(), std::logic_error);
  keep_crash_notes_in({});
  EXPECT_EQ(read_file(notes, 100), "innerinner");
}

TEST(ExitDeadlines, TheLatestEndsAStuckProcess) {
  const auto get_stuck = [] {
    exit_after(300ms, 4);
    exit_after(600ms, 5);
    while (true) ::pause();
  };
  EXPECT_EXIT(get_stuck(), testing::ExitedWithCode(5), "");
}

}  // namespace
}  // namespace mastaba
