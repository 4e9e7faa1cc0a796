// The players, and all that they can do. What takes an Actor is predicted by every player's client.
#include "duneball.hpp"

namespace duneball {
namespace {

struct Reloads {
  int shot_ticks;
  int beam_ticks;
  int dash_ticks;
};
constexpr std::array<Reloads, 3> reloads_by_kit{{{14, 240, 120}, {30, 100, 120}, {30, 240, 50}}};

void shove(Actor target, Vec2 impulse) {
  target.get<Velocity>().px_per_tick += impulse * (1 / target.get<circles::Round>().mass);
}

// A predicted hit may be a wrong guess. While the bullet lingers, it can glide back into flight.
void fade(Actor self) {
  if (self.ticks_in_state() >= 20) self.destroy();
}

void burst(Actor self, const circles::Contact& contact) {
  if (contact.other) shove(self.world()[contact.other], contact.normal * -1.8_fx);
  self.emit(Effect{Deed::Hit});
  self.disable<circles::Round>();
  self.change_state(spent);
}

const State flying{.name = "Flying", .handlers = {on<burst>}};

// True, once in so many ticks, while it is wanted.
bool fires(Actor self, bool wanted, PlayTick& ready_at, int reload_ticks) {
  if (!wanted || self.now() < ready_at) return false;
  ready_at = self.now() + reload_ticks;
  return true;
}

void shoot(Actor self, Vec2 aim) {
  const auto shot = self.spawn(bullet, self.box().centre() + Vec2{0, 2});
  if (!shot) return;
  shot->get<Velocity>().px_per_tick = math::rotated(aim * 6, self.chance().between(-2, 2));
  shot->get<circles::Round>().ignores = self.id();
  self.emit(Effect{Deed::Shot});
}

void kick(Actor self, Vec2 aim) {
  const auto found =
      self.world().nearest(balls, self.box().centre(), kick_reach_px, [](Actor) { return true; });
  if (!found) return;
  found->get<Velocity>().px_per_tick = aim * 6;
  found->get<Ball>().last_player = self.id();
  self.emit(Effect{Deed::Kick});
}

struct Beamed {};

void show_beam(Actor self, Vec2 aim) {
  const Vec2 from = self.box().centre();
  const auto hit = rays::cast(self, bodies, from, from + aim * beam_reach_px);
  self.emit(Effect{Deed::Beam, aim * (hit ? hit->distance_px : beam_reach_px)});
  self.raise(Beamed{});
}

void act(Actor self) {
  const Input input = self.get<Input>();
  const Reloads reloads = reloads_by_kit[static_cast<std::size_t>(self.get<Loadout>().kit)];
  auto& arms = self.get<Arms>();
  // A stunned runner has lost its legs, but not its weapons.
  const Fixed pace_px_per_tick = self.in(stunned) ? 0 : self.tuning<Rules>().walk_px_per_tick;
  Vec2& velocity = self.get<Velocity>().px_per_tick;
  velocity = math::approach(velocity, math::clamped(input.walk, 1) * pace_px_per_tick, 0.2_fx);
  if (input.aim != Vec2{}) arms.aim = with_length(input.aim, 1);
  if (fires(self, input.dashes && !self.in(stunned), arms.next_dash, reloads.dash_ticks)) {
    velocity = with_length(input.walk != Vec2{} ? input.walk : arms.aim, 5);
    self.emit(Effect{Deed::Dash});
  }
  if (input.kicks && !self.in(stunned)) kick(self, arms.aim);
  if (fires(self, input.shoots, arms.next_shot, reloads.shot_ticks)) shoot(self, arms.aim);
  if (fires(self, input.beams, arms.next_beam, reloads.beam_ticks)) show_beam(self, arms.aim);
}

// Only the server says whom a beam stuns, and it goes by what the shooter saw.
void judge_beam(ServerActor self, const Beamed& /*signal*/) {
  const Vec2 from = self.box().centre();
  const Vec2 aim = self.get<Arms>().aim;
  const auto hit = rays::cast_as_seen(self, bodies, from, from + aim * beam_reach_px);
  if (!hit || !hit->entity) return;
  const ServerActor target = self.world()[hit->entity];
  shove(target, aim * 3);
  if (target.has<Player>() && !teams::allied(self, target)) target.change_state(stunned);
}

const State running{.name = "Running"};

void reel(Actor self) {
  if (self.ticks_in_state() >= 50) self.change_state(running);
}

void arrive(ServerActor self, const Spawned& /*signal*/) { go_to_start(self); }

const Service acting{.update = act, .handlers = {on<arrive>, on<judge_beam>}};

}  // namespace

void equip(Actor self, const Loadout& choice) { self.get<Loadout>() = choice; }
void mark(ServerActor self, const Marker& order) { self.get<Marker>() = {order.place, self.now() + 240}; }

const State spent{.name = "Spent", .update = fade};
const State stunned{.name = "Stunned", .update = reel};

const Archetype bullet{
    .name = "bullet",
    .components = {Body{{4, 4}}, Velocity{}, circles::Round{.sensor = true}},
    .states = {&flying, &spent},
    .timeline = Timeline::Everyone,
    .easing = Easing{.share_per_tick = 0.15_fx, .max_px_per_tick = 2.5_fx, .snap_px = 160},
};

const Archetype runner{
    .name = "runner",
    .components = {Loadout{}, Arms{}, Marker{}, Body{{18, 18}}, Velocity{}, circles::Round{.mass = 2},
                   PastBoxes{}},
    .services = {&acting},
    .states = {&running, &stunned},
    .refs = {&bodies},
    .timeline = Timeline::Everyone,
};

}  // namespace duneball
