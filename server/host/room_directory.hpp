#pragma once

#include <span>
#include <string>
#include <vector>

#include "server/access/rate_limiter.hpp"

namespace mastaba {

class Clients;
class Rooms;

// Tells anyone who asks which rooms there are.
class RoomDirectory {
 public:
  static constexpr int answers_per_second_to_address = 30;
  static constexpr int answers_in_burst_to_address = 60;
  static constexpr int answers_per_second = 300;
  static constexpr int answers_in_burst = 120;

  explicit RoomDirectory(std::string_view game) : game_(game) {}

  // Empty for a query that is malformed or over a limit.
  std::vector<std::byte> answer(const Address& from, std::span<const std::byte> datagram, Tick now,
                                const Clients& clients, const Rooms& rooms);

 private:
  std::string game_;
  AddressRateLimiter by_address_{RateLimiter(answers_per_second_to_address, answers_in_burst_to_address)};
  RateLimiter in_all_{answers_per_second, answers_in_burst};
};

}  // namespace mastaba
