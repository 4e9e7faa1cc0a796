#include "tomb/bots/graph_cache.hpp"

namespace tomb {

std::shared_ptr<SharedGraph> GraphCache::graph_of(const std::shared_ptr<const Stage>& stage) {
  std::erase_if(graphs_, [](const std::weak_ptr<SharedGraph>& shared) { return shared.expired(); });
  for (const std::weak_ptr<SharedGraph>& known : graphs_) {
    std::shared_ptr<SharedGraph> shared = known.lock();
    if (shared->stage() == stage.get() && !shared->graph().full()) return shared;
  }
  auto shared = std::make_shared<SharedGraph>(stage);
  graphs_.push_back(shared);
  return shared;
}

}  // namespace tomb
