#include "tomb/rules/events.hpp"
#include "tomb/rules/hero/services.hpp"

namespace tomb::hero {
namespace {

void settle_in_flower(Actor self) {
  self.detach();
  self.move_to(self.world()[self.get<Aim>().flower].position());
  velocity(self) = {};
  self.disable<Gravity>();
  coyote_time::lose_footing(self);
  // A press from before the catch is no order to shoot.
  self.get<Grace>() = {};
}

void take_aim(Actor self) {
  const Vec2 stick = intent(self).stick;
  if (stick != Vec2{}) self.get<Aim>().direction = with_length(stick, 1);
  pivot::follow_stick(self);
  const bool asked = input_buffer::wants_jump(self) || input_buffer::wants_whip(self);
  if (asked || self.ticks_in_state() >= self.tuning<FlowerTuning>().hold_ticks) self.change_state(blasting);
}

void leave_flower(Actor self) { self.enable<Gravity>(); }

void shoot_out(Actor self) {
  self.get<Grace>() = {};
  self.disable<Gravity>();
  velocity(self) = self.get<Aim>().direction * self.tuning<FlowerTuning>().blast_px_per_tick;
  self.emit(Blasted{});
  whip_collisions::swing(self, self.tuning<AttackTuning>().blast);
}

void hurtle(Actor self) {
  const Attack& blast = self.tuning<AttackTuning>().blast;
  whip_collisions::swing(self, blast);
  if (self.ticks_in_state() < blast.total_ticks() && velocity(self) != Vec2{}) return;
  velocity(self) = velocity(self) * self.tuning<FlowerTuning>().kept_share;
  adjust_limit::allow_present_speed(self);
  carry_on(self);
}

}  // namespace

const State flowering{
    .name = "Flowering", .enter = settle_in_flower, .update = take_aim, .exit = leave_flower};
const State blasting{.name = "Blasting", .enter = shoot_out, .update = hurtle, .exit = leave_flower};

}  // namespace tomb::hero
