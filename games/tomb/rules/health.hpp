#pragma once

#include "tomb/rules/common.hpp"

namespace tomb {

// While it is disabled, nothing hits or hunts its entity.
struct Health {
  std::int32_t max_points = 1;
  std::int32_t invulnerable_ticks = 0;  // after each hit
  std::int32_t lost_points = 0;
  PlayTick invulnerable_until;

  constexpr int points() const { return max_points - lost_points; }

  static constexpr auto describe() {
    return component("health", Sees::Everyone, field("max_points", &Health::max_points).tunable(1, 1000),
                     field("invulnerable_ticks", &Health::invulnerable_ticks).tunable(0, 600),
                     field("lost_points", &Health::lost_points).range(0, 1000),
                     field("invulnerable_until", &Health::invulnerable_until));
  }
};

// Signals. The health service answers a hit with the second, and a fatal one with the third as well.
struct Hit {
  int damage = 0;
  Vec2 knockback_px_per_tick;
  EntityId attacker;  // who gets the credit; may be gone
};
struct HealthDecreased {};
struct HealthDepleted {
  EntityId attacker;
};

namespace health {

extern const Service service;

// Raises the hit if the target is vulnerable. Since signals wait, all hits of one tick land together.
bool try_hit(Actor target, const Hit& hit);
void restore(Actor self);

}  // namespace health
}  // namespace tomb
