#include "tomb/rules/events.hpp"
#include "tomb/rules/hero/services.hpp"

namespace tomb::hero {
namespace {

const Attack& present_attack(Actor self) { return *attack_in(self.state(), self.tuning<AttackTuning>()); }

void raise_whip(Actor self) {
  self.emit(Whipped{});
  whip_collisions::swing(self, present_attack(self));
}

void swing_whip(Actor self) {
  const Attack& attack = present_attack(self);
  movement::steer(self, on_floor(self) ? attack.speed_share : 1);
  whip_collisions::swing(self, attack);
  if (self.ticks_in_state() >= attack.total_ticks()) {
    if (self.in(whip1)) combo::open(self);
    carry_on(self);
  } else if (self.ticks_in_state() >= attack.windup_ticks + attack.active_ticks) {
    try_jump(self);
  }
}

}  // namespace

const State whip1{.name = "Whip1", .enter = raise_whip, .update = swing_whip};
const State whip2{.name = "Whip2", .enter = raise_whip, .update = swing_whip};
const State whip_air{.name = "WhipAir", .enter = raise_whip, .update = swing_whip};
const State whip_run{.name = "WhipRun", .enter = raise_whip, .update = swing_whip};
const State whip_up{.name = "WhipUp", .enter = raise_whip, .update = swing_whip};

const Attack* attack_in(const State& state, const AttackTuning& tuning) {
  if (&state == &whip1) return &tuning.whip1;
  if (&state == &whip2) return &tuning.whip2;
  if (&state == &whip_air) return &tuning.air;
  if (&state == &whip_run) return &tuning.run;
  if (&state == &whip_up) return &tuning.up;
  return &state == &blasting ? &tuning.blast : nullptr;
}

}  // namespace tomb::hero
