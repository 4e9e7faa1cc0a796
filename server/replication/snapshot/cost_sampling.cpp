#include "server/replication/snapshot/cost_sampling.hpp"

#include "net/snapshot/costs.hpp"

namespace mastaba {

void sample_costs(const LinkContext& link, std::size_t message_bytes) {
  if (!is_cost_sample(link.stats.snapshots)) return;
  std::shared_ptr<SnapshotCosts>& costs = link.stats.snapshot_costs;
  // All rooms play one game, so the names are set once, before any other thread can see them.
  if (!costs) {
    costs = std::make_shared<SnapshotCosts>(snapshots_per_cost_sample);
    costs->set_names(link.feed.codebook().game());
  }
  link.feed.snapshots.measure(*costs);
  costs->add_message(message_bytes);
}

}  // namespace mastaba
