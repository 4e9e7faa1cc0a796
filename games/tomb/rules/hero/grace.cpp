// The services that forgive a press that is a little early or late.

#include "tomb/rules/hero/services.hpp"

namespace tomb::hero {
namespace {

void remember_presses(Actor self) {
  auto& grace = self.get<Grace>();
  if (intent(self).jump_pressed) grace.jump_press = self.now() + self.tuning<JumpTuning>().buffer_ticks;
  if (intent(self).whip_pressed) grace.whip_press = self.now() + self.tuning<AttackTuning>().buffer_ticks;
}

// The deadline is set once, on leaving the floor, so a hero who stands still costs no bytes.
void remember_floor(Actor self) {
  auto& grace = self.get<Grace>();
  const bool leaves_floor = grace.had_floor && !on_floor(self);
  if (leaves_floor) grace.coyote = self.now() + (self.tuning<JumpTuning>().coyote_ticks - 1);
  grace.had_floor = on_floor(self);
}

}  // namespace

const Service input_buffer::service{.update = remember_presses};

bool input_buffer::wants_jump(Actor self) { return self.now() <= self.get<Grace>().jump_press; }
bool input_buffer::wants_whip(Actor self) { return self.now() <= self.get<Grace>().whip_press; }

const Service coyote_time::service{.update = remember_floor};

bool coyote_time::has_footing(Actor self) { return on_floor(self) || self.now() <= self.get<Grace>().coyote; }

void coyote_time::lose_footing(Actor self) {
  self.get<Grace>().coyote = {};
  self.get<Grace>().had_floor = false;
  self.get<Collider>().on_floor = false;
}

void combo::open(Actor self) {
  self.get<Grace>().combo = self.now() + self.tuning<AttackTuning>().combo_ticks;
}

bool combo::try_take(Actor self) {
  const bool is_open = self.now() <= self.get<Grace>().combo;
  self.get<Grace>().combo = {};
  return is_open;
}

}  // namespace tomb::hero
