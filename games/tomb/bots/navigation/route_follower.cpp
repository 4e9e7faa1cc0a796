#include "tomb/bots/navigation/route_follower.hpp"

#include <algorithm>
#include <bit>

#include "tomb/bots/navigation/repertoire.hpp"
#include "tomb/rules/hero/hero.hpp"
#include "tomb/rules/match/raid.hpp"

namespace tomb::navigation {
namespace {

constexpr int places_per_think = 400;
constexpr std::size_t legs_in_sight = 24;  // how far along its route a hero can find itself
constexpr int patience_ticks = 45;
constexpr int penalty_ticks = 120;
constexpr std::size_t max_penalties = 256;
constexpr int rescue_interval_ticks = 4;

}  // namespace

Whereabouts locate(const Graph& graph, const WorldState& world, EntityId hero) {
  Whereabouts self{
      world, hero, {Situation::every_relic, world.get<hero::Untaught>(hero).moves}, pose_in(world, hero)};
  self.situation.is_burdened = world.get<hero::Boost>(hero).is_burdened;
  if (is_raid(world)) {
    self.situation.relics = world.get<match::Raid>(match_entity).relics_found;
  }
  self.pose.holder = graph.landmarks().of_entity(holder_in(world, hero));
  self.place = place_of(graph.stage(), graph.landmarks(), self.pose);
  return self;
}

void RouteFollower::head_for(Destination destination) {
  destination_ = std::move(destination);
  search_.reset();
  route_.clear();
  status_ = Status::UnderWay;
}

Channels RouteFollower::first_gate_among(Channels gates) const {
  for (std::size_t leg = leg_; gates != 0 && leg < route_.size(); ++leg) {
    const Channels met = route_[leg].edge.gates & gates;
    if (met != 0) return std::bit_floor(met);
  }
  return 0;
}

void RouteFollower::plan(const Whereabouts& self) {
  if (!route_.empty() || status_ != Status::UnderWay) return;
  if (!search_) {
    const std::optional<Place> start = pilot_ ? landing_ : self.place;
    const std::optional<NodeId> node = start ? graph_->node_at(*start) : std::nullopt;
    if (!node) return;
    search_.emplace(*graph_, std::span(&*node, 1), destination_, self.situation);
  }
  const RouteSearch::Status status = search_->advance(places_per_think, penalties_);
  if (status == RouteSearch::Status::Searching) return;
  if (status == RouteSearch::Status::Failed && !destination_.landmarks.empty()) {
    status_ = Status::Lost;
  } else {
    route_ = search_->route();
    if (route_.empty()) status_ = Status::Arrived;
  }
  leg_ = 0;
  waited_ticks_ = 0;
  search_.reset();
}

Input RouteFollower::steer(const Whereabouts& self) {
  if (pilot_ && trail_tick_ > 0) check_move(self);
  if (!pilot_ && self.place) {
    if (self.pose.on_floor) last_safe_feet_ = self.pose.feet;
    if (!route_.empty() && !find_leg(*self.place)) route_.clear();
    plan(self);
    const bool on_route = !route_.empty() && find_leg(*self.place);
    const Input waiting = on_route ? begin_leg(self) : hold_on(*self.place, self.pose);
    if (!pilot_) return waiting;
  } else {
    plan(self);
    if (!pilot_) rescue(self);
  }
  if (!pilot_) {
    return {.stick_x = tilt_toward(last_safe_feet_.x - self.pose.feet.x),
            .jump_held = true,
            .jump_pressed = self.pose.on_floor};
  }
  ++trail_tick_;
  return pilot_->next(self.pose);
}

void RouteFollower::interrupt() {
  pilot_.reset();
  waited_ticks_ = 0;
  rescue_wait_ticks_ = 0;
}

bool RouteFollower::tolerates(const Whereabouts& self, const Input& input) {
  if (!pilot_) return self.pose.on_floor;
  Sandbox& sandbox = graph_->sandbox();
  sandbox.start_from(self.world, self.hero, self.situation.relics);
  sandbox.advance(input);
  const std::optional<Place> end = rehearse(sandbox, *pilot_).end;
  return end && (end->footing == Footing::Floor ? end->y_px == landing_->y_px : is_close(*end, *landing_));
}

Rehearsal RouteFollower::try_out(const Whereabouts& self, const Pilot& pilot, std::vector<Vec2>* trail) {
  graph_->sandbox().start_from(self.world, self.hero, self.situation.relics);
  return rehearse(graph_->sandbox(), pilot, trail);
}

// How many legs would be behind the hero. Nothing if it would be off the route, or no further.
std::optional<std::size_t> RouteFollower::progress_of(const Rehearsal& rehearsal) const {
  if (!rehearsal.end || route_.empty()) return std::nullopt;
  if (destination_.first_among(rehearsal.touches)) return route_.size();
  // Being where the last leg ends is worth nothing without what lies along it.
  const std::size_t legs =
      std::min(route_.size() - (destination_.landmarks.empty() ? 0 : 1), leg_ + legs_in_sight);
  std::optional<std::size_t> close;
  for (std::size_t leg = leg_; leg < legs; ++leg) {
    const Place& goal = graph_->place(route_[leg].edge.to);
    if (goal == *rehearsal.end) return leg + 1;
    if (!close && is_close(*rehearsal.end, goal)) close = leg + 1;
  }
  const bool gets_nowhere = leg_ < route_.size() && graph_->place(route_[leg_].from) == *rehearsal.end;
  return gets_nowhere ? std::nullopt : close;
}

void RouteFollower::commit(const Whereabouts& self, const Pilot& pilot) {
  trail_.clear();
  trail_tick_ = 0;
  const Rehearsal rehearsal = try_out(self, pilot, &trail_);
  landing_ = rehearsal.end;
  pilot_ = landing_ ? std::optional(pilot) : std::nullopt;
  if (const auto progress = progress_of(rehearsal)) {
    leg_ = *progress;
    waited_ticks_ = 0;
  }
}

void RouteFollower::check_move(const Whereabouts& self) {
  const bool as_rehearsed = trail_[trail_tick_ - 1] == self.pose.feet;
  if (trail_tick_ == trail_.size() || (!as_rehearsed && self.place && self.pose.on_floor)) {
    pilot_.reset();
  } else if (!as_rehearsed) {
    const Place promised = *landing_;
    commit(self, Pilot(*pilot_));
    if (!landing_ || !is_close(*landing_, promised)) pilot_.reset();
  }
}

// Sets `leg_` to the leg that begins at this place. Returns false if the hero is off the route or at its end.
bool RouteFollower::find_leg(const Place& place) {
  if (leg_ == route_.size()) {
    if (destination_.landmarks.empty()) status_ = Status::Arrived;
    return false;
  }
  if (is_close(place, graph_->place(route_[leg_].from))) return true;
  const std::size_t last = std::min(route_.size(), leg_ + legs_in_sight);
  // Only a knock or a fight excuses falling behind; otherwise it could go round in circles.
  const std::size_t first = waited_ticks_ > 0 ? leg_ : leg_ - std::min(leg_, legs_in_sight);
  for (std::size_t leg = first; leg < last; ++leg) {
    if (graph_->place(route_[leg].from) != place) continue;
    leg_ = leg;
    waited_ticks_ = 0;
    return true;
  }
  // It slid or rose past the start of the leg, waiting for a chance.
  if (waited_ticks_ > 0) give_up_leg();
  return false;
}

Input RouteFollower::begin_leg(const Whereabouts& self) {
  const Leg leg = route_[leg_];
  const Place from = graph_->place(leg.from);
  if (try_leg(self, leg.edge.program)) return {};
  // A hero who cannot stay where it is looks for another way at once.
  const int others_at = self.pose.on_floor ? patience_ticks / 2 : 0;
  if (waited_ticks_ == others_at) {
    for (const Program& program : programs_from(graph_->stage(), graph_->landmarks(), from)) {
      if (try_leg(self, program)) return {};
    }
  }
  ++waited_ticks_;
  if (waited_ticks_ > patience_ticks + 2 * leg.edge.period_ticks) give_up_leg();
  return hold_on(from, self.pose);
}

bool RouteFollower::try_leg(const Whereabouts& self, const Program& program) {
  const Pilot pilot(program, origin_of(graph_->place(route_[leg_].from), self.pose));
  const Rehearsal rehearsal = try_out(self, pilot);
  if (rehearsal.end == self.place && !destination_.first_among(rehearsal.touches)) return false;
  if (!progress_of(rehearsal)) return false;
  commit(self, pilot);
  return true;
}

void RouteFollower::give_up_leg() {
  if (penalties_.size() == max_penalties) penalties_.clear();
  penalties_[{route_[leg_].from, route_[leg_].edge.to}] += penalty_ticks;
  route_.clear();
  waited_ticks_ = 0;
}

// Lands on the route if it can, or else wherever is quickest, and better on a floor.
void RouteFollower::rescue(const Whereabouts& self) {
  --rescue_wait_ticks_;
  if (rescue_wait_ticks_ > 0) return;
  rescue_wait_ticks_ = rescue_interval_ticks;
  std::optional<Pilot> best;
  int least_cost = std::numeric_limits<int>::max();
  for (const Program& program : rescue_programs()) {
    const Pilot pilot(program, self.pose.feet.x);
    const Rehearsal rehearsal = try_out(self, pilot);
    if (!rehearsal.end) continue;
    const int drop_px = std::max(rehearsal.end->y_px - self.pose.feet.y.round(), 0);
    const int cost = rehearsal.ticks + drop_px / 2 + (progress_of(rehearsal) ? 0 : 60) +
                     (rehearsal.end->footing == Footing::Floor ? 0 : 20);
    if (cost >= least_cost) continue;
    least_cost = cost;
    best = pilot;
  }
  if (!best) return;
  rescue_wait_ticks_ = 0;
  commit(self, *best);
}

}  // namespace tomb::navigation
