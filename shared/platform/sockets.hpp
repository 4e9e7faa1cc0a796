#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>

// The socket calls that ENet's own functions lack.
namespace mastaba {

#ifdef _WIN32
using SocketHandle = std::uintptr_t;
#else
using SocketHandle = int;
#endif

// Keeps one peer's closed port from failing the socket's next read, as it would on Windows.
void ignore_unreachable_ports(SocketHandle socket);

// The size that was granted, which the system may have clipped without an error.
std::size_t socket_receive_buffer_bytes(SocketHandle socket);

// The length of the next datagram, which stays queued. Nothing if none waits.
std::optional<std::size_t> next_datagram_bytes(SocketHandle socket);

// Returns when the socket can be read, or written if that is wanted too, and after the timeout at the latest.
void wait_for_socket(SocketHandle socket, bool wants_to_write, std::chrono::milliseconds timeout);

// Both endpoints of a datagram. The IPv4 addresses are in network order.
struct DatagramEnds {
  std::uint32_t local_ip = 0;
  std::uint32_t remote_ip = 0;
  std::uint16_t remote_port = 0;
};

// Prepares a socket that is bound to every address for receive_with_ends.
void report_local_addresses(SocketHandle socket);
// Returns how much of the buffer the next datagram has filled. Nothing if none waits.
std::optional<std::size_t> receive_with_ends(SocketHandle socket, std::span<std::byte> buffer,
                                             DatagramEnds& ends);
// Returns the bytes sent, which are none after a failure.
std::size_t send_with_ends(SocketHandle socket, std::span<const std::byte> bytes, const DatagramEnds& ends);

// The broadcast address of each IPv4 network that this machine is on.
std::set<std::array<std::uint8_t, 4>> broadcast_addresses();

// The IPv4 router of the default route, if there is one.
std::optional<std::array<std::uint8_t, 4>> default_gateway();

// Why this thread's last socket call failed.
std::string last_socket_error();
// For a library that does not say whether its last socket call failed: call the first before it, and the
// second after it. A call that would have blocked has not failed.
void forget_socket_error();
bool socket_call_failed();

}  // namespace mastaba
