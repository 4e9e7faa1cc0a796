#pragma once

#include <enet/enet.h>

#include <optional>
#include <span>
#include <vector>

#include "net/transport/cookie.hpp"
#include "net/transport/enet_datagram.hpp"
#include "net/transport/limits.hpp"
#include "net/transport/query_mark.hpp"
#include "net/transport/strangers.hpp"
#include "net/transport/udp_socket.hpp"

// For this folder's sources alone.

namespace mastaba {

inline Address address_from(const ENetAddress& address) { return from_ipv4_word(address.host, address.port); }

// Each of ENet's passes visits these. A server keeps their count just above its highest slot in use.
inline std::span<ENetPeer> lower_peers(const ENetHost& host) { return {host.peers, host.peerCount}; }

// What a listening host does for those who have no connection: cookies, answers to queries, and a slot.
class EnetDoor {
 public:
  struct Entry {
    enum class Kind : std::uint8_t { FreeSlot, StrangersSlot, Repeat };

    Kind kind = Kind::FreeSlot;
    std::size_t slot = 0;
  };

  // Throws InputError for a limit out of range.
  explicit EnetDoor(const ListenLimits& limits) : limits_(limits) { limits.check(); }

  // For a request for a cookie, or a query. It is never longer than that, and empty if none is due.
  std::vector<std::byte> reply_to(const Address& from, std::span<const std::byte> datagram, Time now) const;
  // Makes ready the slot that ENet will give to this request to connect. Nothing if it is turned away.
  std::optional<Entry> admit(ENetHost& host, const Address& from, const EnetDatagram& request, Time now);

  AnswerQuery answer_query;
  Strangers strangers;

 private:
  ListenLimits limits_;
  CookieIssuer cookies_;
};

}  // namespace mastaba
