#include "tests/e2e/soak/soak.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cstdlib>

#include "tests/support/seed.hpp"

namespace mastaba::test {
namespace {

constexpr std::uint64_t default_soak_seeds = 20;

TEST(Soak, EverySeedHolds) {
  const std::uint64_t first = seed();
  const char* chosen = std::getenv("MASTABA_SOAK_SEEDS");
  const std::uint64_t count = chosen != nullptr ? std::stoull(chosen) : default_soak_seeds;
  SoakTally tally;
  for (std::uint64_t next = first; next < first + count; ++next) {
    // Printed first, so that a crash names its seed too.
    fmt::print("seed {}\n", next);
    std::fflush(stdout);
    const std::string failure = soak(next, tally);
    EXPECT_TRUE(failure.empty())
        << failure << "\nTo repeat it: MASTABA_TEST_SEED=" << next
        << " MASTABA_SOAK_SEEDS=1 build/tests/bin/soak_test --gtest_filter='Soak.Every*'";
  }

  // Enough seeds must have met each of these, or the checks had nothing to check.
  for (const auto& [what, total] : {std::pair{"ticks", tally.ticks},
                                    {"snapshots", tally.snapshots},
                                    {"snapshots with deferred entities", tally.partial_snapshots},
                                    {"reliable events", tally.events},
                                    {"presses", tally.presses},
                                    {"lines of chat", tally.chat_lines},
                                    {"resumes", tally.resumes},
                                    {"downloads", tally.downloads},
                                    {"map changes", tally.map_changes}}) {
    fmt::print("{:>10} {}\n", total, what);
    EXPECT_TRUE(count < default_soak_seeds || total > 0) << what;
  }
}

TEST(Soak, ASeedRepeatsItsRun) {
  const std::uint64_t chosen = seed();
  SoakTally first;
  SoakTally second;
  EXPECT_EQ(soak(chosen, first), soak(chosen, second));
  EXPECT_TRUE(first == second);
}

}  // namespace
}  // namespace mastaba::test
