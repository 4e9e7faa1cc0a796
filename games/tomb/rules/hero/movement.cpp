#include <algorithm>

#include "tomb/rules/hero/services.hpp"

namespace tomb::hero {
namespace {

void sustain_jump(Actor self) {
  const auto& jump = self.tuning<JumpTuning>();
  PlayTick& hold = self.get<Grace>().jump_hold;
  const Fixed speed = velocity(self).y;
  if (!intent(self).jump_held || speed >= 0) hold = {};
  if (self.now() < hold) {
    self.access<Fall>().gravity_scale = 0;
  } else if (intent(self).jump_held && abs(speed) < jump.apex_px_per_tick) {
    self.access<Fall>().gravity_scale = jump.apex_gravity_share;
  }
}

Fixed excess_speed(Actor self) {
  return std::max(abs(velocity(self).x) - self.tuning<MoveTuning>().run_px_per_tick, Fixed(0));
}

void ease_limit(Actor self) {
  Fixed& boost = self.get<Boost>().px_per_tick;
  boost = std::min(approach(boost, 0, self.tuning<MoveTuning>().boost_loss_px_per_tick2), excess_speed(self));
}

}  // namespace

const Service movement::service{.update = sustain_jump};

void movement::steer(Actor self, Fixed speed_share, Fixed steering_share) {
  const auto& move = self.tuning<MoveTuning>();
  const auto& boost = self.get<Boost>();
  if (boost.is_burdened) speed_share = speed_share * self.tuning<CaptureTuning>().carrier_speed_share;
  const Fixed limit = move.run_px_per_tick * speed_share + boost.px_per_tick;
  const Fixed change = move.ground_px_per_tick2 * (on_floor(self) ? 1 : move.air_share) * steering_share;
  velocity(self).x = approach(velocity(self).x, intent(self).stick.x * limit, change);
}

void movement::leap(Actor self) {
  const auto& jump = self.tuning<JumpTuning>();
  velocity(self).x += carried_px(self).x;
  velocity(self).y = -jump.rise_px_per_tick;
  self.get<Grace>().jump_press = {};
  self.get<Grace>().jump_hold = self.now() + jump.hold_ticks;
  coyote_time::lose_footing(self);
  sustain_jump(self);
}

void pivot::face(Actor self, int direction) {
  auto& facing = self.get<Facing>();
  if (direction == -facing.sign()) facing = {!facing.left, self.now() + self.tuning<MoveTuning>().turn_ticks};
}

void pivot::follow_stick(Actor self) { face(self, sign(intent(self).stick.x)); }

const Service adjust_limit::service{.update = ease_limit};

void adjust_limit::allow_present_speed(Actor self) { self.get<Boost>().px_per_tick = excess_speed(self); }

}  // namespace tomb::hero
