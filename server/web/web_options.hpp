#pragma once

#include <atomic>
#include <filesystem>
#include <memory>
#include <vector>

#include "net/transport/limits.hpp"
#include "platform/log.hpp"

namespace mastaba {

struct WebOptions {
  std::filesystem::path folder;  // that is served
  Address address;  // for TCP; 0.0.0.0 takes IPv6 too, and port 0 picks one that is free for UDP as well
  std::uint16_t webrtc_port = 0;          // for UDP, at the same IP address
  ListenLimits limits;                    // for WebSockets
  std::vector<Address> proxies;           // whose X-Forwarded-For is believed
  std::vector<Address> public_addresses;  // at which browsers reach the UDP port, where they cannot tell
  std::optional<std::uint16_t> public_webrtc_port = {};  // if it is mapped to another
  Time request_timeout = std::chrono::seconds{10};
  Log log;
};

// What the network's thread and the tick's have to tell each other of one WebSocket.
using SocketId = std::uint64_t;
struct SocketState {
  std::atomic<std::size_t> unsent_reliable_bytes = 0;  // the tick adds to it
  std::atomic<bool> uses_channel = false;
};

struct WebEvent {
  enum class Kind : std::uint8_t { Connected, Reliable, Unreliable, Query, Closed };

  Kind kind = Kind::Closed;
  SocketId socket = 0;
  std::vector<std::byte> bytes = {};
  Address from = {};                        // of Connected and Query
  std::shared_ptr<SocketState> state = {};  // of Connected
};

struct WebOrder {
  enum class Kind : std::uint8_t { Reliable, Unreliable, Answer, Keep, Close };

  Kind kind = Kind::Close;
  SocketId socket = 0;
  std::vector<std::byte> bytes = {};
};

}  // namespace mastaba
