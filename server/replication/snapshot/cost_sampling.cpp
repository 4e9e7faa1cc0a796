#include "server/replication/snapshot/cost_sampling.hpp"

#include "net/snapshot/costs.hpp"

namespace mastaba {

void sample_costs(const LinkContext& link, const SnapshotWriter& entities, std::size_t message_bytes) {
  if (!is_cost_sample(link.stats.snapshots)) return;
  const Codebook& codebook = link.feed.codebook();
  std::shared_ptr<SnapshotCosts>& costs = link.stats.snapshot_costs;
  // All rooms play one game, so the names are set once, before any other thread can see them.
  if (!costs) {
    costs = std::make_shared<SnapshotCosts>(snapshots_per_cost_sample);
    costs->set_names(codebook.game());
  }
  const PlayTick now = link.world().now();
  entities.each_carried([&](const RecordRef& baseline, const Record& record) {
    const bool is_change = baseline && baseline->entity == record.entity && baseline->detail == record.detail;
    costs->add_delta(codebook, is_change ? *baseline : codebook.first(record.archetype, record.detail),
                     record, now);
  });
  costs->add_message(message_bytes);
}

}  // namespace mastaba
