#include "tomb/rules/events.hpp"
#include "tomb/rules/hero/services.hpp"

namespace tomb::hero {
namespace {

void brake_on_wall(Actor self) {
  self.access<Fall>().max_px_per_tick = self.tuning<WallTuning>().slide_px_per_tick;
}

void slide_down(Actor self) {
  move_freely(self);
  if (self.in(sliding)) brake_on_wall(self);
}

void kick_off(Actor self) {
  movement::leap(self);
  velocity(self).x = self.tuning<WallTuning>().kick_px_per_tick * self.get<Facing>().sign();
  adjust_limit::allow_present_speed(self);
  self.emit(Jumped{.off_wall = true});
}

void fly_from_wall(Actor self) {
  const auto& wall = self.tuning<WallTuning>();
  movement::steer(self, 1, wall.kick_steering_share);
  if (self.ticks_in_state() >= wall.kick_ticks || on_floor(self)) {
    carry_on(self);
  } else if (!try_jump(self)) {
    try_whip(self);
  }
}

void catch_air(Actor self) {
  const auto& glide = self.tuning<GlideTuning>();
  auto& fall = self.access<Fall>();
  fall.max_px_per_tick = glide.fall_px_per_tick;
  if (!in_updraft(self)) return;
  fall.gravity_scale = 0;
  velocity(self).y = approach(velocity(self).y, -glide.updraft_px_per_tick, glide.updraft_px_per_tick2);
}

void drift(Actor self) {
  move_freely(self);
  if (self.in(gliding)) catch_air(self);
}

}  // namespace

const State jumping{.name = "Jumping", .update = move_freely};
const State sliding{.name = "Sliding", .enter = brake_on_wall, .update = slide_down};
const State walljumping{.name = "Walljumping", .enter = kick_off, .update = fly_from_wall};
const State gliding{.name = "Gliding", .enter = catch_air, .update = drift};

}  // namespace tomb::hero
