#include "tomb/bots/goal_planner.hpp"

#include <algorithm>

#include "tomb/rules/health.hpp"

namespace tomb {
namespace {

using navigation::LandmarkId;
using navigation::RouteFollower;

constexpr int review_interval_ticks = 10;
constexpr int put_off_ticks = 4 * ticks_per_second;
constexpr int ankh_detour_ticks = 240;
constexpr int checkpoint_detour_ticks = 150;
constexpr std::size_t hunt_places = 250;
constexpr std::size_t roam_places = 600;
constexpr Fixed quarry_strays_px = 40;  // before the route is made again

}  // namespace

GoalPlanner::GoalPlanner(const navigation::Graph& graph, std::uint64_t seed)
    : graph_(&graph),
      random_{seed},
      spawns_(graph.landmarks().of_kind(props::spawn)),
      lessons_(graph.landmarks().of_kind(props::lesson)) {}

void GoalPlanner::review(const navigation::Whereabouts& self, std::span<const Foe> foes,
                         RouteFollower& follower) {
  const PlayTick now = self.world.now();
  if (goal_ && follower.is_lost()) {
    put_off_until_[static_cast<std::size_t>(*goal_)] = now + put_off_ticks;
    goal_.reset();
  }
  if (goal_ && now < next_review_) return;
  next_review_ = now + review_interval_ticks;
  if (situation_ != self.situation) {
    situation_ = self.situation;
    goal_.reset();
    put_off_until_ = {};
  }
  for (const Goal goal : {Goal::Heal, Goal::Light, Goal::Collect}) {
    if (take_up(goal, self, follower)) return;
  }
  if (!hunt(self, foes, follower)) roam(self, follower);
}

std::vector<LandmarkId> GoalPlanner::landmarks_for(Goal goal, const navigation::Whereabouts& self) const {
  const WorldState& world = self.world;
  const auto& health = world.get<Health>(self.hero);
  const bool raiding = is_raid(world);
  const auto serves = [&](EntityId prop) {
    const State* state = &state_of(world, prop);
    // In an arena, time away from the fight costs more than a death.
    if (goal == Goal::Heal) return state == &props::offered && health.lost_points >= (raiding ? 2 : 4);
    if (goal == Goal::Light) return raiding && state == &props::unlit;
    return raiding && (&archetype_of(world, prop) == &props::relic || state == &props::unsealed);
  };
  std::vector<LandmarkId> found;
  world.each<Behaviour>([&](EntityId prop, const Behaviour& /*behaviour*/) {
    const std::optional<LandmarkId> id = serves(prop) ? graph_->landmarks().of_entity(prop) : std::nullopt;
    if (id) found.push_back(*id);
  });
  if (goal != Goal::Collect) return found;
  for (const LandmarkId id : lessons_) {
    const Move move = graph_->landmarks().find<props::Lesson>(id)->teaches;
    if (self.situation.untaught[static_cast<std::size_t>(move)]) found.push_back(id);
  }
  std::ranges::sort(found);
  return found;
}

bool GoalPlanner::take_up(Goal goal, const navigation::Whereabouts& self, RouteFollower& follower) {
  if (self.world.now() < put_off_until_[static_cast<std::size_t>(goal)]) return false;
  std::vector<LandmarkId> wanted = landmarks_for(goal, self);
  if (wanted.empty()) {
    // The route may have led out of sight of the prop. Turning back would show the prop again, and so on for
    // ever, so the goal is put off.
    if (goal_ == goal && goal != Goal::Collect) {
      put_off_until_[static_cast<std::size_t>(goal)] = self.world.now() + put_off_ticks;
    }
    return false;
  }
  if (goal_ == goal && wanted == sought_) return true;
  goal_ = goal;
  sought_ = std::move(wanted);
  navigation::Destination destination{.landmarks = sought_};
  if (goal == Goal::Heal) destination.max_cost_ticks = ankh_detour_ticks;
  if (goal == Goal::Light) destination.max_cost_ticks = checkpoint_detour_ticks;
  follower.head_for(std::move(destination));
  return true;
}

bool GoalPlanner::hunt(const navigation::Whereabouts& self, std::span<const Foe> foes,
                       RouteFollower& follower) {
  const auto distance = [&](const Foe& foe) { return raw_length_squared(foe.box.feet() - self.pose.feet); };
  const Foe* quarry = nullptr;
  for (const Foe& foe : foes) {
    if (foe.is_hero && (quarry == nullptr || distance(foe) < distance(*quarry))) quarry = &foe;
  }
  if (quarry == nullptr) return false;
  const Vec2 point = navigation::floor_below(graph_->stage(), quarry->box.feet());
  const bool on_track =
      follower.is_searching() || (!follower.is_done() && length(point - point_) < quarry_strays_px);
  if (goal_ == Goal::Hunt && on_track) return true;
  goal_ = Goal::Hunt;
  point_ = point;
  follower.head_for({.point = point, .max_places = hunt_places});
  return true;
}

// Rivals appear at spawns, so that is where to look for them.
void GoalPlanner::roam(const navigation::Whereabouts& self, RouteFollower& follower) {
  if (goal_ >= Goal::Hunt && !follower.is_done()) return;
  goal_ = Goal::Roam;
  point_ = self.pose.feet + Vec2{random_.between(-96, 96), 0};
  if (!is_raid(self.world) && !spawns_.empty()) {
    point_ =
        graph_->landmarks()[spawns_[random_.between(0, static_cast<int>(spawns_.size()) - 1)]].extent.feet();
  }
  follower.head_for({.point = point_, .max_places = roam_places});
}

}  // namespace tomb
