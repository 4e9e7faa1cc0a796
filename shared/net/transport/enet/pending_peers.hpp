#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace mastaba {

// The slots of the peers that the server has yet to admit with Transport::keep. When no slot is free, one of
// them is evicted for a newcomer.
class PendingPeers {
 public:
  // This limits evictions for IP addresses that have a pending peer already, so that each peer lasts long
  // enough to be admitted.
  static constexpr int max_repeat_evictions_per_tick = 8;

  void add(std::uint64_t slot, std::uint32_t ip);
  void remove(std::uint64_t slot);
  void remove_if(const std::function<bool(std::uint64_t slot)>& is_gone);
  void begin_tick() { repeat_evictions_left_ = max_repeat_evictions_per_tick; }

  // Removes the oldest peer of the IP address that has most, so a flood evicts only itself. Returns its slot.
  std::optional<std::uint64_t> evict_for(std::uint32_t newcomer_ip);

 private:
  struct Peer {
    std::uint64_t slot = 0;
    std::uint32_t ip = 0;
  };

  std::vector<Peer> oldest_first_;
  int repeat_evictions_left_ = max_repeat_evictions_per_tick;
};

}  // namespace mastaba
