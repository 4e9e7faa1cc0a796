#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

// STUN and SCTP share these: numbers with the highest byte first, and parts that are padded to four bytes.
namespace mastaba::webrtc {

using Bytes = std::span<const std::byte>;
using Packet = std::vector<std::byte>;

// The bytes must be there.
inline std::uint32_t number_at(Bytes bytes, std::size_t place, std::size_t size) {
  std::uint32_t number = 0;
  for (const std::byte byte : bytes.subspan(place, size))
    number = number << 8 | std::to_integer<std::uint32_t>(byte);
  return number;
}

inline void set_number(Packet& packet, std::size_t place, std::size_t size, std::size_t number) {
  for (std::size_t byte = 0; byte < size; ++byte)
    packet[place + byte] = static_cast<std::byte>(number >> (8 * (size - 1 - byte)));
}

inline void add_number(Packet& packet, std::size_t size, std::size_t number) {
  packet.resize(packet.size() + size);
  set_number(packet, packet.size() - size, size, number);
}

constexpr std::size_t padded(std::size_t size) { return (size + 3) / 4 * 4; }

inline void add_padded(Packet& packet, Bytes bytes) {
  packet.insert(packet.end(), bytes.begin(), bytes.end());
  packet.resize(padded(packet.size()));
}

// Unpredictable.
Packet random_bytes(std::size_t count);

}  // namespace mastaba::webrtc
