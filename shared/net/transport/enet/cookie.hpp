#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "net/transport/transport.hpp"

// Before a server spends anything on a client, the client shows that it can receive at its address:
// it asks for a cookie, and presents it in ENet's connect. The server remembers nothing in between.
namespace mastaba {

// A request and a reply are equally long, so a forged sender address cannot amplify an attack.
struct CookieDatagram {
  enum class Kind : std::uint8_t { Request, Reply };
  using Bytes = std::array<std::byte, 16>;

  Kind kind = Kind::Request;
  std::uint32_t nonce = 0;  // The reply echoes it, so that one cannot be forged blindly.
  std::uint32_t cookie = 0;

  Bytes encode() const;
  static std::optional<CookieDatagram> decode(std::span<const std::byte> bytes);

  friend bool operator==(const CookieDatagram&, const CookieDatagram&) = default;
};

class CookieIssuer {
 public:
  // A cookie is good for at least one period, and at most two.
  static constexpr Time period = std::chrono::seconds{10};

  CookieIssuer();

  std::uint32_t issue(const Address& client, Time now) const;
  bool accepts(std::uint32_t cookie, const Address& client, Time now) const;

 private:
  std::array<unsigned char, 16> key_{};
};

}  // namespace mastaba
