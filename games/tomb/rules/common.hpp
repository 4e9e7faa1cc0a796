#pragma once

#include "mastaba/sim/actor.hpp"
#include "mastaba/sim/physics.hpp"

// What heroes, enemies and props have in common.

namespace tomb {

using namespace mastaba;  // NOLINT(google-build-using-namespace): rules speak the engine's words.

constexpr ModeId arena_mode{0};
constexpr ModeId raid_mode{1};
constexpr ModeId teams_mode{2};
constexpr ModeId capture_mode{3};

constexpr int sun_team = 0;
constexpr int moon_team = 1;

constexpr TileFlags spikes_tile = game_tile(0);
constexpr TileFlags updraft_tile = game_tile(1);

constexpr int longest_ticks = 3600 * ticks_per_second;

inline constexpr Ref hero_ref{"hero"};
inline constexpr Ref target_ref{"target"};        // whatever a whip can hit
inline constexpr Ref touchable_ref{"touchable"};  // hears Touched

struct Facing {
  bool left = false;
  PlayTick turn_ends;  // only drawing waits for it

  constexpr int sign() const { return left ? -1 : 1; }

  static constexpr auto describe() {
    return component("facing", Sees::Everyone, field("left", &Facing::left).tunable(),
                     field("turn_ends", &Facing::turn_ends));
  }
};

// Raised on a prop in each tick in which a hero who can act overlaps it.
struct Touched {
  EntityId hero;
};

inline ModeId mode_of(const WorldState& world) { return world.get<Setup>(world_entity).mode; }
inline bool is_raid(const WorldState& world) { return mode_of(world) == raid_mode; }

inline Vec2& velocity(Actor self) { return self.get<Velocity>().px_per_tick; }
inline bool on_floor(Actor self) { return self.get<Collider>().on_floor; }

}  // namespace tomb
