#include "tomb/bots/navigation/graph.hpp"

#include <algorithm>

#include "tomb/bots/navigation/repertoire.hpp"
#include "tomb/rules/tuning.hpp"

namespace tomb::navigation {
namespace {

// Lining up for a move takes time, and every flight has its risk.
constexpr int move_overhead_ticks = 10;

// A move near a platform is tried at this many moments of its lap: an even number, to include both ends.
int moments_to_try(const props::Route& route) { return 2 * std::clamp(route.period_ticks / 48, 2, 12); }

PlayTick moment_of_lap(const props::Route& route, int moment) {
  const std::int64_t period = route.period_ticks;
  return {2 * period - route.head_start_ticks % period + period * moment / moments_to_try(route)};
}

int cost_of(const Stage& stage, const Place& from, const Place& to, const Program& program, int ticks) {
  const bool keeps_going =
      program.opening == Opening::Steer && from.footing == to.footing && is_close(from, to);
  if (!keeps_going) return ticks + move_overhead_ticks;
  if (from.footing != Footing::Floor) return ticks;
  // A rehearsal starts from rest, but a run goes on at full speed.
  return std::clamp((place_spacing_px / stage.tuning().section<MoveTuning>().run_px_per_tick).round(), 1, 64);
}

}  // namespace

Fixed origin_of(const Place& from, const Pose& pose) {
  return from.footing == Footing::Carrier ? pose.feet.x - pose.off_centre_px : Fixed(from.x_px);
}

std::optional<NodeId> Graph::node_at(const Place& place) {
  if (const auto known = ids_.find(place); known != ids_.end()) return known->second;
  if (full()) return std::nullopt;
  nodes_.push_back({place});
  const auto id = static_cast<NodeId>(nodes_.size() - 1);
  ids_.emplace(place, id);
  return id;
}

const std::vector<Edge>* Graph::edges(NodeId node, const Situation& situation) {
  Survey& survey = survey_of(nodes_[node], situation);
  while (!survey.untried.empty()) {
    if (allowed_ticks_ <= 0) return nullptr;
    const std::int64_t before = sandbox_.ticks_run();
    try_next(nodes_[node].place, situation, survey);
    allowed_ticks_ -= sandbox_.ticks_run() - before;
    if (survey.untried.empty()) survey.untried.shrink_to_fit();
  }
  return &survey.edges;
}

Graph::Survey& Graph::survey_of(Node& node, const Situation& situation) {
  for (Survey& survey : node.surveys) {
    const bool moves_alike =
        survey.untaught == situation.untaught && survey.is_burdened == situation.is_burdened;
    if (moves_alike && survey.relics.holds(situation.relics)) return survey;
  }
  return node.surveys.emplace_back(Survey{.untaught = situation.untaught,
                                          .is_burdened = situation.is_burdened,
                                          .untried = programs_from(stage(), landmarks_, node.place)});
}

void Graph::try_next(const Place& from, const Situation& situation, Survey& survey) {
  if (from.footing == Footing::Carrier && landmarks_[from.holder].archetype == &props::platform) {
    survey.platform = from.holder;
  }
  const props::Route* route = survey.platform ? landmarks_.find<props::Route>(*survey.platform) : nullptr;
  sandbox_.start_at(from, situation, route != nullptr ? moment_of_lap(*route, survey.moment) : PlayTick{1});
  const Pose start = sandbox_.pose();
  Rehearsal rehearsal;
  if (!sandbox_.was_hurt() && place_of(stage(), landmarks_, start) == from) {
    rehearsal = rehearse(sandbox_, Pilot(survey.untried.back(), origin_of(from, start)));
  }
  survey.relics.least = std::max(survey.relics.least, sandbox_.doors_met().least);
  survey.relics.most = std::min(survey.relics.most, sandbox_.doors_met().most);
  if (route == nullptr && rehearsal.platform) {
    survey.platform = rehearsal.platform;
    return;
  }
  record(from, rehearsal, route != nullptr ? route->period_ticks : 0, survey);
  ++survey.moment;
  if (route != nullptr && survey.moment < moments_to_try(*route)) return;
  survey.untried.pop_back();
  survey.platform.reset();
  survey.moment = 0;
}

void Graph::record(const Place& from, const Rehearsal& rehearsal, int period_ticks, Survey& survey) {
  if (!rehearsal.end || (rehearsal.end == from && rehearsal.touches.count == 0)) return;
  const std::optional<NodeId> to = node_at(*rehearsal.end);
  if (!to) return;
  const Program& program = survey.untried.back();
  Edge edge{*to, cost_of(stage(), from, *rehearsal.end, program, rehearsal.ticks) + period_ticks / 4,
            period_ticks, program, rehearsal.touches};
  for (const LandmarkId id : edge.touches) {
    if (landmarks_[id].archetype == &props::gate) edge.gates |= landmarks_.channel_of(id);
  }
  const auto twin = std::ranges::find_if(survey.edges, [&](const Edge& other) {
    return other.to == edge.to && std::ranges::equal(other.touches, edge.touches);
  });
  if (twin == survey.edges.end()) {
    survey.edges.push_back(edge);
  } else if (edge.cost_ticks < twin->cost_ticks) {
    *twin = edge;
  }
}

}  // namespace tomb::navigation
