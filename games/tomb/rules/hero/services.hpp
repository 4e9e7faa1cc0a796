#pragma once

#include "tomb/rules/hero/hero.hpp"

// Logic that the hero's states share. Those with a `service` also act by themselves, in every state.

namespace tomb::hero {

inline const Intent& intent(Actor self) { return self.access<Intent>(); }
inline bool aims_down(Actor self) { return intent(self).stick.y >= self.tuning<MoveTuning>().vertical_stick; }
inline bool aims_up(Actor self) { return intent(self).stick.y <= -self.tuning<MoveTuning>().vertical_stick; }

inline bool in_updraft(Actor self) { return (self.world().terrain().under(self.box()) & updraft_tile) != 0; }

// How far the platform under the hero has moved in this tick.
inline Vec2 carried_px(Actor self) {
  const auto* carrier = self.world()[self.get<Position>().parent].find<Obstacle>();
  return carrier != nullptr ? carrier->moved_px : Vec2{};
}

namespace movement {
extern const Service service;  // keeps a held jump rising
// Eases the sideways speed toward the stick times the speed limit.
void steer(Actor self, Fixed speed_share = 1, Fixed steering_share = 1);
// Starts the rise of a jump, and uses up the press that asked for it.
void leap(Actor self);
}  // namespace movement

namespace pivot {
void face(Actor self, int direction);  // zero changes nothing
void follow_stick(Actor self);
}  // namespace pivot

namespace adjust_limit {
extern const Service service;  // eases the limit back down
void allow_present_speed(Actor self);
}  // namespace adjust_limit

namespace input_buffer {
extern const Service service;  // remembers a press for a few ticks
bool wants_jump(Actor self);
bool wants_whip(Actor self);
}  // namespace input_buffer

namespace coyote_time {
extern const Service service;  // remembers the floor for a few ticks
bool has_footing(Actor self);
void lose_footing(Actor self);
}  // namespace coyote_time

namespace combo {
void open(Actor self);
bool try_take(Actor self);  // true once for each opening, while it lasts
}  // namespace combo

namespace body_collisions {
extern const Service service;  // landings, spikes, flowers, and standing up again
bool has_headroom(Actor self);
// -1 or 1 for the side of a wall within reach, or zero. Between two walls, the side that the hero faces.
int wall_side(Actor self, Fixed reach_px);
}  // namespace body_collisions

namespace whip_collisions {
extern const Service service;  // disarms the whip, so that no state can leave it armed
// Arms the whip for this tick, if the attack is in its active ticks.
void swing(Actor self, const Attack& attack);
}  // namespace whip_collisions

namespace life {
extern const Service service;  // spawning, stun, death, and becoming a Drone
bool in_control(Actor self);
}  // namespace life

// Choices between states. Each `try` says whether it changed the state.
bool try_jump(Actor self);
bool try_whip(Actor self);
// Takes up whatever the intent and the surroundings call for, which may be the present state.
void carry_on(Actor self);
// One tick of a state in which the player is free to do anything: steers, turns and carries on.
void move_freely(Actor self);

}  // namespace tomb::hero
