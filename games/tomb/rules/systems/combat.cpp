#include "mastaba/sim/lag_compensation.hpp"
#include "mastaba/tools/teams.hpp"
#include "tomb/rules/health.hpp"
#include "tomb/rules/match/match.hpp"
#include "tomb/rules/systems/systems.hpp"
#include "tomb/rules/tuning.hpp"

namespace tomb {
namespace {

// How far a target can be from where the attacker saw it.
Vec2 rewind_reach(ServerActor attacker) {
  const Fixed px = std::max(attacker.tuning<FlowerTuning>().blast_px_per_tick,
                            attacker.first_value<Gravity>().max_fall_px_per_tick) *
                   attacker.get<Viewpoint>().lag_ticks;
  return {px, px};
}

void resolve_strike(ServerActor whip, const Strike& strike, Victims& victims) {
  const ServerContext world = whip.world();
  const ServerActor attacker = world[whip.get<Position>().parent];
  const bool hits_heroes = match::rules(world).heroes_fight;
  if (victims.swing_began != strike.swing_began) victims = {.swing_began = strike.swing_began};
  const Box reach = whip.box();
  for (const EntityId id : world.near(target_ref, reach.grown(rewind_reach(attacker)))) {
    const ServerActor target = world[id];
    if (id == attacker.id() || (target.has<Player>() && !hits_heroes)) continue;
    if (teams::allied(attacker, target)) continue;
    if (victims.entities.full() || victims.entities.contains(id)) continue;
    if (!reach.overlaps(box_seen_by(attacker, target))) continue;
    if (health::try_hit(target, {strike.damage, strike.knockback_px_per_tick, attacker.id()}))
      victims.entities.push(id);
  }
}

void resolve_sting(ServerActor self, const Sting& sting) {
  const Box box = self.box();
  for (const EntityId id : self.world().near(hero_ref, box)) {
    const ServerActor hero = self.world()[id];
    if (!box.overlaps(hero.box())) continue;
    const Vec2 knockback{sting.knockback_px_per_tick.x * sign(hero.position().x - self.position().x),
                         sting.knockback_px_per_tick.y};
    if (health::try_hit(hero, {sting.damage, knockback, sting.shooter ? sting.shooter : self.id()}))
      self.raise(Stung{});
  }
}

}  // namespace

void resolve_hits(ServerContext world) {
  world.each<Strike, Victims>(resolve_strike);
  world.each<Sting>(resolve_sting);
}

}  // namespace tomb
