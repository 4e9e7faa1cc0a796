#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "net/protocol/chat_line.hpp"
#include "server/access/address_rate_limiter.hpp"

namespace mastaba {

// One client as a speaker.
struct Speaker {
  std::string name;
  bool spectator = false;
  Address address;
  RateLimiter lines{/*per_second=*/1, /*burst=*/4};
};

// A room's chat: what may be said, and how often.
class Chat {
 public:
  // Nothing when the speaker or the room is past its rate. The text is empty if nothing visible was typed.
  std::optional<ChatLine> hear(Speaker& speaker, std::string_view typed, Tick now);

 private:
  // Reconnecting resets a speaker's own limit, so its address has one too.
  AddressRateLimiter by_address_{RateLimiter(/*per_second=*/4, /*burst=*/16), /*buckets=*/64};
  RateLimiter in_room_{/*per_second=*/20, /*burst=*/40};
};

}  // namespace mastaba
