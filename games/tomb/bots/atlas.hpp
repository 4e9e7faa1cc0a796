#pragma once

#include <memory>
#include <vector>

#include "tomb/bots/navigation/graph.hpp"

namespace tomb {

// One stage's graph, for as long as a brain plays on that stage.
class Chart {
 public:
  // For all its brains together, in one tick of their world.
  static constexpr int survey_ticks_per_tick = 1000;

  explicit Chart(std::shared_ptr<const Stage> stage) : stage_(std::move(stage)), graph_(*stage_) {}

  const Stage* stage() const { return stage_.get(); }
  navigation::Graph& graph() { return graph_; }
  void note_tick(Tick tick) {
    if (std::exchange(tick_, tick) != tick) graph_.allow_work(survey_ticks_per_tick);
  }

 private:
  std::shared_ptr<const Stage> stage_;
  navigation::Graph graph_;
  Tick tick_ = -1;
};

// What the brains of one BotSupport share.
class Atlas {
 public:
  // A chart that has filled up is left to its brains, and a blank one takes its place.
  std::shared_ptr<Chart> chart_of(const std::shared_ptr<const Stage>& stage);

 private:
  std::vector<std::weak_ptr<Chart>> charts_;
};

}  // namespace tomb
