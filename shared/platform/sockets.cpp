#include "platform/sockets.hpp"

#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>

#include <bit>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <system_error>

namespace mastaba {
namespace {

// The arguments of recvmsg and sendmsg, for one buffer and the local address.
struct MessageWithEnds {
  MessageWithEnds(void* bytes, std::size_t length) : buffer{bytes, length} {}
  MessageWithEnds(const MessageWithEnds&) = delete;
  MessageWithEnds& operator=(const MessageWithEnds&) = delete;

  iovec buffer;
  sockaddr_in remote{};
  alignas(cmsghdr) std::array<std::byte, CMSG_SPACE(sizeof(in_pktinfo))> control{};
  msghdr header{.msg_name = &remote,
                .msg_namelen = sizeof remote,
                .msg_iov = &buffer,
                .msg_iovlen = 1,
                .msg_control = control.data(),
                .msg_controllen = control.size()};
};

}  // namespace

void ignore_unreachable_ports(SocketHandle /*socket*/) {}

std::size_t socket_receive_buffer_bytes(SocketHandle socket) {
  int bytes = 0;
  socklen_t length = sizeof bytes;
  ::getsockopt(socket, SOL_SOCKET, SO_RCVBUF, &bytes, &length);
  return bytes / 2;  // Linux doubles the request to allow for its own bookkeeping
}

std::optional<std::size_t> next_datagram_bytes(SocketHandle socket) {
  const ssize_t bytes = ::recv(socket, nullptr, 0, MSG_PEEK | MSG_TRUNC | MSG_DONTWAIT);
  if (bytes < 0) return std::nullopt;
  return bytes;
}

void wait_for_socket(SocketHandle socket, bool wants_to_write, std::chrono::milliseconds timeout) {
  pollfd wanted{.fd = socket, .events = static_cast<short>(POLLIN | (wants_to_write ? POLLOUT : 0))};
  ::poll(&wanted, 1, static_cast<int>(timeout.count()));
}

void report_local_addresses(SocketHandle socket) {
  const int on = 1;
  ::setsockopt(socket, IPPROTO_IP, IP_PKTINFO, &on, sizeof on);
}

std::optional<std::size_t> receive_with_ends(SocketHandle socket, std::span<std::byte> buffer,
                                             DatagramEnds& ends) {
  MessageWithEnds message(buffer.data(), buffer.size());
  const ssize_t bytes = ::recvmsg(socket, &message.header, MSG_DONTWAIT);
  if (bytes < 0) return std::nullopt;
  in_pktinfo info{};
  const cmsghdr* control = CMSG_FIRSTHDR(&message.header);
  if (control != nullptr && control->cmsg_level == IPPROTO_IP && control->cmsg_type == IP_PKTINFO)
    std::memcpy(&info, CMSG_DATA(control), sizeof info);
  ends = {info.ipi_spec_dst.s_addr, message.remote.sin_addr.s_addr, ntohs(message.remote.sin_port)};
  return bytes;
}

std::size_t send_with_ends(SocketHandle socket, std::span<const std::byte> bytes, const DatagramEnds& ends) {
  MessageWithEnds message(const_cast<std::byte*>(bytes.data()), bytes.size());
  message.remote.sin_family = AF_INET;
  message.remote.sin_addr.s_addr = ends.remote_ip;
  message.remote.sin_port = htons(ends.remote_port);
  in_pktinfo info{};
  info.ipi_spec_dst.s_addr = ends.local_ip;
  cmsghdr* control = CMSG_FIRSTHDR(&message.header);
  control->cmsg_level = IPPROTO_IP;
  control->cmsg_type = IP_PKTINFO;
  control->cmsg_len = CMSG_LEN(sizeof info);
  std::memcpy(CMSG_DATA(control), &info, sizeof info);
  const ssize_t sent = ::sendmsg(socket, &message.header, MSG_DONTWAIT);
  return sent < 0 ? 0 : sent;
}

std::set<std::array<std::uint8_t, 4>> broadcast_addresses() {
  std::set<std::array<std::uint8_t, 4>> addresses;
  ifaddrs* first = nullptr;
  if (::getifaddrs(&first) != 0) return addresses;
  const auto word = [](const sockaddr* address) {
    return std::bit_cast<sockaddr_in>(*address).sin_addr.s_addr;
  };
  constexpr unsigned wanted = IFF_RUNNING | IFF_BROADCAST;
  for (const ifaddrs* one = first; one != nullptr; one = one->ifa_next) {
    const bool is_ipv4 = one->ifa_addr != nullptr && one->ifa_addr->sa_family == AF_INET;
    if (!is_ipv4 || (one->ifa_flags & wanted) != wanted) continue;
    // It is made from the mask, since an address that was added by hand often names no broadcast address.
    addresses.insert(
        std::bit_cast<std::array<std::uint8_t, 4>>(word(one->ifa_addr) | ~word(one->ifa_netmask)));
  }
  ::freeifaddrs(first);
  return addresses;
}

std::optional<std::array<std::uint8_t, 4>> default_gateway() {
  std::ifstream routes("/proc/net/route");
  for (std::string line; std::getline(routes, line);) {
    std::uint32_t destination = 0;
    std::uint32_t gateway = 0;
    std::sscanf(line.c_str(), "%*s %x %x", &destination, &gateway);
    if (destination == 0 && gateway != 0) return std::bit_cast<std::array<std::uint8_t, 4>>(gateway);
  }
  return std::nullopt;
}

std::string last_socket_error() { return std::generic_category().message(errno); }

void forget_socket_error() { errno = 0; }

bool socket_call_failed() { return errno != 0 && errno != EAGAIN; }

}  // namespace mastaba
