#include "net/transport/enet/pending_peers.hpp"

#include <algorithm>
#include <unordered_map>

namespace mastaba {

void PendingPeers::add(std::uint64_t slot, std::uint32_t ip) {
  remove(slot);
  oldest_first_.push_back({slot, ip});
}

void PendingPeers::remove(std::uint64_t slot) {
  std::erase_if(oldest_first_, [&](const Peer& peer) { return peer.slot == slot; });
}

void PendingPeers::remove_if(const std::function<bool(std::uint64_t slot)>& is_gone) {
  std::erase_if(oldest_first_, [&](const Peer& peer) { return is_gone(peer.slot); });
}

std::optional<std::uint64_t> PendingPeers::evict_for(std::uint32_t newcomer_ip) {
  if (oldest_first_.empty()) return std::nullopt;
  if (std::ranges::find(oldest_first_, newcomer_ip, &Peer::ip) != oldest_first_.end()) {
    if (repeat_evictions_left_ == 0) return std::nullopt;
    --repeat_evictions_left_;
  }
  std::unordered_map<std::uint32_t, int> slots_of_ip;
  for (const Peer& peer : oldest_first_) ++slots_of_ip[peer.ip];
  const auto share_of = [&](const Peer& peer) { return slots_of_ip[peer.ip]; };
  const std::uint64_t slot = std::ranges::max_element(oldest_first_, {}, share_of)->slot;
  remove(slot);
  return slot;
}

}  // namespace mastaba
