#include "net/session/prediction/smoother.hpp"

#include <algorithm>

#include "mastaba/sim/physics.hpp"
#include "mastaba/tools/math.hpp"
#include "mastaba/tools/turning.hpp"
#include "sim/prediction/marks.hpp"

namespace mastaba {
namespace {

const Kind& kind_of(const WorldState& world, EntityId entity) {
  return world.game().kind(world.get<Behaviour>(entity).archetype);
}

bool can_fade(Vec2 error, const Easing& easing) {
  return abs(error.x) <= easing.snap_px && abs(error.y) <= easing.snap_px;
}

Vec2 faded(Vec2 error, const Easing& easing) {
  const Vec2 left = error * (1 - easing.share_per_tick);
  const bool is_too_fast = raw_length_squared(error - left) > raw_length_squared({easing.max_px_per_tick, 0});
  return is_too_fast ? error - with_length(error, easing.max_px_per_tick) : left;
}

// Whether it is what another player has only just spawned.
bool is_fresh_from_other(const WorldState& received, EntityId entity, EntityId self) {
  constexpr std::int64_t fresh_ticks = 6;
  const auto* mark = has_column<SpawnMark>(received.game()) ? received.find<SpawnMark>(entity) : nullptr;
  const auto* owner = received.find<Owner>(entity);
  return mark != nullptr && owner != nullptr && owner->player != self && owner->player != entity &&
         received.now() - mark->tick <= fresh_ticks;
}

}  // namespace

Smoother::Trail Smoother::new_trail(const WorldState& predicted, EntityId entity) {
  const auto& position = predicted.get<Position>(entity);
  const bool is_spawn = kind_of(predicted, entity).archetype->timeline != Timeline::Interpolated;
  const auto* velocity = is_spawn ? predicted.find<Velocity>(entity) : nullptr;
  const Vec2 before = position.local - (velocity != nullptr ? velocity->px_per_tick : Vec2{});
  const std::optional<Fixed> degrees = heading_of(predicted, entity);
  return {entity, position, {}, before, Continuity::of(predicted, entity), degrees, {}, degrees.value_or(0)};
}

const Smoother::Trail* Smoother::former_trail(EntityId entity) const {
  const auto found = std::ranges::lower_bound(former_trails_, entity, {}, &Trail::entity);
  return found != former_trails_.end() && found->entity == entity ? &*found : nullptr;
}

void Smoother::rename(EntityId before, EntityId after) {
  const auto trail = std::ranges::find(trails_, before, &Trail::entity);
  if (trail == trails_.end()) return;
  trail->entity = after;
  std::ranges::sort(trails_, {}, &Trail::entity);
}

void Smoother::correct(const WorldState& received, const WorldState& predicted,
                       std::span<const EntityId> entities, EntityId self) {
  trails_.swap(former_trails_);
  trails_.clear();
  for (const EntityId entity : entities) {
    Trail& trail = trails_.emplace_back(new_trail(predicted, entity));
    const Easing& easing = kind_of(predicted, entity).easing;
    const Trail* former = former_trail(entity);
    if (received.alive(entity)) trail.continuity.behaviour = received.get<Behaviour>(entity);
    if (former == nullptr) {
      // It would appear a round trip's flight from its player, so it starts where it was and catches up.
      const bool is_fresh = is_fresh_from_other(received, entity, self) && !trail.position.parent;
      const Vec2 behind = is_fresh ? received.position(entity) - trail.position.local : Vec2{};
      if (can_fade(behind, easing)) trail.error = behind;
      trail.drawn_before += trail.error;
      continue;
    }
    const bool respawned =
        received.alive(entity) &&
        Continuity{former->continuity.behaviour, teleports_of(received, entity)}.is_broken_in(received,
                                                                                              entity);
    const bool jumps = respawned || former->continuity.teleports != trail.continuity.teleports ||
                       former->position.parent != trail.position.parent;
    const Vec2 error = former->position.local + former->error - trail.position.local;
    const bool fades = !jumps && can_fade(error, easing);
    if (fades) trail.error = error;
    trail.drawn_before = fades ? former->drawn_before : trail.position.local;
    if (!fades || !trail.degrees || !former->degrees) continue;
    trail.error_degrees = math::wrapped(*former->degrees + former->error_degrees - *trail.degrees);
    trail.degrees_before = former->degrees_before;
  }
}

void Smoother::advance(const WorldState& predicted, std::span<const EntityId> entities) {
  trails_.swap(former_trails_);
  trails_.clear();
  for (const EntityId entity : entities) {
    Trail& trail = trails_.emplace_back(new_trail(predicted, entity));
    const Trail* former = former_trail(entity);
    if (former == nullptr) continue;
    const Kind& kind = kind_of(predicted, entity);
    const Position before = measured_from(trail.position.parent, former->position, predicted);
    const bool slides = former->continuity.teleports == trail.continuity.teleports &&
                        is_continuous(kind, before, trail.position, 1);
    trail.drawn_before = slides ? before.local + former->error : trail.position.local;
    if (slides) trail.error = faded(former->error, kind.easing);
    trail.continuity.behaviour = former->continuity.behaviour;
    if (!slides || !former->degrees) continue;
    trail.degrees_before = *former->degrees + former->error_degrees;
    trail.error_degrees = former->error_degrees * (1 - kind.easing.share_per_tick);
  }
}

void Smoother::draw(const WorldState& predicted, double fraction, WorldState& drawn) const {
  for (const Trail& trail : trails_) {
    copy_entity(predicted, {trail.entity, Detail::Exact}, ~ComponentMask{0}, drawn);
    drawn.get<Position>(trail.entity).local =
        blend(trail.drawn_before, trail.position.local + trail.error, fraction);
    if (!trail.degrees) continue;
    drawn.get<turning::Heading>(trail.entity).degrees =
        blend_headings(trail.degrees_before, *trail.degrees + trail.error_degrees, fraction);
  }
}

}  // namespace mastaba
