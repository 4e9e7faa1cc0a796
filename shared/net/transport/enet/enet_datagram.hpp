#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace mastaba {

// Unreliable packets are unsequenced, so they never wait for a lost reliable one. Those on the reliable
// channel are the fragments and probes of Framing.
constexpr std::size_t enet_channel_count = 2;
constexpr std::uint8_t enet_reliable_channel = 0;
constexpr std::uint8_t enet_message_channel = 1;  // for whole unreliable messages

// What must be known of a datagram to decide whether ENet may see it.
struct EnetDatagram {
  std::optional<std::size_t> slot;  // the receiver's; a request to connect has none
  std::uint8_t session = 0;
  std::optional<std::uint32_t> connect_id;  // of a request to connect, or of its answer
  std::uint32_t cookie = 0;

  // Nothing if it is malformed, or holds what our own transport never sends: ENet's fragments, compression,
  // large messages, or settings for the MTU, the bandwidth and the throttle.
  static std::optional<EnetDatagram> inspect(std::span<const std::byte> bytes);
};

}  // namespace mastaba
