#include "net/transport/enet/strangers.hpp"

#include <algorithm>
#include <unordered_map>

namespace mastaba {

void Strangers::add(std::uint64_t slot, std::uint32_t ip) {
  remove(slot);
  oldest_first_.push_back({slot, ip});
}

void Strangers::remove(std::uint64_t slot) {
  std::erase_if(oldest_first_, [&](const Stranger& stranger) { return stranger.slot == slot; });
}

void Strangers::remove_if(const std::function<bool(std::uint64_t slot)>& is_gone) {
  std::erase_if(oldest_first_, [&](const Stranger& stranger) { return is_gone(stranger.slot); });
}

std::optional<std::uint64_t> Strangers::displace_for(std::uint32_t newcomer_ip) {
  if (oldest_first_.empty()) return std::nullopt;
  if (std::ranges::find(oldest_first_, newcomer_ip, &Stranger::ip) != oldest_first_.end()) {
    if (crowding_left_ == 0) return std::nullopt;
    --crowding_left_;
  }
  std::unordered_map<std::uint32_t, int> slots_of_ip;
  for (const Stranger& stranger : oldest_first_) ++slots_of_ip[stranger.ip];
  const std::uint64_t slot = std::ranges::max_element(oldest_first_, {}, [&](const Stranger& stranger) {
                               return slots_of_ip[stranger.ip];
                             })->slot;
  remove(slot);
  return slot;
}

}  // namespace mastaba
