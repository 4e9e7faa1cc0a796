#include "net/transport/enet/cookie.hpp"

#include <sodium/crypto_shorthash.h>

#include <algorithm>
#include <bit>

#include "net/transport/enet/udp_socket.hpp"

namespace mastaba {
namespace {

// To ENet the first two bytes would announce compression, which is never on. The last is a version.
constexpr std::array<std::uint8_t, 7> cookie_prefix{0xFF, 0xFF, 'M', 'S', 'T', 'B', 1};
constexpr std::size_t cookie_kind_offset = 7;
constexpr std::size_t cookie_nonce_offset = 8;
constexpr std::size_t cookie_value_offset = 12;

void put_big_endian(std::span<std::byte> into, std::uint32_t value) {
  for (std::size_t i = 0; i < 4; ++i) into[i] = static_cast<std::byte>(value >> (24 - 8 * i));
}

std::uint32_t get_big_endian(std::span<const std::byte> from) {
  std::uint32_t value = 0;
  for (const std::byte byte : from.first(4)) value = value << 8 | std::to_integer<std::uint32_t>(byte);
  return value;
}

}  // namespace

CookieDatagram::Bytes CookieDatagram::encode() const {
  Bytes bytes{};
  std::ranges::copy(std::as_bytes(std::span{cookie_prefix}), bytes.begin());
  bytes[cookie_kind_offset] = static_cast<std::byte>(kind);
  put_big_endian(std::span{bytes}.subspan(cookie_nonce_offset), nonce);
  put_big_endian(std::span{bytes}.subspan(cookie_value_offset), cookie);
  return bytes;
}

std::optional<CookieDatagram> CookieDatagram::decode(std::span<const std::byte> bytes) {
  if (bytes.size() != sizeof(Bytes)) return std::nullopt;
  if (!std::ranges::equal(bytes.first(cookie_prefix.size()), std::as_bytes(std::span{cookie_prefix})))
    return std::nullopt;
  const auto kind = static_cast<Kind>(bytes[cookie_kind_offset]);
  if (kind != Kind::Request && kind != Kind::Reply) return std::nullopt;
  return CookieDatagram{kind, get_big_endian(bytes.subspan(cookie_nonce_offset)),
                        get_big_endian(bytes.subspan(cookie_value_offset))};
}

CookieIssuer::CookieIssuer() {
  static_assert(sizeof key_ == crypto_shorthash_KEYBYTES);
  start_network_libraries();
  crypto_shorthash_keygen(key_.data());
}

std::uint32_t CookieIssuer::issue(const Address& client, Time now) const {
  const auto ip = std::bit_cast<std::array<std::int64_t, 2>>(client.ip);
  const std::array<std::int64_t, 4> facts{ip[0], ip[1], client.port, (now + period) / period};
  const auto input = std::bit_cast<std::array<unsigned char, sizeof facts>>(facts);
  std::array<unsigned char, crypto_shorthash_BYTES> hash{};
  crypto_shorthash(hash.data(), input.data(), input.size(), key_.data());
  return get_big_endian(std::as_bytes(std::span{hash}));
}

bool CookieIssuer::accepts(std::uint32_t cookie, const Address& client, Time now) const {
  return cookie == issue(client, now) || cookie == issue(client, now - period);
}

}  // namespace mastaba
