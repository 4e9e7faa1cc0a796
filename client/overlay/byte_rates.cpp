#include "client/overlay/byte_rates.hpp"

#include <algorithm>

#include "net/snapshot/costs.hpp"

namespace mastaba {

void ByteRates::record(Time now, ClientSession& session) {
  if (!costs_ || now - counting_since_ >= interval) {
    if (costs_) tabulate(now - counting_since_);
    costs_ = std::make_shared<SnapshotCosts>();
    counting_since_ = now;
  }
  session.count_snapshot_costs(costs_);
}

void ByteRates::tabulate(Time elapsed) {
  const double seconds = std::chrono::duration<double>(elapsed).count();
  groups_.clear();
  for (const SnapshotCosts::Row& row : costs_->rows()) {
    if (groups_.empty() || groups_.back().total.name != row.archetype) groups_.push_back({{row.archetype}});
    groups_.back().total.bytes_per_s += row.bytes / seconds;
    groups_.back().components.push_back({row.component, row.bytes / seconds});
  }
  groups_.push_back({{"Headers and events", costs_->other_bytes() / seconds}});
  for (Group& group : groups_) std::ranges::sort(group.components, std::greater{}, &Rate::bytes_per_s);
  std::ranges::sort(groups_, std::greater{}, [](const Group& group) { return group.total.bytes_per_s; });
}

}  // namespace mastaba
