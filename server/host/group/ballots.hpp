#pragma once

#include "record/group_note.hpp"

// The rules of a vote.

namespace mastaba {

constexpr Tick ballot_ticks = Tick{30} * ticks_per_second;
constexpr Tick ticks_between_ballots = Tick{10} * ticks_per_second;
constexpr Tick ticks_between_calls = Tick{90} * ticks_per_second;  // by one account
constexpr Tick voted_pause_ticks = Tick{120} * ticks_per_second;

struct Tally {
  int yes = 0;
  int no = 0;
  int needed = 0;
  bool has_passed = false;
  bool can_pass = false;  // if all who have yet to answer say yes
};

// A vote needs more than half of the addresses. An address agrees if more than half of its accounts do, so
// more accounts let one person neither carry a vote nor block it.
Tally tally_of(const Ballot& ballot);
// Such as "Kick Ada?".
std::string question_of(const Ballot& ballot);

}  // namespace mastaba
