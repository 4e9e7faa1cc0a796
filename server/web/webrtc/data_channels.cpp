#include "server/web/webrtc/data_channels.hpp"

#include <fmt/core.h>

namespace mastaba::webrtc {
namespace {

std::string random_text(std::size_t bytes) {
  std::string text;
  for (const std::byte byte : random_bytes(bytes)) text += fmt::format("{:02x}", std::to_integer<int>(byte));
  return text;
}

// RFC 7983 tells the protocols on one port apart by their first byte.
bool is_dtls(Bytes datagram) {
  return !datagram.empty() && datagram[0] >= std::byte{20} && datagram[0] <= std::byte{63};
}

}  // namespace

Offer DataChannels::open(Owner owner, Time now) {
  close(owner);
  Offer offer{random_text(8), random_text(16), identity_.fingerprint()};
  const std::uint32_t tag = number_at(random_bytes(4), 0, 4) | 1U;
  channels_.emplace(owner, Channel{.offer = offer, .opened_at = now, .sctp = SctpAssociation(tag)});
  by_user_[offer.user] = owner;
  return offer;
}

void DataChannels::close(Owner owner) {
  const auto found = channels_.find(owner);
  if (found == channels_.end()) return;
  by_user_.erase(found->second.offer.user);
  if (found->second.path) by_address_.erase(found->second.path->remote);
  channels_.erase(found);
}

bool DataChannels::receive(const Path& path, Bytes datagram, Time now) {
  if (const auto request = BindingRequest::parse(datagram))
    return answer_check(path, *request, datagram.size());
  const auto known = by_address_.find(path.remote);
  if (known == by_address_.end() || !is_dtls(datagram)) return false;
  Channel& channel = channels_.at(known->second);
  channel.credit_bytes += datagram.size();
  const std::vector<Packet> packets = channel.dtls->receive(datagram);
  send_datagram(channel, channel.dtls->take_datagram());
  for (const Packet& packet : packets) {
    const SctpAssociation::Received received = channel.sctp.receive(packet, now);
    send_packet(channel, received.reply);
    for (const Bytes message : received.messages) outlets_.deliver(known->second, message);
  }
  return true;
}

bool DataChannels::answer_check(const Path& path, const BindingRequest& request, std::size_t request_bytes) {
  const auto named = by_user_.find(request.user());
  if (named == by_user_.end()) return false;
  Channel& channel = channels_.at(named->second);
  if (!request.is_signed_with(channel.offer.password)) return false;
  // An address stays with its channel, or anyone with a channel could take another's by forging the sender.
  if (!channel.path && by_address_.try_emplace(path.remote, named->second).second) {
    channel.path = path;
    channel.dtls = std::make_unique<DtlsConnection>(identity_);
  }
  if (!channel.path || channel.path->remote != path.remote || channel.path->local != path.local) return true;
  channel.credit_bytes += request_bytes;
  send_datagram(channel, request.response(path.remote, channel.offer.password));
  return true;
}

bool DataChannels::send(Owner owner, Bytes message, Time now) {
  const auto found = channels_.find(owner);
  if (found == channels_.end() || !found->second.sctp.is_open()) return false;
  Channel& channel = found->second;
  send_packet(channel, channel.sctp.packet_with(message, now));
  return channel.sctp.is_delivering(now) && !channel.dtls->has_failed();
}

void DataChannels::update(Time now) {
  std::vector<Owner> ended;
  for (auto& [owner, channel] : channels_) {
    if (channel.dtls) {
      channel.dtls->retransmit();
      send_datagram(channel, channel.dtls->take_datagram());
      send_packet(channel, channel.sctp.due_acknowledgement(now));
    }
    const Time waited = channel.sctp.is_open() ? channel.sctp.unanswered_for(now) : now - channel.opened_at;
    if (waited > timeout || channel.sctp.is_closed() || (channel.dtls && channel.dtls->has_failed()))
      ended.push_back(owner);
  }
  for (const Owner owner : ended) close(owner);
}

void DataChannels::send_packet(Channel& channel, Bytes packet) {
  if (packet.empty()) return;
  channel.dtls->send(packet);
  send_datagram(channel, channel.dtls->take_datagram());
}

void DataChannels::send_datagram(Channel& channel, Bytes datagram) {
  if (datagram.empty() || !channel.path) return;
  if (!channel.dtls->is_proven()) {
    if (datagram.size() > channel.credit_bytes) return;
    channel.credit_bytes -= datagram.size();
  }
  outlets_.send(*channel.path, datagram);
}

}  // namespace mastaba::webrtc
