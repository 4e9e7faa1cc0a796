#pragma once

#include <bitset>

#include "net/secure/noise.hpp"
#include "net/transport/transport.hpp"

namespace mastaba {

// Room for one message, aligned for FlatBuffers.
struct alignas(8) MessageBuffer : std::array<std::byte, max_sealed_bytes> {};

// One connection's encryption after the handshake. Reliable messages arrive in order, so their nonce is not
// sent. An unreliable one starts with the low 16 bits of its own, and is accepted once.
class SecureChannel {
 public:
  // An unreliable message that is overtaken by this many is dropped.
  static constexpr std::size_t replay_window = 256;

  enum class Verdict : std::uint8_t { Authentic, Repeated, Forged };
  struct Opened {
    Verdict verdict = Verdict::Forged;
    Bytes plain;
  };

  explicit SecureChannel(const noise::Agreement& agreement)
      : send_key_(agreement.send_key), receive_key_(agreement.receive_key) {}

  // Both return a part of `buffer`. The first throws std::length_error past max_message_bytes.
  Bytes seal(Delivery delivery, Bytes plain, MessageBuffer& buffer);
  Opened open(Delivery delivery, Bytes sealed, MessageBuffer& buffer);

 private:
  Opened open_unreliable(Bytes sealed, MessageBuffer& buffer);

  Key send_key_;
  Key receive_key_;
  std::uint64_t reliable_sent_ = 0;
  std::uint64_t reliable_received_ = 0;
  std::uint64_t unreliable_sent_ = 0;
  std::uint64_t newest_received_ = 0;
  std::bitset<replay_window> received_;  // bit n stands for newest_received_ - n
};

}  // namespace mastaba
