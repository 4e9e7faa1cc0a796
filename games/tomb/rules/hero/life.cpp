#include "mastaba/sim/lag_compensation.hpp"
#include "mastaba/tools/teams.hpp"
#include "tomb/rules/events.hpp"
#include "tomb/rules/health.hpp"
#include "tomb/rules/hero/services.hpp"
#include "tomb/rules/match/raid.hpp"
#include "tomb/rules/props/props.hpp"

namespace tomb::hero {
namespace {

void arrive(ServerActor self, const Spawned& /*signal*/) {
  for (const EntityId lesson : self.world().all(props::lesson_ref)) {
    const Move move = self.world()[lesson].get<props::Lesson>().teaches;
    self.get<Untaught>().moves[static_cast<std::size_t>(move)] = move != Move::Nothing;
  }
  respawn(self);
}

void give_up_control(Actor self) {
  if (intent(self).puppet && (life::in_control(self) || self.in(hurt))) self.change_state(drone);
}

void rise_again(ServerActor self) {
  if (!self.in(dead) || self.ticks_in_state() < self.tuning<LifeTuning>().dead_ticks) return;
  if (!match::is_entombed(self)) respawn(self);
}

void change_sides(ServerActor self, const teams::Changed& /*change*/) { respawn(self); }

void stagger(Actor self, const HealthDecreased& /*signal*/) {
  if (!self.in(dead)) self.change_state(hurt);
}

void fall_dead(Actor self, const HealthDepleted& /*signal*/) { self.change_state(dead); }

void report_death(ServerActor self, const HealthDepleted& death) {
  Died died{.victim_name = self.get<Player>().name};
  if (self.world().alive(death.attacker)) {
    const ServerActor killer = self.world()[death.attacker];
    const auto* player = killer.find<Player>();
    died.killer = killer.id();
    died.killer_name = player != nullptr ? player->name : PlayerName::of(killer.archetype().name);
  }
  self.emit(died);
  match::of(self.world()).raise(match::HeroDied{self.id(), died.killer});
}

}  // namespace

const Service life::service{
    .update = {give_up_control, rise_again},
    .handlers = {on<arrive>, on<stagger>, on<fall_dead>, on<report_death>, on<change_sides>}};

bool life::in_control(Actor self) {
  return !self.in(drone) && !self.in(god) && !self.in(hurt) && !self.in(dead);
}

void respawn(ServerActor self) { respawn_at(self, match::rules(self.world()).place_to_spawn(self)); }

void respawn_at(ServerActor self, Vec2 feet) {
  const auto& life = self.tuning<LifeTuning>();
  self.change_state(drone);
  self.get<Position>() = {feet};
  match::open_sarcophagus(self);
  velocity(self) = {};
  self.get<Grace>() = {};
  self.get<Boost>().is_burdened = false;
  self.get<PastBoxes>().known_ticks = 0;
  coyote_time::lose_footing(self);
  health::restore(self);
  self.get<Health>().invulnerable_until = self.now() + life.spawn_ticks + life.spawn_shield_ticks;
  self.emit(Respawned{});
}

}  // namespace tomb::hero
