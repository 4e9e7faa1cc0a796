#include "tomb/rules/events.hpp"
#include "tomb/rules/health.hpp"
#include "tomb/rules/hero/services.hpp"
#include "tomb/rules/systems/systems.hpp"

namespace tomb::hero {
namespace {

void mind_surroundings(Actor self) {
  // Whatever ends a duck, the body grows only where there is room.
  if (!self.in(ducking) && body_collisions::has_headroom(self)) self.get<Body>() = self.first_value<Body>();
  self.get<Collider>().through_one_way = false;

  const auto& life = self.tuning<LifeTuning>();
  const Box core = self.box().grown({-life.spike_forgiveness_px, -life.spike_forgiveness_px});
  if ((self.world().terrain().under(core) & spikes_tile) != 0) {
    health::try_hit(self, {life.spike_damage, {velocity(self).x, -life.spike_bounce_px_per_tick}});
  }
}

void announce_landing(Actor self, const Collided& collision) {
  if (collision.axis == Axis::Y && collision.px_per_tick > 0) self.emit(Landed{collision.px_per_tick});
}

void enter_flower(Actor self, const MetFlower& met) {
  auto& aim = self.get<Aim>();
  if (!life::in_control(self) || self.in(flowering) || (self.in(blasting) && aim.flower == met.flower))
    return;
  aim = {.flower = met.flower};
  self.change_state(flowering);
}

void disarm(Actor self) { self.part(whip).disable<Strike>(); }

}  // namespace

const Service body_collisions::service{.update = mind_surroundings,
                                       .handlers = {on<announce_landing>, on<enter_flower>}};

bool body_collisions::has_headroom(Actor self) {
  const Fixed missing_px = self.first_value<Body>().size.y - self.get<Body>().size.y;
  if (missing_px == 0) return true;
  // Until move_bodies, a rider has followed its platform blindly, perhaps into the very ceiling in question.
  return !physics::blocked(self, self.box().moved(Vec2{} - carried_px(self)), Axis::Y, -missing_px);
}

int body_collisions::wall_side(Actor self, Fixed reach_px) {
  const int ahead = self.get<Facing>().sign();
  for (const int side : {ahead, -ahead}) {
    if (physics::blocked(self, Axis::X, reach_px * side)) return side;
  }
  return 0;
}

const Service whip_collisions::service{.update = disarm};

void whip_collisions::swing(Actor self, const Attack& attack) {
  if (!is_active(attack, self.ticks_in_state())) return;
  const auto& facing = self.get<Facing>();
  const Box box = hit_box(attack, {}, facing);
  const Actor lash = self.part(whip);
  lash.get<Position>().local = box.feet();
  lash.get<Body>().size = box.size();
  lash.add(Strike{self.get<Behaviour>().since,
                  attack.damage,
                  {attack.knockback_px_per_tick.x * facing.sign(), attack.knockback_px_per_tick.y}});
}

Box hit_box(const Attack& attack, Vec2 feet, const Facing& facing) {
  return Box::standing_at(feet + Vec2{attack.offset_px.x * facing.sign(), attack.offset_px.y},
                          attack.size_px);
}

}  // namespace tomb::hero
