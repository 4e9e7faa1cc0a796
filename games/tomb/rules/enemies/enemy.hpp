#pragma once

#include <vector>

#include "mastaba/sim/lag_compensation.hpp"
#include "tomb/rules/control.hpp"
#include "tomb/rules/health.hpp"
#include "tomb/rules/match/match.hpp"
#include "tomb/rules/systems/systems.hpp"

// The parts from which enemies are put together. list.cpp says how to add an enemy.

namespace tomb::enemies {

std::vector<const Archetype*> all();
extern const Archetype dart;

extern const State floating, creeping;
extern const State patrolling, chasing, shooting;
extern const State slain;

// Takes an enemy to Slain, and notes its Home.
extern const Service mortal;
// Fills Quarry with the nearest hero that Senses find.
extern const Module hunt;

struct Senses {
  Fixed range_px;
  bool needs_sight = false;

  static constexpr auto describe() {
    return component("senses", Sees::Server, field("range_px", &Senses::range_px).tunable(0, 1024),
                     field("needs_sight", &Senses::needs_sight).tunable());
  }
};

// The hero that an enemy hunts in this tick, if any. It is the channel at the end of an enemy's pipeline.
struct Quarry {
  EntityId hero;
  Vec2 offset_px;  // from centre to centre

  static constexpr auto describe() {
    return record("quarry", field("hero", &Quarry::hero), field("offset_px", &Quarry::offset_px));
  }
};

struct Pace {
  Fixed patrol_px_per_tick;
  Fixed chase_px_per_tick;
  Fixed px_per_tick2;

  static constexpr auto describe() {
    return component("pace", Sees::Server,
                     field("patrol_px_per_tick", &Pace::patrol_px_per_tick).tunable(0, 8),
                     field("chase_px_per_tick", &Pace::chase_px_per_tick).tunable(0, 8),
                     field("px_per_tick2", &Pace::px_per_tick2).tunable(0, 8));
  }
};

// An enemy that has one needs the Shooting state.
struct Blowpipe {
  Fixed dart_px_per_tick;
  std::int32_t windup_ticks = 1;
  std::int32_t reload_ticks = 0;
  PlayTick loaded_at;

  static constexpr auto describe() {
    return component("blowpipe", Sees::Server,
                     field("dart_px_per_tick", &Blowpipe::dart_px_per_tick).tunable(1, 16),
                     field("windup_ticks", &Blowpipe::windup_ticks).tunable(1, 600),
                     field("reload_ticks", &Blowpipe::reload_ticks).tunable(0, longest_ticks),
                     field("loaded_at", &Blowpipe::loaded_at));
  }
};

struct Home {
  Vec2 place;

  static constexpr auto describe() { return component("home", Sees::Server, field("place", &Home::place)); }
};

inline void face_toward(Actor self, Fixed offset_x) {
  if (offset_x != 0) self.get<Facing>().left = offset_x < 0;
}

}  // namespace tomb::enemies
