#pragma once

#include "mastaba/bots.hpp"

namespace tomb {

// What a skill level means. All levels find their way equally well.
struct Reflexes {
  int strike_ticks = 1;     // how long, on average, an opening lasts before it is taken
  int dodge_percent = 0;    // of the threats that it could avoid
  bool leads = false;       // aims where a foe will be
  int moves_per_pause = 1;  // on average; pauses also keep companions from moving as one
};

constexpr Reflexes reflexes_of(mastaba::Skill skill) {
  if (skill == mastaba::Skill::Easy) return {.strike_ticks = 24, .dodge_percent = 20, .moves_per_pause = 12};
  if (skill == mastaba::Skill::Normal)
    return {.strike_ticks = 5, .dodge_percent = 70, .leads = true, .moves_per_pause = 40};
  return {.strike_ticks = 1, .dodge_percent = 100, .leads = true, .moves_per_pause = 160};
}

}  // namespace tomb
