#pragma once

#include <cstdint>

#include "mastaba/sim/fields.hpp"

namespace mastaba {

// Random numbers (SplitMix64) that are the same everywhere, as the standard library's distributions are not.
struct Random {
  std::uint64_t state = 0;

  constexpr std::uint64_t next() {
    state += 0x9E37'79B9'7F4A'7C15;
    std::uint64_t mixed = (state ^ (state >> 30)) * 0xBF58'476D'1CE4'E5B9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D0'49BB'1331'11EB;
    return mixed ^ (mixed >> 31);
  }
  // From `low` to `high`, both included.
  constexpr int between(int low, int high) {
    const auto choices = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
    return static_cast<int>(low + static_cast<std::int64_t>(((next() >> 32) * choices) >> 32));
  }
  constexpr bool one_in(int chances) { return between(1, chances) == 1; }

  static constexpr auto describe() {
    return component("random", Sees::Server, field("state", &Random::state));
  }
};

}  // namespace mastaba
