#include "tomb/bots/navigation/route_search.hpp"

#include <algorithm>

namespace tomb::navigation {
namespace {

constexpr std::size_t max_beacons = 8;
// Well below the running speed: routes may be a little long, and far fewer places need surveying.
constexpr int estimated_px_per_tick = 1;

int block_distance_px(Vec2 a, Vec2 b) { return abs(a.x - b.x).floor() + abs(a.y - b.y).floor(); }

std::vector<Vec2> beacons_of(const Landmarks& landmarks, const Destination& destination, Vec2 start) {
  if (destination.landmarks.empty()) return {destination.point};
  std::vector<Vec2> beacons;
  for (const LandmarkId id : destination.landmarks) beacons.push_back(landmarks[id].extent.feet());
  std::ranges::stable_sort(beacons, {}, [&](Vec2 beacon) { return block_distance_px(beacon, start); });
  beacons.resize(std::min(beacons.size(), max_beacons));
  return beacons;
}

}  // namespace

std::optional<LandmarkId> Destination::first_among(const Touches& touches) const {
  for (const LandmarkId id : touches) {
    if (std::ranges::binary_search(landmarks, id)) return id;
  }
  return std::nullopt;
}

RouteSearch::RouteSearch(Graph& graph, std::span<const NodeId> starts, Destination destination,
                         const Situation& situation)
    : graph_(&graph),
      destination_(std::move(destination)),
      situation_(situation),
      beacons_(beacons_of(graph.landmarks(), destination_,
                          starts.empty() ? Vec2{} : graph.place(starts.back()).feet())) {
  for (const NodeId start : starts) offer(start, 0, std::nullopt);
}

RouteSearch::Status RouteSearch::advance(int places, const EdgePenalties& penalties) {
  for (; places > 0; --places) {
    if (open_.empty() || places_done_ >= destination_.max_places) return Status::Failed;
    const NodeId node = open_.top().second;
    Visit& visit = visits_.at(node);
    if (visit.done) {
      open_.pop();
      continue;
    }
    nearest_ = std::min(nearest_, Candidate{node == arrived ? -1 : distance_px(node), node});
    if (node == arrived || (destination_.landmarks.empty() && nearest_.first <= place_spacing_px)) {
      return Status::Found;
    }
    const std::vector<Edge>* edges = graph_->edges(node, situation_);
    if (edges == nullptr) break;
    open_.pop();
    visit.done = true;
    ++places_done_;
    for (const Edge& edge : *edges) {
      const auto penalty = penalties.find({node, edge.to});
      const int cost_ticks =
          visit.cost_ticks + edge.cost_ticks + (penalty != penalties.end() ? penalty->second : 0);
      if (cost_ticks > destination_.max_cost_ticks || (edge.gates & destination_.barred) != 0) continue;
      offer(destination_.first_among(edge.touches) ? arrived : edge.to, cost_ticks, Leg{node, edge});
    }
  }
  return Status::Searching;
}

std::vector<Leg> RouteSearch::route() const {
  std::vector<Leg> legs;
  for (auto visit = visits_.find(nearest_.second); visit != visits_.end() && visit->second.last_leg;
       visit = visits_.find(legs.back().from)) {
    legs.push_back(*visit->second.last_leg);
  }
  std::ranges::reverse(legs);
  return legs;
}

int RouteSearch::distance_px(NodeId node) const {
  int least = std::numeric_limits<int>::max();
  for (const Vec2 beacon : beacons_)
    least = std::min(least, block_distance_px(beacon, graph_->place(node).feet()));
  return least;
}

void RouteSearch::offer(NodeId node, int cost_ticks, const std::optional<Leg>& leg) {
  const auto [entry, is_new] = visits_.try_emplace(node);
  Visit& visit = entry->second;
  if (!is_new && (visit.done || visit.cost_ticks <= cost_ticks)) return;
  visit = {cost_ticks, leg};
  open_.emplace(cost_ticks + (node == arrived ? 0 : distance_px(node) / estimated_px_per_tick), node);
}

}  // namespace tomb::navigation
