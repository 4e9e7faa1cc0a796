#include "tomb/bots/foe_tracker.hpp"

#include <algorithm>

#include "tomb/rules/enemies/enemy.hpp"
#include "tomb/rules/hero/hero.hpp"

namespace tomb {
namespace {

// A longer step is a respawn, or a gap in the views.
constexpr Fixed longest_step_px = 16;

std::optional<Box> swing_of(const BotView& view, EntityId rival) {
  const Attack* attack =
      hero::attack_in(state_of(view.world, rival), view.stage->tuning().section<AttackTuning>());
  const std::int64_t ticks = view.world.now() - view.world.get<Behaviour>(rival).since;
  if (attack == nullptr || ticks >= attack->windup_ticks + attack->active_ticks) return std::nullopt;
  return hero::hit_box(*attack, view.world.position(rival), view.world.get<Facing>(rival));
}

}  // namespace

void FoeTracker::watch(const BotView& view) {
  const WorldState& world = view.world;
  const bool heroes_fight = !is_raid(world);
  std::swap(foes_, earlier_);
  foes_.clear();
  world.each<Behaviour, Body>([&](EntityId entity, const Behaviour& /*behaviour*/, const Body& /*body*/) {
    const bool is_hero = world.has<Player>(entity);
    const bool has_health = world.enabled<Health>(entity);
    if (is_hero && (entity == view.self || !heroes_fight || teams::allied(world, entity, view.self))) return;
    if (!has_health && &archetype_of(world, entity) != &enemies::dart) return;

    Foe foe{.entity = entity, .box = world.box(entity), .is_hero = is_hero, .has_health = has_health};
    foe.vulnerable = has_health && world.now() + 2 >= world.get<Health>(entity).invulnerable_until;
    foe.flies_at_heroes = &state_of(world, entity) == &enemies::creeping;
    foe.harmful = is_hero ? swing_of(view, entity) : foe.box;
    const auto before = std::ranges::lower_bound(earlier_, entity, {}, &Foe::entity);
    if (before != earlier_.end() && before->entity == entity) {
      // Averaged, because places come rounded to pixels.
      const Vec2 step = foe.box.feet() - before->box.feet();
      const bool stepped = abs(step.x) <= longest_step_px && abs(step.y) <= longest_step_px;
      if (stepped) foe.px_per_tick = before->px_per_tick + (step - before->px_per_tick) * 0.35_fx;
    }
    foes_.push_back(foe);
  });
}

}  // namespace tomb
