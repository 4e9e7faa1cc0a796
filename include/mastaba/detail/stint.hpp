#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "mastaba/sim/components.hpp"

namespace mastaba::detail {

// On a player: the stretch of play since its profile was last taken into the world. The database remembers
// how much of each stint it has counted, so a stint that is reported again adds nothing twice.
struct Stint {
  std::uint64_t id = 0;
  bool loaded = false;     // or else the profile is a stand-in for one that has not come
  bool after_end = false;  // it began when the match was over, so it is no part of the match's result

  static constexpr auto describe() {
    return component("profile_stint", Sees::Server, field("id", &Stint::id), field("loaded", &Stint::loaded),
                     field("after_end", &Stint::after_end))
        .unhashed();
  }
};

// What a stint has made of an account's profile so far.
struct ProfileShare {
  PlayerId account;
  Stint stint;
  std::vector<std::byte> base;
  std::vector<std::byte> value;
  bool is_last = false;
};

// A profile on its way into the world, between the commands that bring it.
struct StagedProfile {
  bool is_there = false;
  Stint stint;
  std::vector<std::byte> value;
};

}  // namespace mastaba::detail
