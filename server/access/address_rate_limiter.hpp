#pragma once

#include <string_view>
#include <vector>

#include "net/transport/address.hpp"
#include "platform/rate_limiter.hpp"

namespace mastaba {

// A rate limiter for each IP address, in fixed memory: addresses that hash alike share one.
class AddressRateLimiter {
 public:
  explicit AddressRateLimiter(const RateLimiter& each, std::size_t buckets = 4096)
      : buckets_(buckets, each) {}

  RateLimiter& of(const Address& address) {
    const std::string_view ip(reinterpret_cast<const char*>(address.ip.data()), address.ip.size());
    return buckets_[std::hash<std::string_view>()(ip) % buckets_.size()];
  }

 private:
  std::vector<RateLimiter> buckets_;
};

}  // namespace mastaba
