#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace mastaba {

// The slots whose connections have yet to be kept by the owner, and which of them gives way to a newcomer.
class Strangers {
 public:
  // For newcomers whose IP address holds a stranger's slot already, so that each lasts long enough to be
  // kept.
  static constexpr int max_crowding_per_tick = 8;

  void add(std::uint64_t slot, std::uint32_t ip);
  void remove(std::uint64_t slot);
  void remove_if(const std::function<bool(std::uint64_t slot)>& is_gone);
  void begin_tick() { crowding_left_ = max_crowding_per_tick; }

  // Removes the oldest stranger of the IP address that has most, so a flood displaces only itself.
  std::optional<std::uint64_t> displace_for(std::uint32_t newcomer_ip);

 private:
  struct Stranger {
    std::uint64_t slot = 0;
    std::uint32_t ip = 0;
  };

  std::vector<Stranger> oldest_first_;
  int crowding_left_ = max_crowding_per_tick;
};

}  // namespace mastaba
