#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "net/transport/address.hpp"

namespace mastaba {

// Monotonic time since an arbitrary start. Networking code is handed it and never reads a clock.
using Time = std::chrono::microseconds;

// Names one connection of one transport, and is never used again.
enum class PeerId : std::uint64_t {};

enum class Delivery : std::uint8_t {
  Reliable,    // once and in order
  Unreliable,  // may be lost, repeated or overtaken, and never waits for a reliable message
};

constexpr std::size_t max_datagram_bytes = 1200;
// A message of this size fits one datagram with every header. Senders split what is larger.
constexpr std::size_t max_message_bytes = 1120;
// Encryption adds to a message, so the transports below it take this much.
constexpr std::size_t max_sealed_bytes = max_message_bytes + 24;

struct TransportEvent {
  enum class Kind : std::uint8_t { Connected, Message, Closed };

  Kind kind = Kind::Closed;  // a connection attempt that fails is Closed without having been Connected
  PeerId peer{};
  Delivery delivery = Delivery::Reliable;
  std::span<const std::byte> message;  // aligned to 8 bytes, and valid until the next poll
};

// Totals in UDP payload bytes, the transport's own headers included.
struct Traffic {
  std::uint64_t sent_bytes = 0;
  std::uint64_t received_bytes = 0;
  std::uint64_t dropped_datagrams = 0;  // malformed, or refused by a limit
  // Well formed, but for a connection that is not held. Each disconnect and each restart leaves a few.
  std::uint64_t stray_datagrams = 0;
};

// Connections that carry messages. Each tick, its owner calls service, polls until empty, sends and flushes.
class Transport {
 public:
  virtual ~Transport() = default;

  // For clients only. What is sent before the Connected event is discarded.
  virtual PeerId connect(const Address& server) = 0;
  // Delivers the reliable messages already sent, for a short while. No more events come for this peer.
  virtual void close(PeerId peer) = 0;
  // For servers: the peer has been admitted, and must not give way to newcomers when the slots run out.
  virtual void keep(PeerId /*peer*/) {}

  // Takes in what has arrived, and repeats what was lost.
  virtual void service(Time now) = 0;
  virtual std::optional<TransportEvent> poll() = 0;

  // Does nothing for a closed peer. One that leaves too much unacknowledged is closed, with an event.
  // Throws std::length_error for a message over its limit.
  virtual void send(PeerId peer, Delivery delivery, std::span<const std::byte> message) = 0;
  virtual void flush() = 0;
  // A hint that something is about to be sent to this peer.
  virtual void prefetch(PeerId /*peer*/) const {}

  virtual Address address_of(PeerId peer) const = 0;
  // What carries its unreliable messages now, as the admin API names it.
  virtual std::string_view carrier_of(PeerId /*peer*/) const { return "udp"; }
  // Reliable bytes that the peer has yet to acknowledge, by which a large transfer paces itself.
  virtual std::size_t unacknowledged_bytes(PeerId peer) const = 0;
  virtual Traffic traffic() const = 0;
};

}  // namespace mastaba
