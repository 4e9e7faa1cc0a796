#pragma once

#include "tomb/rules/control.hpp"

// What a map places, besides enemies.

namespace tomb::props {

extern const Archetype spawn, platform, flower, ankh, relic, door, checkpoint, exit, lesson, cutscene;
extern const Archetype floor_switch, gate, sun_altar, moon_altar, team_relic;

extern const State offered, taken;             // ankh
extern const State closed, open;               // door
extern const State unlit, lit;                 // checkpoint
extern const State sealed, unsealed;           // exit
extern const State lowered, raised;            // gate
extern const State at_home, carried, dropped;  // a team's relic, which is attached to its carrier

inline constexpr Ref spawn_ref{"spawn"};
inline constexpr Ref relic_ref{"relic"};
inline constexpr Ref lesson_ref{"lesson"};
inline constexpr Ref altar_ref{"altar"};

inline int team_of_altar(const Archetype& altar) { return &altar == &sun_altar ? sun_team : moon_team; }

// There and back at an even speed. The place follows from the play clock alone.
struct Route {
  Vec2 travel_px;
  std::int32_t period_ticks = 1;
  std::int32_t head_start_ticks = 0;
  Vec2 origin;

  Vec2 place_at(PlayTick moment) const;

  static constexpr auto describe() {
    return component("route", Sees::Everyone, field("travel_px", &Route::travel_px).tunable(-4096, 4096),
                     field("period_ticks", &Route::period_ticks).tunable(1, longest_ticks),
                     field("head_start_ticks", &Route::head_start_ticks).tunable(0, longest_ticks),
                     field("origin", &Route::origin));
  }
};

struct Remedy {
  std::int32_t points = 0;
  std::int32_t return_ticks = 1;

  static constexpr auto describe() {
    return component("remedy", Sees::Server, field("points", &Remedy::points).tunable(1, 1000),
                     field("return_ticks", &Remedy::return_ticks).tunable(1, longest_ticks));
  }
};

struct Lock {
  std::int32_t relics = 0;  // how many open it

  static constexpr auto describe() {
    return component("lock", Sees::Everyone, field("relics", &Lock::relics).tunable(0, 1000));
  }
};

constexpr int channel_count = 32;

// Raises the gates of its channel while a hero stands on it.
struct Switch {
  std::uint8_t channel = 0;
  PlayTick pressed_at;

  static constexpr auto describe() {
    return component("switch", Sees::Everyone,
                     field("channel", &Switch::channel).tunable(0, channel_count - 1),
                     field("pressed_at", &Switch::pressed_at));
  }
};

struct Gate {
  // Clients predict a gate without knowing who holds it up, so it is always told this far ahead when to fall.
  static constexpr int least_open_ticks = 30;

  std::uint8_t channel = 0;
  std::int32_t open_ticks = 5 * ticks_per_second;  // once nobody stands on a switch
  PlayTick closes;

  static constexpr auto describe() {
    return component("gate", Sees::Everyone, field("channel", &Gate::channel).tunable(0, channel_count - 1),
                     field("open_ticks", &Gate::open_ticks).tunable(least_open_ticks, longest_ticks),
                     field("closes", &Gate::closes));
  }
};

// Shown to a player whose hero is in its box, or in its cutscene.
struct Caption {
  Text<160> text;

  static constexpr auto describe() {
    return component("caption", Sees::Everyone, field("text", &Caption::text).tunable());
  }
};

// Heroes cannot make the move until they touch it.
struct Lesson {
  Move teaches = Move::Nothing;

  static constexpr auto describe() {
    return component("lesson", Sees::Everyone, field("teaches", &Lesson::teaches).tunable());
  }
};

// Takes over each hero who touches it, once.
struct Cutscene {
  Fixed walk_px;
  std::int32_t ticks = 1;

  static constexpr auto describe() {
    return component("cutscene", Sees::Everyone, field("walk_px", &Cutscene::walk_px).tunable(-4096, 4096),
                     field("ticks", &Cutscene::ticks).tunable(1, longest_ticks));
  }
};

}  // namespace tomb::props
