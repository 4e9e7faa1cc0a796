#include "tomb/bots/atlas.hpp"

namespace tomb {

std::shared_ptr<Chart> Atlas::chart_of(const std::shared_ptr<const Stage>& stage) {
  std::erase_if(charts_, [](const std::weak_ptr<Chart>& chart) { return chart.expired(); });
  for (const std::weak_ptr<Chart>& known : charts_) {
    if (auto chart = known.lock(); chart->stage() == stage.get() && !chart->graph().full()) return chart;
  }
  auto chart = std::make_shared<Chart>(stage);
  charts_.push_back(chart);
  return chart;
}

}  // namespace tomb
