#include "net/session/interpolation.hpp"

#include <algorithm>
#include <cmath>

#include "sim/invariant.hpp"

namespace mastaba {
namespace {

constexpr int max_slide_px_per_tick = 16;
constexpr Tick max_slide_ticks = 4;

}  // namespace

Position measured_from(EntityId parent, const Position& position, const WorldState& world) {
  const auto missing = [&](EntityId other) { return other && !world.alive(other); };
  if (parent == position.parent || missing(parent) || missing(position.parent)) return position;
  const auto origin = [&](EntityId other) { return other ? world.position(other) : Vec2{}; };
  return {position.local + origin(position.parent) - origin(parent), parent};
}

bool is_continuous(const Position& from, const Position& to, Tick ticks) {
  const Fixed reach_px = max_slide_px_per_tick * static_cast<int>(std::min(ticks, max_slide_ticks));
  const Vec2 moved = to.local - from.local;
  return from.parent == to.parent && abs(moved.x) <= reach_px && abs(moved.y) <= reach_px;
}

bool starts_anew(const WorldState& world, EntityId entity, const Behaviour& before) {
  if (!world.has<Player>(entity)) return false;
  const auto& behaviour = world.get<Behaviour>(entity);
  const std::vector<StateId>& states = world.game().kind(behaviour.archetype).states;
  return behaviour.since != before.since && !states.empty() && behaviour.state == states.front();
}

Vec2 blend(Vec2 from, Vec2 to, double fraction) {
  return from + (to - from) * Fixed::from_raw(std::llround(std::clamp(fraction, 0.0, 1.0) * Fixed::raw_one));
}

void blend_positions(WorldState& drawn, const WorldState& later, Tick ticks_apart, double fraction) {
  later.each<Position>([&](EntityId entity, const Position& sent) {
    auto* position = drawn.find<Position>(entity);
    if (position == nullptr || starts_anew(later, entity, drawn.get<Behaviour>(entity))) return;
    const Position next = measured_from(position->parent, sent, later);
    if (is_continuous(*position, next, ticks_apart))
      position->local = blend(position->local, next.local, fraction);
  });
}

double interpolate(const ServerRules& rules, std::span<const Frame> frames, double tick, WorldState& drawn,
                   WorldState& scratch) {
  while (frames.size() > 1 && static_cast<double>(frames[1].moment.tick) <= tick) frames = frames.subspan(1);
  const Moment earlier = frames[0].moment;
  drawn.clear();
  drawn.set_tick(earlier.tick);
  for (const RecordRef& record : frames[0].records) rules.write(*record, drawn);
  if (frames.size() == 1) return static_cast<double>(earlier.play().count);

  const Moment later = frames[1].moment;
  const Tick apart = later.tick - earlier.tick;
  invariant(apart > 0, "frames are in the order of their ticks");
  const double fraction =
      std::max(tick - static_cast<double>(earlier.tick), 0.0) / static_cast<double>(apart);
  scratch.clear();
  for (const RecordRef& record : frames[1].records) rules.write(*record, scratch);
  blend_positions(drawn, scratch, apart, fraction);
  return static_cast<double>(earlier.play().count) +
         fraction * static_cast<double>(later.play() - earlier.play());
}

void remove_orphans(WorldState& drawn) {
  drawn.each<Position>([&](EntityId entity, const Position& position) {
    if (position.parent && !drawn.alive(position.parent) && entity != world_entity) drawn.destroy(entity);
  });
}

}  // namespace mastaba
