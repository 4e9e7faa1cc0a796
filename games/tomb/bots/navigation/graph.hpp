#pragma once

#include <deque>
#include <map>

#include "tomb/bots/navigation/rehearsal.hpp"

namespace tomb::navigation {

using NodeId = std::uint32_t;

// A move that was seen to work.
struct Edge {
  NodeId to = 0;
  int cost_ticks = 0;
  int period_ticks = 0;  // when it works only at some moments of a platform's lap
  Program program;
  Touches touches;
  Channels gates = 0;  // that it passes through
};

// The places of one stage and the moves between them, found as they are asked for.
class Graph {
 public:
  static constexpr std::size_t max_places = 100'000;
  // How many sandbox ticks all the brains on a graph may spend on new edges, in one tick of their world.
  static constexpr int survey_ticks_per_tick = 1000;

  explicit Graph(const Stage& stage) : landmarks_(stage), sandbox_(stage, landmarks_) {}
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;

  const Stage& stage() const { return sandbox_.stage(); }
  const Landmarks& landmarks() const { return landmarks_; }
  Sandbox& sandbox() { return sandbox_; }

  // Nothing for a new place when the graph is full.
  std::optional<NodeId> node_at(const Place& place);
  const Place& place(NodeId node) const { return nodes_[node].place; }
  bool full() const { return nodes_.size() == max_places; }

  // How many ticks the sandbox may run for new edges from now on. The last rehearsal may overdraw it.
  void allow_work(std::int64_t ticks) { allowed_ticks_ = ticks; }
  // Null when the allowance ends first; a later call goes on from there. Good until the next call.
  const std::vector<Edge>* edges(NodeId node, const Situation& situation);

 private:
  // The edges of one place, in all the situations that look the same from there.
  struct Survey {
    MoveSet untaught{};
    bool is_burdened = false;
    RelicRange relics;
    std::vector<Edge> edges;
    std::vector<Program> untried;
    std::optional<LandmarkId> platform;  // against which the last of those is being timed
    int moment = 0;
  };
  struct Node {
    Place place;
    std::vector<Survey> surveys;
  };

  Survey& survey_of(Node& node, const Situation& situation);
  void try_next(const Place& from, const Situation& situation, Survey& survey);
  void record(const Place& from, const Rehearsal& rehearsal, int period_ticks, Survey& survey);

  Landmarks landmarks_;
  Sandbox sandbox_;
  std::deque<Node> nodes_;
  std::map<Place, NodeId> ids_;
  std::int64_t allowed_ticks_ = 0;
};

// Where a program's distances count from.
Fixed origin_of(const Place& from, const Pose& pose);

}  // namespace tomb::navigation
