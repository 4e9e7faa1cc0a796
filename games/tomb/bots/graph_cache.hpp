#pragma once

#include <memory>
#include <vector>

#include "tomb/bots/navigation/graph.hpp"

namespace tomb {

// The navigation graph that all brains on one stage share. It lives as long as any of them plays there.
class SharedGraph {
 public:
  // How many sandbox ticks all its brains together may spend on new edges, in one tick of their world.
  static constexpr int survey_ticks_per_tick = 1000;

  explicit SharedGraph(std::shared_ptr<const Stage> stage) : stage_(std::move(stage)), graph_(*stage_) {}

  const Stage* stage() const { return stage_.get(); }
  navigation::Graph& graph() { return graph_; }
  void note_tick(Tick tick) {
    if (tick_ != tick) graph_.allow_work(survey_ticks_per_tick);
    tick_ = tick;
  }

 private:
  std::shared_ptr<const Stage> stage_;
  navigation::Graph graph_;
  Tick tick_ = -1;
};

// What the brains of one BotSupport share.
class GraphCache {
 public:
  // A graph that has filled up is left to the brains that use it, and an empty one takes its place.
  std::shared_ptr<SharedGraph> graph_of(const std::shared_ptr<const Stage>& stage);

 private:
  std::vector<std::weak_ptr<SharedGraph>> graphs_;
};

}  // namespace tomb
