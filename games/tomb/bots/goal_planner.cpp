#include "tomb/bots/goal_planner.hpp"

#include <algorithm>

#include "tomb/rules/health.hpp"
#include "tomb/rules/match/raid.hpp"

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
constexpr std::size_t errand_places = 6000;
constexpr Fixed last_stride_px = 32;

navigation::Channels gates_in(const WorldState& world, const State& state) {
  navigation::Channels channels = 0;
  world.each<props::Gate>([&](EntityId entity, const props::Gate& gate) {
    if (&state_of(world, entity) == &state) channels |= navigation::Channels{1} << gate.channel;
  });
  return channels;
}

}  // namespace

GoalPlanner::GoalPlanner(const navigation::Graph& graph, std::uint64_t seed)
    : graph_(&graph),
      random_{seed},
      companion_(graph.landmarks()),
      capture_tactics_(graph, ~seed),
      spawns_(graph.landmarks().of_kind(props::spawn)),
      lessons_(graph.landmarks().of_kind(props::lesson)) {}

void GoalPlanner::review(const navigation::Whereabouts& self, std::span<const Foe> foes,
                         RouteFollower& follower) {
  const PlayTick now = self.world.now();
  if (goal_ && follower.is_lost()) {
    put_off(*goal_, self);
    goal_.reset();
  }
  if (goal_ && now < next_review_) return;
  next_review_ = now + review_interval_ticks;
  if (situation_ != self.situation) {
    situation_ = self.situation;
    goal_.reset();
    put_off_until_ = {};
  }
  if (open_gate(self, follower)) return;

  std::optional<Errand> errand;
  if (is_raid(self.world)) errand = companion_.errand(self);
  if (mode_of(self.world) == capture_mode) errand = capture_tactics_.errand(self, foes);
  if (is_put_off(Goal::Errand, self)) errand.reset();
  if (!races_gate_ && !(errand && errand->is_urgent)) {
    if (take_up(Goal::Heal, self, follower) || take_up(Goal::Light, self, follower)) return;
  }
  // Among people there are only lessons to collect, without which a bot could not follow them.
  const bool has_people = is_raid(self.world) && self.world.get<match::Raid>(match_entity).people > 0;
  if ((!errand || has_people) && take_up(Goal::Collect, self, follower)) return;
  if (errand) {
    run(*errand, self, follower);
  } else if (!hunt(self, foes, follower)) {
    roam(self, follower);
  }
}

bool GoalPlanner::is_put_off(Goal goal, const navigation::Whereabouts& self) const {
  return self.world.now() < put_off_until_.at(static_cast<std::size_t>(goal));
}

void GoalPlanner::put_off(Goal goal, const navigation::Whereabouts& self) {
  put_off_until_.at(static_cast<std::size_t>(goal)) = self.world.now() + put_off_ticks;
}

// Routes are planned as if every gate were open. One that meets a closed gate gives way to a visit to its
// switch.
bool GoalPlanner::open_gate(const navigation::Whereabouts& self, RouteFollower& follower) {
  const navigation::Channels lowered = gates_in(self.world, props::lowered);
  const navigation::Channels raised = is_raid(self.world) ? gates_in(self.world, props::raised) : 0;
  races_gate_ = follower.first_gate_among(raised) != 0;
  const navigation::Channels ahead = follower.first_gate_among(lowered);
  if (ahead == 0 || is_put_off(Goal::Press, self)) {
    if (goal_ != Goal::Press) return false;
    if ((pressing_ & lowered) != 0) return true;
    goal_.reset();
    races_gate_ = true;
    return false;
  }
  std::vector<LandmarkId> switches = graph_->landmarks().switches_of(ahead);
  if (switches.empty()) return false;
  goal_ = Goal::Press;
  pressing_ = ahead;
  follower.head_for({.landmarks = std::move(switches), .barred = ahead});
  return true;
}

void GoalPlanner::run(const Errand& errand, const navigation::Whereabouts& self, RouteFollower& follower) {
  const bool goes_on = goal_ == Goal::Errand && errand.landmarks == errand_.landmarks;
  goal_ = Goal::Errand;
  errand_ = errand;
  if (!errand.landmarks.empty()) {
    if (!goes_on) follower.head_for({.landmarks = errand.landmarks, .barred = errand.barred});
    return;
  }
  const Fixed distance_px = block_distance_px(errand.point, self.pose.feet);
  if (distance_px <= errand.near_enough_px && self.pose.on_floor && !self.pose.holder) {
    point_ = self.pose.feet;
    follower.head_for({.point = point_, .max_places = 1});
    return;
  }
  // The further away a point is, the further it may move before that changes the way to it.
  const bool is_same_point = goes_on && block_distance_px(errand.point, point_) <=
                                            std::max(distance_px / 4, Fixed(navigation::place_spacing_px));
  if (is_same_point && !follower.is_done()) return;
  if (is_same_point && errand.point == point_) {
    if (distance_px <= last_stride_px) return;
    // It is out of reach, or the bot has been knocked away from it.
    if (block_distance_px(set_out_from_, self.pose.feet) <= last_stride_px) put_off(Goal::Errand, self);
  }
  point_ = errand.point;
  set_out_from_ = self.pose.feet;
  follower.head_for({.point = point_, .max_places = errand_places});
}

std::optional<Input> GoalPlanner::close_in(const navigation::Whereabouts& self,
                                           const RouteFollower& follower) const {
  if (goal_ != Goal::Errand || !errand_.landmarks.empty() || errand_.near_enough_px > 0) return std::nullopt;
  const Vec2 rest = errand_.point - self.pose.feet;
  if (!follower.is_done() || !self.pose.on_floor || abs(rest.y) > 1 || abs(rest.x) > last_stride_px)
    return std::nullopt;
  return Input{.stick_x = abs(rest.x) > 3 ? navigation::tilt_toward(rest.x) : std::int8_t{0}};
}

bool GoalPlanner::is_in_haste() const {
  return goal_ == Goal::Errand && errand_.is_urgent && situation_.is_burdened;
}

std::vector<LandmarkId> GoalPlanner::landmarks_for(Goal goal, const navigation::Whereabouts& self) const {
  const WorldState& world = self.world;
  const auto& health = world.get<Health>(self.hero);
  const bool raiding = is_raid(world);
  const bool leads = raiding && world.get<match::Raid>(match_entity).people == 0;
  const auto serves = [&](EntityId prop) {
    const State* state = &state_of(world, prop);
    // In an arena, time away from the fight costs more than a death.
    if (goal == Goal::Heal) return state == &props::offered && health.lost_points >= (raiding ? 2 : 4);
    if (goal == Goal::Light) return raiding && state == &props::unlit;
    return leads && (&archetype_of(world, prop) == &props::relic || state == &props::unsealed);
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
  if (is_put_off(goal, self)) return false;
  std::vector<LandmarkId> wanted = landmarks_for(goal, self);
  if (wanted.empty()) {
    // The route may have led out of sight of the prop. Turning back would show the prop again, and so on for
    // ever, so the goal is put off.
    if (goal_ == goal && goal != Goal::Collect) put_off(goal, self);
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
