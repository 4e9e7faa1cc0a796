#include "tomb/rules/enemies/enemy.hpp"

namespace tomb::enemies {
namespace {

// No wall, ledge or spikes lie just ahead.
bool can_go_on(Actor self) {
  const int ahead = self.get<Facing>().sign();
  const Box next = self.box().moved({self.get<Body>().size.x * ahead, 0});
  return !physics::blocked(self, Axis::X, ahead) && physics::blocked(self, next, Axis::Y, 1) &&
         (self.world().terrain().under(next) & spikes_tile) == 0;
}

void stride(ServerActor self, Fixed px_per_tick) {
  if (!on_floor(self)) return;
  const int ahead = self.get<Facing>().sign();
  Fixed& speed = velocity(self).x;
  speed = approach(speed, px_per_tick * ahead, self.get<Pace>().px_per_tick2);
}

void patrol(ServerActor self) {
  if (self.access<Quarry>().hero) {
    self.change_state(chasing);
    return;
  }
  if (on_floor(self) && !can_go_on(self)) {
    self.get<Facing>().left = !self.get<Facing>().left;
    velocity(self).x = 0;
  }
  stride(self, self.access<Veto>().everything ? 0 : self.get<Pace>().patrol_px_per_tick);
}

void chase(ServerActor self) {
  const auto& quarry = self.access<Quarry>();
  if (!quarry.hero) {
    self.change_state(patrolling);
    return;
  }
  // It does not turn while right under its quarry, where it would otherwise turn in every tick.
  if (abs(quarry.offset_px.x) > self.get<Body>().size.x / 2) face_toward(self, quarry.offset_px.x);
  if (on_floor(self) && !can_go_on(self)) {
    velocity(self).x = 0;
  } else {
    stride(self, self.get<Pace>().chase_px_per_tick);
  }
  const auto* blowpipe = self.find<Blowpipe>();
  if (blowpipe != nullptr && on_floor(self) && self.now() >= blowpipe->loaded_at) self.change_state(shooting);
}

}  // namespace

const State patrolling{.name = "Patrolling", .update = patrol};
const State chasing{.name = "Chasing", .update = chase};

}  // namespace tomb::enemies
