#include "net/transport/enet/cookie.hpp"

#include <enet/enet.h>

#include <bit>
#include <cstring>

#include "platform/sodium.hpp"

namespace mastaba {
namespace {

// ENet would read the first two bytes as a compressed datagram, which we never send. The last is a version.
constexpr std::array<std::uint8_t, 7> cookie_prefix{0xFF, 0xFF, 'M', 'S', 'T', 'B', 1};

// The numbers are in network byte order.
struct CookieLayout {
  std::array<std::uint8_t, 7> prefix;
  CookieDatagram::Kind kind;
  std::uint32_t nonce;
  std::uint32_t cookie;
};

}  // namespace

CookieDatagram::Bytes CookieDatagram::encode() const {
  return std::bit_cast<Bytes>(
      CookieLayout{cookie_prefix, kind, ENET_HOST_TO_NET_32(nonce), ENET_HOST_TO_NET_32(cookie)});
}

std::optional<CookieDatagram> CookieDatagram::decode(std::span<const std::byte> bytes) {
  CookieLayout read{};
  if (bytes.size() != sizeof read) return std::nullopt;
  std::memcpy(&read, bytes.data(), sizeof read);
  if (read.prefix != cookie_prefix || read.kind > Kind::Reply) return std::nullopt;
  return CookieDatagram{read.kind, ENET_NET_TO_HOST_32(read.nonce), ENET_NET_TO_HOST_32(read.cookie)};
}

CookieIssuer::CookieIssuer() {
  static_assert(sizeof key_ == crypto_shorthash_KEYBYTES);
  start_sodium();
  crypto_shorthash_keygen(key_.data());
}

std::uint32_t CookieIssuer::issue(const Address& client, Time now) const {
  const auto ip = std::bit_cast<std::array<std::int64_t, 2>>(client.ip);
  const std::array<std::int64_t, 4> input{ip[0], ip[1], client.port, (now + period) / period};
  std::array<std::uint32_t, crypto_shorthash_BYTES / 4> hash{};
  crypto_shorthash(octets(hash.data()), octets(input.data()), sizeof input, key_.data());
  return hash[0];
}

bool CookieIssuer::accepts(std::uint32_t cookie, const Address& client, Time now) const {
  return cookie == issue(client, now) || cookie == issue(client, now - period);
}

}  // namespace mastaba
