#pragma once

#include <map>
#include <span>
#include <string_view>

#include "net/transport/address.hpp"

namespace mastaba {

bool is_among(const Address& address, std::span<const Address> list);

// Who is at the other end of a connection. Each proxy adds its own client to the end of X-Forwarded-For, and
// a client can write anything there. So it is read from the end, and only as far as the proxies are the
// operator's.
Address client_behind(const Address& peer, std::string_view forwarded_for, std::span<const Address> proxies);

// What bans, limits and votes go by. For IPv6 that is the first 64 bits, since a household has all the rest.
Address household_of(Address address);

// How many connections each IP address holds.
class AddressCounts {
 public:
  std::size_t of(const Address& address) const {
    const auto found = counts_.find(address.ip);
    return found != counts_.end() ? found->second : 0;
  }
  void add(const Address& address) { ++counts_[address.ip]; }
  void remove(const Address& address) {
    --counts_[address.ip];
    if (of(address) == 0) counts_.erase(address.ip);
  }

 private:
  std::map<decltype(Address::ip), std::size_t> counts_;
};

}  // namespace mastaba
