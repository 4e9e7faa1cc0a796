#include "tomb/rules/enemies/enemy.hpp"

namespace tomb::enemies {
namespace {

void hover(ServerActor self) {
  if (self.access<Quarry>().hero) self.change_state(creeping);
}

void lose_friction(ServerActor self) { self.disable<Friction>(); }
void regain_friction(ServerActor self) { self.enable<Friction>(); }

void creep(ServerActor self) {
  const auto& quarry = self.access<Quarry>();
  if (!quarry.hero) {
    self.change_state(floating);
    return;
  }
  const auto& pace = self.get<Pace>();
  const Vec2 change = with_length(quarry.offset_px, pace.chase_px_per_tick) - velocity(self);
  velocity(self) += with_length(change, std::min(pace.px_per_tick2, length(change)));
  face_toward(self, quarry.offset_px.x);
}

// It backs off after a sting, so that it does not sit on the hero and sting again at once.
void recoil(ServerActor self, const Stung& /*signal*/) {
  velocity(self) = with_length(self.access<Quarry>().offset_px, -self.get<Pace>().chase_px_per_tick);
}

}  // namespace

const State floating{.name = "Floating", .update = hover};
const State creeping{.name = "Creeping",
                     .enter = lose_friction,
                     .update = creep,
                     .exit = regain_friction,
                     .handlers = {on<recoil>}};

extern const Archetype jellyfish{
    .name = "jellyfish",
    .components = {Body{{14, 14}}, Velocity{}, Friction{{0.06_fx, 0.06_fx}},
                   Collider{.through_one_way = true}, Health{.max_points = 2, .invulnerable_ticks = 8},
                   Sting{.damage = 1, .knockback_px_per_tick = {2.5_fx, -2.5_fx}}, Senses{.range_px = 104},
                   Pace{.chase_px_per_tick = 1.3_fx, .px_per_tick2 = 0.04_fx}, Facing{}, Home{}, PastBoxes{}},
    .services = {&health::service, &mortal},
    .states = {&floating, &creeping, &slain},
    .modules = {&match::gate, &hunt},
    .refs = {&target_ref},
    .placing = Placing::AtPoint,
};

}  // namespace tomb::enemies
