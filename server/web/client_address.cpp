#include "server/web/client_address.hpp"

#include <algorithm>

namespace mastaba {

bool is_among(const Address& address, std::span<const Address> list) {
  return std::ranges::find(list, address.ip, &Address::ip) != list.end();
}

Address client_behind(const Address& peer, std::string_view forwarded_for, std::span<const Address> proxies) {
  Address client = peer;
  while (!forwarded_for.empty() && is_among(client, proxies)) {
    const std::size_t comma = forwarded_for.rfind(',');
    const std::optional<Address> before = parse_ip(forwarded_for.substr(comma + 1));
    if (!before) break;
    client.ip = before->ip;
    forwarded_for = forwarded_for.substr(0, comma == std::string_view::npos ? 0 : comma);
  }
  return client;
}

Address household_of(Address address) {
  if (!address.is_ipv4() && !address.is_loopback()) std::fill(address.ip.begin() + 8, address.ip.end(), 0);
  return address;
}

}  // namespace mastaba
