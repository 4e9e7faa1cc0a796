#include "net/transport/enet/wildcard_socket.hpp"

#include <enet/enet.h>

#include <list>

namespace mastaba {
namespace {

// Lets a socket share its port, for only as long as it takes to bind another. Otherwise any program could
// take the port's datagrams.
class PortSharing {
 public:
  explicit PortSharing(SocketHandle socket) : socket_(socket) {
    enet_socket_set_option(socket_, ENET_SOCKOPT_REUSEADDR, 1);
  }
  PortSharing(const PortSharing&) = delete;
  PortSharing& operator=(const PortSharing&) = delete;
  ~PortSharing() { enet_socket_set_option(socket_, ENET_SOCKOPT_REUSEADDR, 0); }

 private:
  SocketHandle socket_;
};

}  // namespace

WildcardSocket::WildcardSocket(std::uint16_t port) {
  // Some systems, such as gVisor, let a port be shared only if that was allowed when it was first bound. A
  // socket that allows it cannot tell that the port is in use, so one that does not goes first.
  const Address free_address = UdpSocket(Address{any_ipv4_port.ip, port}).address();
  const PortSharing sharing(socket());
  report_local_addresses(socket());
  address_ = bind_socket(socket(), free_address);
}

void WildcardSocket::bind_beside(SocketHandle other_socket, const Address& local,
                                 std::span<const SocketHandle> neighbours) const {
  // Wine binds each of them to every address, with a filter.
  const std::list<PortSharing> all(neighbours.begin(), neighbours.end());
  const PortSharing ours(socket());
  const PortSharing theirs(other_socket);
  bind_socket(other_socket, {local.ip, address_.port});
}

std::optional<WildcardSocket::Datagram> WildcardSocket::receive() {
  DatagramEnds ends;
  const std::optional<std::size_t> length = receive_with_ends(socket(), buffer_, ends);
  if (!length) return std::nullopt;
  return Datagram{from_ipv4_word(ends.remote_ip, ends.remote_port),
                  from_ipv4_word(ends.local_ip, address_.port),
                  std::span(buffer_).first(*length > max_datagram_bytes ? 0 : *length)};
}

std::size_t WildcardSocket::reply(const Datagram& request, std::span<const std::byte> bytes) const {
  return send_with_ends(socket(), bytes, {ipv4_word(request.to), ipv4_word(request.from), request.from.port});
}

}  // namespace mastaba
