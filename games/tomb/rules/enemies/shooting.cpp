#include "tomb/rules/enemies/enemy.hpp"
#include "tomb/rules/events.hpp"

namespace tomb::enemies {
namespace {

void stand_still(ServerActor self) { velocity(self).x = 0; }

void aim_and_shoot(ServerActor self) {
  const auto& blowpipe = self.get<Blowpipe>();
  if (self.ticks_in_state() < blowpipe.windup_ticks) return;
  const auto& quarry = self.access<Quarry>();
  face_toward(self, quarry.offset_px.x);
  const Vec2 heading = quarry.offset_px != Vec2{} ? quarry.offset_px : Vec2{self.get<Facing>().sign(), 0};
  if (const auto shot = self.world().spawn(dart, self.box().centre())) {
    velocity(*shot) = with_length(heading, blowpipe.dart_px_per_tick);
    shot->get<Sting>().shooter = self.id();
    self.emit(Shot{});
  }
  self.change_state(chasing);
}

void flinch(ServerActor self, const HealthDecreased& /*signal*/) { self.change_state(chasing); }

void reload(ServerActor self) {
  self.get<Blowpipe>().loaded_at = self.now() + self.get<Blowpipe>().reload_ticks;
}

// The level's edge is a wall too, so every dart ends.
void shatter(ServerActor self, const Collided& /*signal*/) { self.destroy(); }
void stick(ServerActor self, const Stung& /*signal*/) { self.destroy(); }

const State flying{.name = "Flying", .handlers = {on<shatter>, on<stick>}};

}  // namespace

const State shooting{.name = "Shooting",
                     .enter = stand_still,
                     .update = aim_and_shoot,
                     .exit = reload,
                     .handlers = {on<flinch>}};

const Archetype dart{
    .name = "dart",
    .components = {Body{{4, 4}}, Velocity{}, Collider{.through_one_way = true},
                   Sting{.damage = 1, .knockback_px_per_tick = {1.5_fx, -1.5_fx}}},
    .states = {&flying},
};

}  // namespace tomb::enemies
