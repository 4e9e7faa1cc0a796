#pragma once

#include <openssl/hmac.h>

#include <string>

#include "server/web/webrtc/sctp.hpp"

// Packets as a browser writes them.
namespace mastaba::webrtc::test {

constexpr std::uint32_t browser_tag = 0x0B0B0B0B;
constexpr std::uint32_t browser_first_tsn = 0xFFFFFFFE;

inline Bytes bytes_of(std::string_view text) { return std::as_bytes(std::span(text)); }

inline Packet words(std::initializer_list<std::uint32_t> numbers, std::string_view tail = {}) {
  Packet value;
  for (const std::uint32_t number : numbers) add_number(value, 4, number);
  for (const std::byte byte : bytes_of(tail)) value.push_back(byte);
  return value;
}

inline Packet sctp_packet(std::uint32_t tag, int type, const Packet& value, int flags = 0) {
  Packet packet = words({5000 << 16 | 5000, tag, 0});
  add_number(packet, 1, type);
  add_number(packet, 1, flags);
  add_number(packet, 2, 4 + value.size());
  add_padded(packet, value);
  set_checksum(packet);
  return packet;
}

inline Packet init_packet() {
  return sctp_packet(0, 1, words({browser_tag, 1 << 20, 0xFFFFFFFF, browser_first_tsn}));
}
inline Packet cookie_packet(std::uint32_t tag) { return sctp_packet(tag, 10, words({tag})); }
inline Packet data_packet(std::uint32_t tag, std::uint32_t tsn, std::string_view message, int flags = 7) {
  return sctp_packet(tag, 0, words({tsn, 0, 53}, message), flags);
}

inline Packet binding_request(const std::string& user, const std::string& password) {
  const std::string name = user + ":page";
  Packet message =
      words({0x00010000, 0x2112A442, 1, 2, 3, static_cast<std::uint32_t>(0x00060000 + name.size())});
  add_padded(message, bytes_of(name));
  for (const std::uint32_t word : {0x00240004U, 1U, 0x802A0008U, 2U, 3U}) add_number(message, 4, word);
  set_number(message, 2, 2, message.size() + 4);
  Packet signature(20);
  HMAC(EVP_sha1(), password.data(), static_cast<int>(password.size()),
       reinterpret_cast<const unsigned char*>(message.data()), message.size(),
       reinterpret_cast<unsigned char*>(signature.data()), nullptr);
  add_number(message, 4, 0x00080014);
  add_padded(message, signature);
  return message;
}

}  // namespace mastaba::webrtc::test
