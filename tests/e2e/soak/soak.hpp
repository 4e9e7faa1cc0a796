#pragma once

#include <cstdint>
#include <string>

namespace mastaba::test {

// What was checked, and what happened.
struct SoakTally {
  std::uint64_t ticks = 0;
  std::uint64_t snapshots = 0;
  std::uint64_t partial_snapshots = 0;  // from which the server deferred something
  std::uint64_t events = 0;
  std::uint64_t presses = 0;
  std::uint64_t chat_lines = 0;
  std::uint64_t resumes = 0;
  std::uint64_t downloads = 0;
  std::uint64_t map_changes = 0;

  friend bool operator==(const SoakTally&, const SoakTally&) = default;
};

// Runs a server and its clients through faults and then through calm, and adds to the tally. Returns nothing
// if all held. Otherwise it says what broke, after the faults and the server's log that led there.
// One seed in ten has 1 s of delay each way, 25% loss and 25% duplicates. One in five has a crowd.
std::string soak(std::uint64_t seed, SoakTally& tally);

}  // namespace mastaba::test
