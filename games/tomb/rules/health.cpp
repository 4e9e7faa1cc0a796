#include "tomb/rules/health.hpp"

#include <algorithm>

#include "tomb/rules/events.hpp"

namespace tomb::health {
namespace {

void take_hit(Actor self, const Hit& hit) {
  auto& health = self.get<Health>();
  if (health.points() <= 0) return;
  health.lost_points = std::min(health.lost_points + hit.damage, health.max_points);
  health.invulnerable_until = self.now() + health.invulnerable_ticks;
  if (self.has<Velocity>()) velocity(self) = hit.knockback_px_per_tick;
  self.emit(Damaged{hit.damage, hit.attacker});
  self.raise(HealthDecreased{});
  if (health.points() == 0) self.raise(HealthDepleted{hit.attacker});
}

// A new maximum leaves the wounds as they are, but neither kills nor revives.
void fit_wounds(ServerActor self, const Retuned& change) {
  const bool was_alive = change.world_before->get<Health>(self.id()).points() > 0;
  auto& health = self.get<Health>();
  health.lost_points = was_alive ? std::min(health.lost_points, health.max_points - 1) : health.max_points;
}

}  // namespace

const Service service{.handlers = {on<take_hit>, on<fit_wounds>}};

bool try_hit(Actor target, const Hit& hit) {
  if (!target.enabled<Health>() || target.now() <= target.get<Health>().invulnerable_until) return false;
  target.raise(hit);
  return true;
}

void restore(Actor self) { self.get<Health>().lost_points = 0; }

}  // namespace tomb::health
