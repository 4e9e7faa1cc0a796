#include "tomb/bots/capture_tactics.hpp"

#include <algorithm>

#include "mastaba/tools/teams.hpp"

namespace tomb {
namespace {

using navigation::LandmarkId;
using navigation::Whereabouts;

constexpr int role_ticks = 20 * ticks_per_second;
constexpr int standoff_ticks = 15 * ticks_per_second;
constexpr Fixed close_by_px = 320;
constexpr Fixed guarded_px = 240;
constexpr Fixed escort_px = 48;

// The nearest of the bot's own team's relics, or of the other's.
EntityId nearest_relic(const Whereabouts& self, bool own) {
  std::optional<std::pair<Fixed, EntityId>> nearest;
  self.world.each<teams::Member, Body>(
      [&](EntityId entity, const teams::Member& /*any*/, const Body& /*body*/) {
        if (&archetype_of(self.world, entity) != &props::team_relic) return;
        if (teams::allied(self.world, entity, self.hero) != own) return;
        const std::pair candidate{block_distance_px(self.world.position(entity), self.pose.feet), entity};
        if (!nearest || candidate < *nearest) nearest = candidate;
      });
  return nearest ? nearest->second : EntityId{};
}

bool is_at_home(const WorldState& world, EntityId relic) {
  return &state_of(world, relic) == &props::at_home;
}

}  // namespace

std::optional<Errand> CaptureTactics::errand(const Whereabouts& self, std::span<const Foe> foes) {
  const WorldState& world = self.world;
  const EntityId own = nearest_relic(self, true);
  const EntityId theirs = nearest_relic(self, false);
  if (!own || !theirs) return std::nullopt;
  if (self.situation.is_burdened) return carry_home(self, own);
  waiting_since_.reset();
  if (world.now() >= role_ends_) {
    defends_ = random_.one_in(3);
    role_ends_ = world.now() + role_ticks;
  }

  const auto is_close_by = [&](EntityId relic) {
    return block_distance_px(world.position(relic), self.pose.feet) < close_by_px;
  };
  const bool teammate_carries = &state_of(world, theirs) == &props::carried;
  if (!is_at_home(world, own) && (defends_ || teammate_carries || is_close_by(own))) return go_to(world, own);
  if (&state_of(world, theirs) == &props::dropped && (!defends_ || is_close_by(theirs)))
    return go_to(world, theirs);
  if (defends_) return defend(self, foes, own);
  if (teammate_carries) return go_to(world, theirs, escort_px);
  return attack(self, world.position(own), world.position(theirs));
}

Errand CaptureTactics::go_to(const WorldState& world, EntityId entity, Fixed near_enough_px) const {
  return {.point = navigation::floor_below(graph_->stage(), world.position(entity)),
          .near_enough_px = near_enough_px};
}

Errand CaptureTactics::carry_home(const Whereabouts& self, EntityId own_relic) {
  const WorldState& world = self.world;
  if (is_at_home(world, own_relic)) {
    waiting_since_.reset();
    return {.point = go_to(world, own_relic).point, .is_urgent = true};
  }
  if (!waiting_since_) waiting_since_ = world.now();
  // If both carriers only waited, the match would stand still.
  if (&state_of(world, own_relic) == &props::dropped || world.now() - *waiting_since_ > standoff_ticks)
    return go_to(world, own_relic);
  const Archetype& altar = teams::of(world, self.hero) == sun_team ? props::sun_altar : props::moon_altar;
  const std::vector<LandmarkId> altars = graph_->landmarks().of_kind(altar);
  if (altars.empty()) return go_to(world, own_relic);
  return {.point = graph_->landmarks()[altars.front()].extent.feet(), .near_enough_px = escort_px};
}

Errand CaptureTactics::defend(const Whereabouts& self, std::span<const Foe> foes, EntityId own_relic) const {
  const Vec2 altar = self.world.position(own_relic);
  const auto intruder = std::ranges::find_if(foes, [&](const Foe& foe) {
    return foe.is_hero && block_distance_px(foe.box.feet(), altar) < guarded_px;
  });
  return intruder != foes.end() ? go_to(self.world, intruder->entity)
                                : go_to(self.world, own_relic, escort_px);
}

// The shortest way is always the same, so an attack goes by a random ankh between the two altars.
Errand CaptureTactics::attack(const Whereabouts& self, Vec2 home, Vec2 prize) {
  const Fixed span_px = block_distance_px(home, prize);
  const Fixed to_go_px = block_distance_px(self.pose.feet, prize);
  const bool is_at_base =
      to_go_px > span_px * 0.85_fx && block_distance_px(self.pose.feet, home) < close_by_px;
  if (is_at_base && !has_set_out_) {
    std::vector<Vec2> midway;
    for (const LandmarkId id : graph_->landmarks().of_kind(props::ankh)) {
      const Vec2 ankh = navigation::floor_below(graph_->stage(), graph_->landmarks()[id].extent.feet());
      if (abs(block_distance_px(ankh, home) - block_distance_px(ankh, prize)) < span_px / 3)
        midway.push_back(ankh);
    }
    waypoint_.reset();
    if (!midway.empty()) waypoint_ = midway[random_.between(0, static_cast<int>(midway.size()) - 1)];
  }
  has_set_out_ = is_at_base;
  if (waypoint_ && (block_distance_px(self.pose.feet, *waypoint_) < escort_px || to_go_px < span_px / 3))
    waypoint_.reset();
  return {.point = waypoint_.value_or(navigation::floor_below(graph_->stage(), prize))};
}

}  // namespace tomb
