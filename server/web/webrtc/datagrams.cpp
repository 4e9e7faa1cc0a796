#include "server/web/webrtc/datagrams.hpp"

#include <netinet/in.h>
#include <sys/socket.h>

#include <array>
#include <cstring>

namespace mastaba::webrtc {
namespace {

constexpr std::size_t ipv4_place = 12;

struct alignas(cmsghdr) Ancillary {
  std::array<char, CMSG_SPACE(sizeof(in6_pktinfo))> bytes{};
};

union SocketAddress {
  sockaddr_in6 ipv6;
  sockaddr_in ipv4;
};

Address address_of(const in_addr& ip, std::uint16_t port) {
  Address address = Address::ipv4({}, port);
  std::memcpy(&address.ip[ipv4_place], &ip, sizeof ip);
  return address;
}

Address address_of(const in6_addr& ip, std::uint16_t port) {
  Address address{.port = port};
  std::memcpy(address.ip.data(), &ip, sizeof ip);
  return address;
}

template <class Info>
Info info_in(const cmsghdr& header) {
  Info info{};
  std::memcpy(&info, CMSG_DATA(&header), sizeof info);
  return info;
}

template <class Info>
void attach(msghdr& message, int level, int type, const Info& info) {
  message.msg_controllen = CMSG_SPACE(sizeof info);
  auto* const header = static_cast<cmsghdr*>(message.msg_control);
  header->cmsg_level = level;
  header->cmsg_type = type;
  header->cmsg_len = CMSG_LEN(sizeof info);
  std::memcpy(CMSG_DATA(header), &info, sizeof info);
}

}  // namespace

void ask_for_local_addresses(int socket, bool is_ipv6) {
  const int on = 1;
  ::setsockopt(socket, is_ipv6 ? IPPROTO_IPV6 : IPPROTO_IP, is_ipv6 ? IPV6_RECVPKTINFO : IP_PKTINFO, &on,
               sizeof on);
}

std::optional<Arrival> receive_datagram(int socket, std::span<std::byte> buffer) {
  SocketAddress from{};
  Ancillary ancillary;
  iovec piece{buffer.data(), buffer.size()};
  msghdr message{.msg_name = &from,
                 .msg_namelen = sizeof from,
                 .msg_iov = &piece,
                 .msg_iovlen = 1,
                 .msg_control = ancillary.bytes.data(),
                 .msg_controllen = ancillary.bytes.size()};
  const ssize_t size = ::recvmsg(socket, &message, MSG_DONTWAIT);
  if (size < 0) return std::nullopt;
  const bool is_ipv6 = from.ipv6.sin6_family == AF_INET6;
  Path path{.remote = is_ipv6 ? address_of(from.ipv6.sin6_addr, ntohs(from.ipv6.sin6_port))
                              : address_of(from.ipv4.sin_addr, ntohs(from.ipv4.sin_port))};
  if (const cmsghdr* header = CMSG_FIRSTHDR(&message)) {
    path.local = is_ipv6 ? address_of(info_in<in6_pktinfo>(*header).ipi6_addr, 0)
                         : address_of(info_in<in_pktinfo>(*header).ipi_addr, 0);
  }
  return Arrival{path, buffer.first(static_cast<std::size_t>(size))};
}

void send_on_path(int socket, bool is_ipv6, const Path& path, Bytes datagram) {
  SocketAddress to{};
  Ancillary ancillary;
  iovec piece{const_cast<std::byte*>(datagram.data()), datagram.size()};
  msghdr message{.msg_name = &to,
                 .msg_namelen = sizeof to,
                 .msg_iov = &piece,
                 .msg_iovlen = 1,
                 .msg_control = ancillary.bytes.data()};
  if (is_ipv6) {
    to.ipv6 = {.sin6_family = AF_INET6, .sin6_port = htons(path.remote.port)};
    std::memcpy(&to.ipv6.sin6_addr, path.remote.ip.data(), sizeof(in6_addr));
    in6_pktinfo source{};
    std::memcpy(&source.ipi6_addr, path.local.ip.data(), sizeof(in6_addr));
    attach(message, IPPROTO_IPV6, IPV6_PKTINFO, source);
  } else {
    to.ipv4 = {.sin_family = AF_INET, .sin_port = htons(path.remote.port)};
    std::memcpy(&to.ipv4.sin_addr, &path.remote.ip[ipv4_place], sizeof(in_addr));
    in_pktinfo source{};
    std::memcpy(&source.ipi_spec_dst, &path.local.ip[ipv4_place], sizeof(in_addr));
    attach(message, IPPROTO_IP, IP_PKTINFO, source);
  }
  ::sendmsg(socket, &message, MSG_DONTWAIT);
}

}  // namespace mastaba::webrtc
