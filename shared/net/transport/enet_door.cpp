#include "net/transport/enet_door.hpp"

namespace mastaba {

std::vector<std::byte> EnetDoor::reply_to(const Address& from, std::span<const std::byte> datagram,
                                          Time now) const {
  const std::optional<CookieDatagram> cookie = CookieDatagram::decode(datagram);
  if (cookie && cookie->kind == CookieDatagram::Kind::Request) {
    const auto reply =
        CookieDatagram{CookieDatagram::Kind::Reply, cookie->nonce, cookies_.issue(from, now)}.encode();
    return {reply.begin(), reply.end()};
  }
  if (!answer_query || !has_query_mark(datagram)) return {};
  std::vector<std::byte> answer = answer_query(from, datagram);
  if (answer.size() > datagram.size()) answer.clear();
  return answer;
}

std::optional<EnetDoor::Entry> EnetDoor::admit(ENetHost& host, const Address& from,
                                               const EnetDatagram& request, Time now) {
  if (!cookies_.accepts(request.cookie, from, now)) return std::nullopt;
  const std::uint32_t ip = ipv4_word(from);
  std::size_t in_use = 0;
  std::size_t in_use_by_ip = 0;
  std::optional<std::size_t> vacancy;  // ENet takes the first
  std::optional<enet_uint8> earlier_session;
  for (const ENetPeer& peer : lower_peers(host)) {
    if (peer.state == ENET_PEER_STATE_DISCONNECTED) {
      if (!vacancy) vacancy = peer.incomingPeerID;
      continue;
    }
    ++in_use;
    if (peer.address.host != ip) continue;
    ++in_use_by_ip;
    if (peer.address.port != from.port) continue;
    if (peer.connectID == request.connect_id) return Entry{Entry::Kind::Repeat, peer.incomingPeerID};
    earlier_session = peer.outgoingSessionID;
  }

  const bool displaces = in_use == limits_.max_peers && limits_.strangers_give_way;
  if (!limits_.admits(from, displaces ? in_use - 1 : in_use, in_use_by_ip)) return std::nullopt;
  if (displaces) {
    vacancy = strangers.displace_for(ip);
    if (!vacancy) return std::nullopt;
    enet_peer_reset(&host.peers[*vacancy]);
  }
  const std::size_t slot = vacancy ? *vacancy : host.peerCount++;
  // What is still being sent to the port's last user would pass for the newcomer's, and end its connection.
  // ENet picks another session than the one that the slot had, and that keeps the two apart.
  if (earlier_session) host.peers[slot].outgoingSessionID = *earlier_session;
  strangers.add(slot, ip);
  return Entry{displaces ? Entry::Kind::StrangersSlot : Entry::Kind::FreeSlot, slot};
}

}  // namespace mastaba
