#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "net/transport/address.hpp"
#include "platform/sockets.hpp"

namespace mastaba {

constexpr Address any_loopback_port = Address::ipv4({127, 0, 0, 1}, 0);
constexpr Address any_ipv4_port = Address::ipv4({0, 0, 0, 0}, 0);

// An IPv4 address as sockets hold it: four bytes in network order.
std::uint32_t ipv4_word(const Address& address);
Address from_ipv4_word(std::uint32_t word, std::uint16_t port);

// Where to send in order to reach a server: 0.0.0.0, as a server's log has it, means this machine.
// Throws InputError for an address that no server can have.
Address server_destination(const Address& server);

// Prepares ENet for use. It may be called any number of times.
void start_enet();

Address local_address(SocketHandle socket);
// Returns the address with the port that was picked. Throws InputError with the cause.
Address bind_socket(SocketHandle socket, const Address& address);
// Returns the bytes sent, which are none after a failure.
std::size_t send_datagram(SocketHandle socket, const Address& to, std::span<const std::byte> bytes);

// A UDP socket that never blocks.
class UdpSocket {
 public:
  struct Datagram {
    Address from;
    std::vector<std::byte> bytes;
  };

  // These throw InputError with the cause. The first leaves it to be bound through its handle.
  UdpSocket();
  explicit UdpSocket(const Address& address);
  UdpSocket(const UdpSocket&) = delete;
  UdpSocket& operator=(const UdpSocket&) = delete;
  ~UdpSocket();

  SocketHandle handle() const { return socket_; }
  const Address& address() const { return address_; }
  void allow_broadcast() const;
  void send(const Address& to, std::span<const std::byte> bytes) const { send_datagram(socket_, to, bytes); }
  std::optional<Datagram> receive() const;

 private:
  SocketHandle socket_;
  Address address_;
};

}  // namespace mastaba
