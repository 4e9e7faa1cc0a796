#include "net/transport/address.hpp"

#include <fmt/core.h>

#include "platform/ip_text.hpp"
#include "text/utf8.hpp"

namespace mastaba {

bool Address::is_ipv4() const { return *this == ipv4({ip[12], ip[13], ip[14], ip[15]}, port); }

bool Address::is_loopback() const {
  constexpr std::array<std::uint8_t, 16> ipv6_loopback{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1};
  return is_ipv4() ? ip[12] == 127 : ip == ipv6_loopback;
}

std::string Address::ip_text() const {
  std::array<char, INET6_ADDRSTRLEN> text{};
  return is_ipv4() ? inet_ntop(AF_INET, &ip[12], text.data(), text.size())
                   : inet_ntop(AF_INET6, ip.data(), text.data(), text.size());
}

std::string Address::text() const {
  return is_ipv4() ? fmt::format("{}:{}", ip_text(), port) : fmt::format("[{}]:{}", ip_text(), port);
}

std::optional<Address> parse_ip(std::string_view text) {
  const std::string bare(trimmed(text));
  Address address = Address::ipv4({}, 0);
  if (bare.find('\0') != std::string::npos) return std::nullopt;
  if (inet_pton(AF_INET, bare.c_str(), &address.ip[12]) == 1) return address;
  return inet_pton(AF_INET6, bare.c_str(), address.ip.data()) == 1 ? std::optional(address) : std::nullopt;
}

}  // namespace mastaba
