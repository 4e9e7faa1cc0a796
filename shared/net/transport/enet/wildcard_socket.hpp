#pragma once

#include <array>

#include "net/transport/enet/udp_socket.hpp"
#include "net/transport/transport.hpp"

namespace mastaba {

// A UDP port on every present and future address of this machine. It replies from the one that was asked.
class WildcardSocket {
 public:
  struct Datagram {
    Address from;
    Address to;                        // for a broadcast, this machine's address on that network
    std::span<const std::byte> bytes;  // valid until the next receive; empty if over max_datagram_bytes
  };

  // Port 0 picks a free one. Throws InputError with the cause, as when the port is in use at any address.
  explicit WildcardSocket(std::uint16_t port);

  SocketHandle socket() const { return socket_.handle(); }
  const Address& address() const { return address_; }

  // Binds another socket to the same port at one address, whose datagrams it gets from then on. `neighbours`
  // are those that were bound so before. Throws InputError with the cause.
  void bind_beside(SocketHandle other_socket, const Address& local,
                   std::span<const SocketHandle> neighbours) const;

  std::optional<Datagram> receive();
  // Returns the bytes sent, which are none after a failure.
  std::size_t reply(const Datagram& request, std::span<const std::byte> bytes) const;

 private:
  UdpSocket socket_;
  Address address_;
  std::array<std::byte, max_datagram_bytes + 1> buffer_{};
};

}  // namespace mastaba
