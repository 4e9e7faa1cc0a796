// The states in which the player does not steer as usual.

#include "tomb/rules/health.hpp"
#include "tomb/rules/hero/services.hpp"

namespace tomb::hero {
namespace {

void become_untouchable(Actor self) { self.disable<Health>(); }
void become_touchable(Actor self) { self.enable<Health>(); }

void be_driven(Actor self) {
  movement::steer(self);
  pivot::follow_stick(self);
  if (!intent(self).puppet && self.ticks_in_state() >= self.tuning<LifeTuning>().spawn_ticks) carry_on(self);
}

void ascend(Actor self) {
  become_untouchable(self);
  self.detach();
  coyote_time::lose_footing(self);
  self.disable<Gravity>();
  self.disable<Collider>();
}

void soar(Actor self) {
  const Box inside = self.world().terrain().bounds();
  const Box body = self.box();
  for (const Axis axis : {Axis::X, Axis::Y}) {
    const Fixed wanted = intent(self).stick[axis] * self.tuning<MoveTuning>().god_px_per_tick;
    velocity(self)[axis] =
        std::min(std::max(wanted, inside.min[axis] - body.min[axis]), inside.max[axis] - body.max[axis]);
  }
  pivot::follow_stick(self);
}

void descend(Actor self) {
  become_touchable(self);
  self.enable<Gravity>();
  self.enable<Collider>();
}

void reel(Actor self) {
  const auto& life = self.tuning<LifeTuning>();
  movement::steer(self, 1, life.stun_steering_share);
  if (self.ticks_in_state() >= life.stun_ticks) carry_on(self);
}

void lose_balance(Actor self) {
  self.get<Grace>() = {};
  coyote_time::lose_footing(self);
}

void lie_still(Actor self) { movement::steer(self); }

}  // namespace

const State drone{
    .name = "Drone", .enter = become_untouchable, .update = be_driven, .exit = become_touchable};
const State god{.name = "God", .enter = ascend, .update = soar, .exit = descend};
const State hurt{.name = "Hurt", .enter = lose_balance, .update = reel};
const State dead{.name = "Dead", .enter = become_untouchable, .update = lie_still, .exit = become_touchable};

}  // namespace tomb::hero
