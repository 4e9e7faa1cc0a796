#pragma once

#include "net/transport/transport.hpp"
#include "sim/invariant.hpp"

// The limits that the real and the simulated transport share.
namespace mastaba {

constexpr Time connect_timeout = std::chrono::seconds{8};
constexpr Time half_open_timeout = std::chrono::seconds{5};  // for a newcomer to finish the handshake
constexpr Time silence_timeout = std::chrono::seconds{10};
constexpr Time close_timeout = std::chrono::seconds{3};  // for a closed peer to acknowledge the last messages

// A peer with more than this unacknowledged is closed.
constexpr std::size_t max_unacknowledged_bytes = std::size_t{256} * 1024;
constexpr std::size_t max_unacknowledged_messages = 4096;

// Past this many, the oldest attempt to connect fails and gives way to the new one.
constexpr std::size_t max_connection_attempts = 16;

// Whom a listening transport lets in. One that is turned away hears nothing, and its attempt times out,
// so leave room above the number of players for those who are to be told that the game is full.
struct ListenLimits {
  std::size_t max_peers = 256;        // at most 4095; an unused slot costs 500 bytes and no time
  std::size_t max_peers_per_ip = 64;  // connections that are opening or closing count too
  bool limit_loopback = false;        // whether max_peers_per_ip holds for loopback as well
  // Each peer may send this many of each delivery. TransportInbox says what becomes of the rest.
  std::size_t max_messages_per_tick = 64;
  // With no slot free, a newcomer evicts a peer that Transport::keep has not named. Only ENet does this.
  bool evicts_pending_peers = false;
  std::optional<Address> gateway;  // max_peers_per_ip does not hold for it, since a proxy may hide many there

  // Whether there is room for one more, given the slots in use in all and by the newcomer's IP address.
  bool admits(const Address& newcomer, std::size_t peers, std::size_t peers_of_ip) const;
  // Throws InputError for a limit out of range.
  void check() const;
};

// Counts reliable messages that wait, to be acknowledged or to be polled.
struct Backlog {
  std::size_t bytes = 0;
  std::size_t messages = 0;

  bool has_room_for(std::size_t message_bytes) const {
    return bytes + message_bytes <= max_unacknowledged_bytes && messages < max_unacknowledged_messages;
  }
  void add(std::size_t message_bytes) {
    bytes += message_bytes;
    ++messages;
  }
  void remove(std::size_t message_bytes) {
    invariant(messages > 0 && bytes >= message_bytes, "a backlog loses only what was added to it");
    bytes -= message_bytes;
    --messages;
  }
};

// Throws std::length_error past max_sealed_bytes: splitting is the sender's job.
void check_message_size(std::span<const std::byte> message);

}  // namespace mastaba
