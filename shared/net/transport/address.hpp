#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace mastaba {

// An IP address and a port. IPv4 is held in its IPv6 form, ::ffff:a.b.c.d.
struct Address {
  std::array<std::uint8_t, 16> ip{};
  std::uint16_t port = 0;

  static constexpr Address ipv4(std::array<std::uint8_t, 4> octets, std::uint16_t port) {
    return {{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF, octets[0], octets[1], octets[2], octets[3]}, port};
  }

  bool is_ipv4() const;
  bool is_loopback() const;
  std::string text() const;     // "192.0.2.7:27600" or "[2001:db8::7]:27600"
  std::string ip_text() const;  // "192.0.2.7" or "2001:db8::7"

  friend auto operator<=>(const Address&, const Address&) = default;
};

// Reads a bare IP address, and looks up no name.
std::optional<Address> parse_ip(std::string_view text);

}  // namespace mastaba
