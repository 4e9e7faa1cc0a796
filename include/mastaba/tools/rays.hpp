#pragma once

#include <concepts>
#include <optional>

#include "mastaba/sim/actor.hpp"
#include "mastaba/sim/lag_compensation.hpp"

// Each cast finds the first thing on the line from one point to another, the far end included. A ray that
// starts inside something hits it at distance zero, with a normal that points back along the ray. One that
// starts on a surface and leads away misses it.

namespace mastaba::rays {

struct Hit {
  EntityId entity;  // none for a tile or a bare shape
  Vec2 point;
  Vec2 normal;  // of length 1, out of the surface
  Fixed distance_px;

  friend constexpr bool operator==(const Hit&, const Hit&) = default;
};

struct Circle {
  Vec2 centre;
  Fixed radius_px;
};

// Cells with any class of `mask` stop the ray, even if it only crosses their very corner.
std::optional<Hit> cast(const Terrain& terrain, Vec2 from, Vec2 to, TileFlags mask = solid_tile);
std::optional<Hit> cast(const Box& box, Vec2 from, Vec2 to);
std::optional<Hit> cast(const Circle& circle, Vec2 from, Vec2 to);

namespace detail {

// Casts at the target as if it had this box.
std::optional<Hit> cast_at(Actor target, const Box& box, Vec2 from, Vec2 to);

template <Side Where, class BoxOf, class Accept>
std::optional<Hit> nearest_hit(BasicActor<Where> self, const Ref& targets, Vec2 from, Vec2 to, TileFlags mask,
                               BoxOf box_of, Accept accept) {
  std::optional<Hit> nearest = cast(self.world().terrain(), from, to, mask);
  // Context::near would miss a target that has moved, in this system or since the attacker saw it.
  for (const EntityId entity : self.world().all(targets)) {
    if (entity == self.id()) continue;
    const BasicActor<Where> target = self.world()[entity];
    const std::optional<Hit> hit = cast_at(target, box_of(target), from, to);
    if (hit && (!nearest || hit->distance_px < nearest->distance_px) && accept(target)) nearest = hit;
  }
  return nearest;
}

}  // namespace detail

// The nearest of the tiles and of the entities that answer to `targets` and for which accept(actor) holds,
// but never `self`. A tie goes to the tile, and then to the lowest index. An entity with
// circles::Round is a circle as wide as its box, and any other is its box.
template <std::predicate<Actor> Accept>
std::optional<Hit> cast(Actor self, const Ref& targets, Vec2 from, Vec2 to, Accept accept,
                        TileFlags mask = solid_tile) {
  const auto box_of = [](Actor target) { return target.box(); };
  return detail::nearest_hit(self, targets, from, to, mask, box_of, accept);
}
std::optional<Hit> cast(Actor self, const Ref& targets, Vec2 from, Vec2 to, TileFlags mask = solid_tile);

// The same, with each target where the attacker saw it: see box_seen_by.
template <std::predicate<ServerActor> Accept>
std::optional<Hit> cast_as_seen(ServerActor attacker, const Ref& targets, Vec2 from, Vec2 to, Accept accept,
                                TileFlags mask = solid_tile) {
  const auto box_of = [&](ServerActor target) { return box_seen_by(attacker, target); };
  return detail::nearest_hit(attacker, targets, from, to, mask, box_of, accept);
}
std::optional<Hit> cast_as_seen(ServerActor attacker, const Ref& targets, Vec2 from, Vec2 to,
                                TileFlags mask = solid_tile);

}  // namespace mastaba::rays
