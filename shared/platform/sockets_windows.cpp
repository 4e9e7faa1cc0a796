#include "platform/sockets.hpp"

#include <ws2tcpip.h>

#include <bit>
#include <cstring>
#include <mutex>
#include <system_error>
#include <vector>

#include "platform/clock.hpp"

// These need Winsock's header before them.
#include <iphlpapi.h>
#include <mswsock.h>

namespace mastaba {
namespace {

// The arguments of WSARecvMsg and WSASendMsg, for one buffer and the local address.
struct MessageWithEnds {
  MessageWithEnds(void* bytes, std::size_t length)
      : buffer{static_cast<ULONG>(length), static_cast<char*>(bytes)} {}
  MessageWithEnds(const MessageWithEnds&) = delete;
  MessageWithEnds& operator=(const MessageWithEnds&) = delete;

  WSABUF buffer;
  sockaddr_in remote{};
  alignas(WSACMSGHDR) std::array<char, WSA_CMSG_SPACE(sizeof(IN_PKTINFO))> control{};
  WSAMSG header{.name = reinterpret_cast<sockaddr*>(&remote),
                .namelen = sizeof remote,
                .lpBuffers = &buffer,
                .dwBufferCount = 1,
                .Control = {static_cast<ULONG>(control.size()), control.data()}};
};

std::vector<MIB_IPADDRROW> read_own_addresses() {
  ULONG bytes = 0;
  ::GetIpAddrTable(nullptr, &bytes, FALSE);
  std::vector<std::byte> memory(bytes);
  auto* table = reinterpret_cast<MIB_IPADDRTABLE*>(memory.data());
  if (bytes == 0 || ::GetIpAddrTable(table, &bytes, FALSE) != NO_ERROR) return {};
  const MIB_IPADDRROW* rows = table->table;
  return {rows, rows + table->dwNumEntries};
}

// Windows tells where a datagram was sent to, and a reply cannot come from a broadcast address.
std::uint32_t address_to_reply_from(const IN_PKTINFO& info) {
  static std::mutex mutex;
  static std::vector<MIB_IPADDRROW> own_addresses;
  static std::chrono::microseconds stale_at{};
  const std::scoped_lock lock(mutex);
  if (monotonic_now() >= stale_at) {
    own_addresses = read_own_addresses();
    stale_at = monotonic_now() + std::chrono::seconds{1};
  }
  const std::uint32_t asked = info.ipi_addr.s_addr;
  for (const MIB_IPADDRROW& own : own_addresses) {
    const bool is_its_broadcast = asked == INADDR_BROADCAST || asked == (own.dwAddr | ~own.dwMask);
    if (own.dwIndex == info.ipi_ifindex && is_its_broadcast) return own.dwAddr;
  }
  return asked;
}

}  // namespace

void ignore_unreachable_ports(SocketHandle socket) {
  BOOL reports = FALSE;
  DWORD bytes = 0;
  ::WSAIoctl(socket, SIO_UDP_CONNRESET, &reports, sizeof reports, nullptr, 0, &bytes, nullptr, nullptr);
}

std::size_t socket_receive_buffer_bytes(SocketHandle socket) {
  int bytes = 0;
  int length = sizeof bytes;
  ::getsockopt(socket, SOL_SOCKET, SO_RCVBUF, reinterpret_cast<char*>(&bytes), &length);
  return bytes;
}

// Windows gives the length only of what it copies.
std::optional<std::size_t> next_datagram_bytes(SocketHandle socket) {
  std::array<char, 65536> largest_datagram;
  const int bytes =
      ::recvfrom(socket, largest_datagram.data(), largest_datagram.size(), MSG_PEEK, nullptr, nullptr);
  if (bytes < 0) return std::nullopt;
  return bytes;
}

void report_local_addresses(SocketHandle socket) {
  const DWORD on = 1;
  ::setsockopt(socket, IPPROTO_IP, IP_PKTINFO, reinterpret_cast<const char*>(&on), sizeof on);
}

std::optional<std::size_t> receive_with_ends(SocketHandle socket, std::span<std::byte> buffer,
                                             DatagramEnds& ends) {
  GUID name = WSAID_WSARECVMSG;
  LPFN_WSARECVMSG receive = nullptr;
  DWORD bytes = 0;
  if (::WSAIoctl(socket, SIO_GET_EXTENSION_FUNCTION_POINTER, &name, sizeof name, &receive, sizeof receive,
                 &bytes, nullptr, nullptr) != 0)
    return std::nullopt;
  MessageWithEnds message(buffer.data(), buffer.size());
  if (receive(socket, &message.header, &bytes, nullptr, nullptr) != 0) {
    if (::WSAGetLastError() != WSAEMSGSIZE) return std::nullopt;
    bytes = static_cast<DWORD>(buffer.size());
  }
  IN_PKTINFO info{};
  WSACMSGHDR* control = WSA_CMSG_FIRSTHDR(&message.header);
  if (control != nullptr && control->cmsg_level == IPPROTO_IP && control->cmsg_type == IP_PKTINFO)
    std::memcpy(&info, WSA_CMSG_DATA(control), sizeof info);
  ends = {address_to_reply_from(info), message.remote.sin_addr.s_addr, ntohs(message.remote.sin_port)};
  return bytes;
}

std::size_t send_with_ends(SocketHandle socket, std::span<const std::byte> bytes, const DatagramEnds& ends) {
  MessageWithEnds message(const_cast<std::byte*>(bytes.data()), bytes.size());
  message.remote.sin_family = AF_INET;
  message.remote.sin_addr.s_addr = ends.remote_ip;
  message.remote.sin_port = htons(ends.remote_port);
  IN_PKTINFO info{};
  info.ipi_addr.s_addr = ends.local_ip;
  WSACMSGHDR* control = WSA_CMSG_FIRSTHDR(&message.header);
  control->cmsg_level = IPPROTO_IP;
  control->cmsg_type = IP_PKTINFO;
  control->cmsg_len = WSA_CMSG_LEN(sizeof info);
  std::memcpy(WSA_CMSG_DATA(control), &info, sizeof info);
  DWORD sent = 0;
  return ::WSASendMsg(socket, &message.header, 0, &sent, nullptr, nullptr) == 0 ? sent : 0;
}

std::set<std::array<std::uint8_t, 4>> broadcast_addresses() {
  std::set<std::array<std::uint8_t, 4>> addresses;
  for (const MIB_IPADDRROW& own : read_own_addresses()) {
    const auto octets = std::bit_cast<std::array<std::uint8_t, 4>>(own.dwAddr | ~own.dwMask);
    const bool is_connected = own.dwAddr != 0 && (own.wType & MIB_IPADDR_DISCONNECTED) == 0;
    if (is_connected && octets[0] != 127) addresses.insert(octets);
  }
  return addresses;
}

std::string last_socket_error() { return std::system_category().message(::WSAGetLastError()); }

void forget_socket_error() { ::WSASetLastError(0); }

bool socket_call_failed() {
  const int error = ::WSAGetLastError();
  return error != 0 && error != WSAEWOULDBLOCK;
}

}  // namespace mastaba
