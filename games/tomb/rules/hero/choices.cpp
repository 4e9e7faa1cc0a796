#include <algorithm>

#include "tomb/rules/events.hpp"
#include "tomb/rules/hero/services.hpp"

namespace tomb::hero {
namespace {

const State& state_on_floor(Actor self) {
  const Fixed tilt = abs(intent(self).stick.x);
  if (aims_down(self) || !body_collisions::has_headroom(self)) return ducking;
  if (tilt == 0) return standing;
  return tilt < self.tuning<MoveTuning>().run_stick ? walking : running;
}

// Holding down lets go of the wall.
bool clings_to_wall(Actor self) {
  const int side = sign(intent(self).stick.x);
  return side != 0 && intent(self).grips_walls && !aims_down(self) &&
         physics::blocked(self, Axis::X, Fixed::from_raw(side));
}

const State& state_in_air(Actor self) {
  const Fixed fall = velocity(self).y;
  if (fall > 0 && clings_to_wall(self)) return sliding;
  const bool opens = fall >= (in_updraft(self) ? 0 : self.tuning<GlideTuning>().opens_at_px_per_tick);
  return intent(self).glides && (opens || self.in(gliding)) ? gliding : jumping;
}

const State& strike_called_for(Actor self) {
  if (aims_up(self)) return whip_up;
  if (!on_floor(self)) return whip_air;
  if (combo::try_take(self)) return whip2;
  const auto& move = self.tuning<MoveTuning>();
  const Fixed forward_px_per_tick = velocity(self).x * sign(intent(self).stick.x);
  return forward_px_per_tick >= move.run_px_per_tick * move.run_stick ? whip_run : whip1;
}

// This works in any state, because down and jump pressed together leave no tick in which to duck.
bool try_drop_through(Actor self) {
  if (!aims_down(self) || !on_floor(self)) return false;
  auto& collider = self.get<Collider>();
  collider.through_one_way = true;
  if (physics::blocked(self, Axis::Y, 1)) {
    collider.through_one_way = false;
    return false;
  }
  // The hero starts at a sinking platform's speed, or the platform would overtake and catch it again.
  velocity(self).y = std::max(carried_px(self).y, Fixed(0));
  self.get<Grace>().jump_press = {};
  coyote_time::lose_footing(self);
  self.change_state(jumping);
  return true;
}

}  // namespace

bool try_jump(Actor self) {
  if (!input_buffer::wants_jump(self)) return false;
  if (try_drop_through(self)) return true;
  if (coyote_time::has_footing(self)) {
    movement::leap(self);
    self.emit(Jumped{});
    self.change_state(jumping);
    return true;
  }
  const int side =
      intent(self).grips_walls ? body_collisions::wall_side(self, self.tuning<WallTuning>().reach_px) : 0;
  if (side == 0) return false;
  pivot::face(self, -side);
  self.change_state(walljumping);
  return true;
}

bool try_whip(Actor self) {
  if (!input_buffer::wants_whip(self)) return false;
  self.get<Grace>().whip_press = {};
  pivot::follow_stick(self);
  self.change_state(strike_called_for(self));
  return true;
}

void carry_on(Actor self) {
  if (try_jump(self) || try_whip(self)) return;
  const State& next = on_floor(self) ? state_on_floor(self) : state_in_air(self);
  if (!self.in(next)) self.change_state(next);
}

void move_freely(Actor self) {
  movement::steer(self);
  pivot::follow_stick(self);
  carry_on(self);
}

}  // namespace tomb::hero
