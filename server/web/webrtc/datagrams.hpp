#pragma once

#include "server/web/webrtc/data_channels.hpp"

// Datagrams with both their addresses, on a socket of IPv4 or of IPv6. Neither function waits.
namespace mastaba::webrtc {

// Call it once, before the others.
void ask_for_local_addresses(int socket, bool is_ipv6);

struct Arrival {
  Path path;
  Bytes datagram;  // in the buffer
};
std::optional<Arrival> receive_datagram(int socket, std::span<std::byte> buffer);
// A datagram that cannot be sent is lost, like any other.
void send_on_path(int socket, bool is_ipv6, const Path& path, Bytes datagram);

}  // namespace mastaba::webrtc
