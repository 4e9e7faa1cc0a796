#pragma once

#include <limits>
#include <queue>
#include <unordered_map>

#include "tomb/bots/navigation/graph.hpp"

namespace tomb::navigation {

// Any one of some landmarks, or else a point.
struct Destination {
  std::vector<LandmarkId> landmarks;  // by rising id
  Vec2 point;
  int max_cost_ticks = std::numeric_limits<int>::max();
  std::size_t max_places = Graph::max_places;  // that a search looks at
  Channels barred = 0;                         // the route may pass all gates but these

  std::optional<LandmarkId> first_among(const Touches& touches) const;
};

struct Leg {
  NodeId from = 0;
  Edge edge;
};

// The extra cost of the moves that have failed for one bot, by the nodes that each joins.
using EdgePenalties = std::map<std::pair<NodeId, NodeId>, int>;

// An A* search that can be spread over many ticks.
class RouteSearch {
 public:
  enum class Status : std::uint8_t { Searching, Found, Failed };

  RouteSearch(Graph& graph, std::span<const NodeId> starts, Destination destination,
              const Situation& situation);

  // Looks at no more than this many places, and stops sooner if the graph may do no more work.
  Status advance(int places, const EdgePenalties& penalties);
  // To the destination, or after a failure to the place that is nearest to it.
  std::vector<Leg> route() const;

 private:
  static constexpr NodeId arrived = std::numeric_limits<NodeId>::max();

  struct Visit {
    int cost_ticks = 0;
    std::optional<Leg> last_leg;
    bool done = false;
  };
  using Candidate = std::pair<int, NodeId>;  // no two are equal, so every heap gives them in one order

  int distance_px(NodeId node) const;
  void offer(NodeId node, int cost_ticks, const std::optional<Leg>& leg);

  Graph* graph_;
  Destination destination_;
  Situation situation_;
  std::vector<Vec2> beacons_;                 // what the estimates count to
  std::unordered_map<NodeId, Visit> visits_;  // never walked
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> open_;
  std::size_t places_done_ = 0;
  Candidate nearest_{std::numeric_limits<int>::max(), arrived};
};

}  // namespace tomb::navigation
