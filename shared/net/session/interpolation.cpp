#include "net/session/interpolation.hpp"

#include <algorithm>
#include <cmath>

#include "mastaba/tools/math.hpp"
#include "mastaba/tools/turning.hpp"
#include "sim/invariant.hpp"
#include "sim/prediction/marks.hpp"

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

bool is_continuous(const Kind& kind, const Position& from, const Position& to, Tick ticks) {
  Fixed px_per_tick = max_slide_px_per_tick;
  // What is predicted on purpose may be as fast as a bullet, and its rules say when it is teleported.
  if (kind.archetype->timeline != Timeline::Interpolated)
    px_per_tick = std::max(px_per_tick, kind.easing.snap_px);
  const Fixed reach_px = px_per_tick * static_cast<int>(std::min(ticks, max_slide_ticks));
  const Vec2 moved = to.local - from.local;
  return from.parent == to.parent && abs(moved.x) <= reach_px && abs(moved.y) <= reach_px;
}

Continuity Continuity::of(const WorldState& world, EntityId entity) {
  return {world.get<Behaviour>(entity), teleports_of(world, entity)};
}

bool Continuity::is_broken_in(const WorldState& world, EntityId entity) const {
  if (teleports_of(world, entity) != teleports) return true;
  // Where others predict a player, their guess of when it entered a state is often mended.
  const auto& later = world.get<Behaviour>(entity);
  const Kind& kind = world.game().kind(later.archetype);
  if (!world.has<Player>(entity) || kind.shared) return false;
  return later.since != behaviour.since && !kind.states.empty() && later.state == kind.states.front();
}

Vec2 blend(Vec2 from, Vec2 to, double fraction) {
  return from + (to - from) * Fixed::from_raw(std::llround(std::clamp(fraction, 0.0, 1.0) * Fixed::raw_one));
}

std::optional<Fixed> heading_of(const WorldState& world, EntityId entity) {
  const auto* heading =
      has_column<turning::Heading>(world.game()) ? world.find<turning::Heading>(entity) : nullptr;
  return heading != nullptr ? std::optional(heading->degrees) : std::nullopt;
}

Fixed blend_headings(Fixed from, Fixed to, double fraction) {
  return from + blend({}, {math::wrapped(to - from), 0}, fraction).x;
}

void blend_positions(WorldState& drawn, const WorldState& later, Tick ticks_apart, double fraction) {
  later.each<Position>([&](EntityId entity, const Position& sent) {
    auto* position = drawn.find<Position>(entity);
    if (position == nullptr || Continuity::of(drawn, entity).is_broken_in(later, entity)) return;
    const Position next = measured_from(position->parent, sent, later);
    if (is_continuous(later.game().kind(later.get<Behaviour>(entity).archetype), *position, next,
                      ticks_apart))
      position->local = blend(position->local, next.local, fraction);
    const std::optional<Fixed> from = heading_of(drawn, entity);
    const std::optional<Fixed> to = heading_of(later, entity);
    if (from && to) drawn.get<turning::Heading>(entity).degrees = blend_headings(*from, *to, fraction);
  });
}

const Frame& frame_at(std::span<const Frame> frames, double tick) {
  while (frames.size() > 1 && static_cast<double>(frames[1].moment.tick) <= tick) frames = frames.subspan(1);
  return frames.front();
}

double interpolate(const ServerRules& rules, std::span<const Frame> frames, double tick, WorldState& drawn,
                   WorldState& scratch) {
  frames = frames.subspan(&frame_at(frames, tick) - frames.data());
  const Moment earlier = frames[0].moment;
  drawn.clear();
  drawn.set_tick(earlier.tick);
  for (const Record& record : frames[0].records) rules.write(record, drawn);
  if (frames.size() == 1) return static_cast<double>(earlier.play().count);

  const Moment later = frames[1].moment;
  const Tick apart = later.tick - earlier.tick;
  invariant(apart > 0, "frames are in the order of their ticks");
  const double fraction =
      std::max(tick - static_cast<double>(earlier.tick), 0.0) / static_cast<double>(apart);
  scratch.clear();
  for (const Record& record : frames[1].records) rules.write(record, scratch);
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
