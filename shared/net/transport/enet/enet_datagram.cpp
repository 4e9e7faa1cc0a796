#include "net/transport/enet/enet_datagram.hpp"

#include <enet/enet.h>

#include <cstring>

#include "net/transport/enet/framing.hpp"

namespace mastaba {
namespace {

bool is_our_connect(const ENetProtocolConnect& connect) {
  return ENET_NET_TO_HOST_32(connect.mtu) == max_datagram_bytes &&
         ENET_NET_TO_HOST_32(connect.channelCount) == enet_channel_count && connect.incomingBandwidth == 0 &&
         connect.outgoingBandwidth == 0;
}

std::optional<std::size_t> payload_if(bool allowed, std::size_t bytes = 0,
                                      std::size_t max_bytes = max_sealed_bytes) {
  if (!allowed || bytes > max_bytes) return std::nullopt;
  return bytes;
}

// The length of the message that follows the command, or nothing if the command is refused.
std::optional<std::size_t> inspect_command(const ENetProtocol& command, EnetDatagram& datagram) {
  const int number = command.header.command & ENET_PROTOCOL_COMMAND_MASK;
  // A request to connect names no slot, and every other command does.
  if (datagram.slot.has_value() == (number == ENET_PROTOCOL_COMMAND_CONNECT)) return std::nullopt;
  const std::uint8_t channel = command.header.channelID;

  switch (number) {
    case ENET_PROTOCOL_COMMAND_CONNECT:
      if (datagram.connect_id) return std::nullopt;
      datagram.connect_id = enet_uint32{command.connect.connectID};
      datagram.cookie = ENET_NET_TO_HOST_32(command.connect.data);
      return payload_if(is_our_connect(command.connect));
    case ENET_PROTOCOL_COMMAND_VERIFY_CONNECT:
      datagram.connect_id = enet_uint32{command.verifyConnect.connectID};
      return payload_if(ENET_NET_TO_HOST_32(command.verifyConnect.mtu) == max_datagram_bytes);
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
      return payload_if(channel == enet_reliable_channel,
                        ENET_NET_TO_HOST_16(command.sendReliable.dataLength));
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
      return payload_if(channel < enet_channel_count, ENET_NET_TO_HOST_16(command.sendUnsequenced.dataLength),
                        channel == enet_message_channel ? max_sealed_bytes : probe_packet_bytes);
    case ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT:
      return payload_if(command.bandwidthLimit.incomingBandwidth == 0 &&
                        command.bandwidthLimit.outgoingBandwidth == 0);
    case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE:
    case ENET_PROTOCOL_COMMAND_DISCONNECT:
    case ENET_PROTOCOL_COMMAND_PING:
      return 0;
    default:
      return std::nullopt;
  }
}

// By the command's number, without the message that may follow. It is 0 for a command that is refused.
constexpr auto enet_command_bytes = [] {
  std::array<std::size_t, ENET_PROTOCOL_COMMAND_MASK + 1> bytes{};
  bytes[ENET_PROTOCOL_COMMAND_ACKNOWLEDGE] = sizeof(ENetProtocolAcknowledge);
  bytes[ENET_PROTOCOL_COMMAND_CONNECT] = sizeof(ENetProtocolConnect);
  bytes[ENET_PROTOCOL_COMMAND_VERIFY_CONNECT] = sizeof(ENetProtocolVerifyConnect);
  bytes[ENET_PROTOCOL_COMMAND_DISCONNECT] = sizeof(ENetProtocolDisconnect);
  bytes[ENET_PROTOCOL_COMMAND_PING] = sizeof(ENetProtocolPing);
  bytes[ENET_PROTOCOL_COMMAND_SEND_RELIABLE] = sizeof(ENetProtocolSendReliable);
  bytes[ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED] = sizeof(ENetProtocolSendUnsequenced);
  bytes[ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT] = sizeof(ENetProtocolBandwidthLimit);
  return bytes;
}();

}  // namespace

std::optional<EnetDatagram> EnetDatagram::inspect(std::span<const std::byte> bytes) {
  if (bytes.size() <= sizeof(ENetProtocolHeader) || bytes.size() > max_datagram_bytes) return std::nullopt;
  const unsigned header = std::to_integer<unsigned>(bytes[0]) << 8 | std::to_integer<unsigned>(bytes[1]);
  if ((header & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED) != 0) return std::nullopt;

  EnetDatagram datagram;
  const unsigned slot = header & ENET_PROTOCOL_MAXIMUM_PEER_ID;
  if (slot != ENET_PROTOCOL_MAXIMUM_PEER_ID) datagram.slot = slot;
  datagram.session = static_cast<std::uint8_t>((header & ENET_PROTOCOL_HEADER_SESSION_MASK) >>
                                               ENET_PROTOCOL_HEADER_SESSION_SHIFT);

  const bool has_time = (header & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0;
  bytes = bytes.subspan(has_time ? sizeof(ENetProtocolHeader) : offsetof(ENetProtocolHeader, sentTime));
  while (!bytes.empty()) {
    ENetProtocol command{};
    const std::size_t size = enet_command_bytes[std::to_integer<int>(bytes[0]) & ENET_PROTOCOL_COMMAND_MASK];
    if (size == 0 || size > bytes.size()) return std::nullopt;
    std::memcpy(&command, bytes.data(), size);
    const std::optional<std::size_t> payload = inspect_command(command, datagram);
    if (!payload || size + *payload > bytes.size()) return std::nullopt;
    bytes = bytes.subspan(size + *payload);
  }
  return datagram;
}

}  // namespace mastaba
