#include "sim/visibility.hpp"

#include <array>

#include "mastaba/sim/step.hpp"
#include "mastaba/sim/sweep.hpp"
#include "mastaba/tools/teams.hpp"

namespace mastaba {
namespace {

using Probes = std::array<Vec2, 5>;

// The places that open the view most, of those that can be reached within the margin: to either side of the
// line of sight, and from there toward the other end.
Probes probes_around(const Terrain& terrain, Vec2 centre, Vec2 other_end, Fixed margin_px) {
  const Vec2 forward = with_length(other_end - centre, margin_px);
  const Vec2 aside{-forward.y, forward.x};
  const Box point = Box::around(centre, {1, 1});
  const auto reached = [&](Vec2 motion) {
    return centre + slide({.terrain = terrain, .through_one_way = true}, point, motion).moved;
  };
  // A diagonal of 0.75 each way is a little longer than the margin, and is never too short.
  return {reached(forward), reached(aside), reached(-aside), reached((forward + aside) * 0.75_fx),
          reached((forward - aside) * 0.75_fx)};
}

bool is_seen_within_margin(SightLine line) {
  const auto& [rule, margin_px] = line.world.game().definition().visibility;
  if (rule(line)) return true;
  if (margin_px == 0) return false;
  const Probes eyes = probes_around(line.stage.terrain(), line.from, line.to, margin_px);
  const Probes places = probes_around(line.stage.terrain(), line.to, line.from, margin_px);
  for (const Vec2 eye : eyes) {
    for (const Vec2 place : places) {
      line.from = eye;
      line.to = place;
      if (rule(line)) return true;
    }
  }
  return false;
}

bool is_part(const WorldState& world, EntityId entity) {
  const auto* siblings = world.find<Parts>(world.get<Position>(entity).parent);
  return siblings != nullptr && siblings->entities.contains(entity);
}

bool carries(const WorldState& world, EntityId carrier, EntityId rider) {
  for (int depth = 0; depth <= max_parent_depth && world.alive(rider); ++depth) {
    if (rider == carrier) return true;
    rider = world.get<Position>(rider).parent;
  }
  return false;
}

}  // namespace

bool is_hidden(const Stage& stage, const WorldState& world, EntityId player, EntityId target,
               std::optional<Vec2> place) {
  if (target == world_entity || target == match_entity) return false;
  if (!world.alive(player)) return true;
  const Vec2 eye = world.box(player).centre();
  const Vec2 shift = place ? *place - world.position(target) : Vec2{};
  for (int depth = 0; depth <= max_parent_depth && world.alive(target); ++depth) {
    const auto* owner = world.find<Owner>(target);
    if ((owner != nullptr && owner->player == player) || carries(world, target, player)) return false;
    // A part goes with its whole, whose predicted rules need it.
    if (!is_part(world, target) &&
        !is_seen_within_margin({stage, world, player, target, eye, world.box(target).centre() + shift}))
      return true;
    target = world.get<Position>(target).parent;
  }
  return false;
}

bool is_place_hidden(const Stage& stage, const WorldState& world, EntityId player, Vec2 place) {
  return !is_seen_within_margin({stage, world, player, world_entity, world.box(player).centre(), place});
}

EntityId team_secret_of(const WorldState& world, EntityId target) {
  for (int depth = 0; depth <= max_parent_depth && world.alive(target); ++depth) {
    if (archetype_of(world, target).reach == Reach::Team) return target;
    if (!is_part(world, target)) break;
    target = world.get<Position>(target).parent;
  }
  return {};
}

bool is_insider(const WorldState& world, EntityId player, EntityId entity) {
  const auto* owner = world.find<Owner>(entity);
  return (owner != nullptr && player && owner->player == player) || teams::allied(world, player, entity);
}

}  // namespace mastaba
