#include "net/transport/enet/udp_socket.hpp"

#include <enet/enet.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>

#include "platform/block_pool.hpp"
#include "sim/input_error.hpp"

namespace mastaba {

namespace {

// Its fields have another order on Windows.
ENetBuffer enet_buffer_of(std::span<const std::byte> bytes) {
  ENetBuffer buffer{};
  buffer.data = const_cast<std::byte*>(bytes.data());
  buffer.dataLength = bytes.size();
  return buffer;
}

}  // namespace

std::uint32_t ipv4_word(const Address& address) {
  return std::bit_cast<std::uint32_t>(
      std::array{address.ip[12], address.ip[13], address.ip[14], address.ip[15]});
}

Address from_ipv4_word(std::uint32_t word, std::uint16_t port) {
  return Address::ipv4(std::bit_cast<std::array<std::uint8_t, 4>>(word), port);
}

Address server_destination(const Address& server) {
  const auto refuse = [&](const char* cause) {
    throw InputError(fmt::format("cannot connect to {}: {}", server.text(), cause));
  };
  if (!server.is_ipv4()) refuse("only IPv4 is supported");
  if (server.port == 0) refuse("no server listens on port 0");
  if (server.ip[12] >= 224) refuse("it is not the address of a single machine");
  return ipv4_word(server) == ENET_HOST_ANY ? Address{any_loopback_port.ip, server.port} : server;
}

void start_enet() {
  static const ENetCallbacks memory{pool_allocate, pool_free};
  static const bool started = enet_initialize_with_callbacks(ENET_VERSION, &memory) == 0;
  if (!started) throw std::runtime_error("cannot start ENet");
}

Address local_address(SocketHandle socket) {
  ENetAddress address{};
  enet_socket_get_address(socket, &address);
  return from_ipv4_word(address.host, address.port);
}

Address bind_socket(SocketHandle socket, const Address& address) {
  if (!address.is_ipv4())
    throw InputError(fmt::format("cannot listen on {}: only IPv4 is supported", address.text()));
  const ENetAddress wanted{ipv4_word(address), address.port};
  if (enet_socket_bind(socket, &wanted) < 0) {
    const std::string cause = last_socket_error();
    throw InputError(fmt::format("cannot listen on {}: {}", address.text(), cause));
  }
  return local_address(socket);
}

std::size_t send_datagram(SocketHandle socket, const Address& to, std::span<const std::byte> bytes) {
  const ENetAddress address{ipv4_word(to), to.port};
  const ENetBuffer buffer = enet_buffer_of(bytes);
  return std::max(0, enet_socket_send(socket, &address, &buffer, 1));
}

UdpSocket::UdpSocket() {
  start_enet();
  socket_ = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
  if (socket_ == ENET_SOCKET_NULL) throw InputError("cannot open a UDP socket: " + last_socket_error());
  ignore_unreachable_ports(socket_);
  enet_socket_set_option(socket_, ENET_SOCKOPT_NONBLOCK, 1);
  enet_socket_set_option(socket_, ENET_SOCKOPT_RCVBUF, ENET_HOST_RECEIVE_BUFFER_SIZE);
}

// Delegating makes the destructor close the socket if binding throws.
UdpSocket::UdpSocket(const Address& address) : UdpSocket() { address_ = bind_socket(socket_, address); }

UdpSocket::~UdpSocket() { enet_socket_destroy(socket_); }

void UdpSocket::allow_broadcast() const { enet_socket_set_option(socket_, ENET_SOCKOPT_BROADCAST, 1); }

std::optional<UdpSocket::Datagram> UdpSocket::receive() const {
  std::array<std::byte, ENET_PROTOCOL_MAXIMUM_MTU> bytes;
  ENetBuffer buffer = enet_buffer_of(bytes);
  ENetAddress from{};
  const int length = enet_socket_receive(socket_, &from, &buffer, 1);
  if (length <= 0) return std::nullopt;
  return Datagram{from_ipv4_word(from.host, from.port), {bytes.begin(), bytes.begin() + length}};
}

}  // namespace mastaba
