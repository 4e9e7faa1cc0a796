#pragma once

#include "net/protocol/query.hpp"
#include "server/host/fleet_link.hpp"
#include "server/host/room_table.hpp"

namespace mastaba {

RoomListing listing_of(const HostedRoom& hosted, const Access& access);

// Answers the datagrams with which anyone, connected or not, asks for a server's rooms and maps.
class QueryResponder {
 public:
  QueryResponder(std::string_view game, const RoomTable& rooms, const Access& access, const ServerFace& face,
                 const FleetView& fleet)
      : game_(game), rooms_(rooms), access_(access), face_(face), fleet_(fleet) {}

  // Empty for a query that is malformed or over a limit.
  std::vector<std::byte> answer(const Address& from, Bytes datagram, Tick now);

 private:
  std::string game_;
  const RoomTable& rooms_;
  const Access& access_;
  const ServerFace& face_;
  const FleetView& fleet_;
  AddressRateLimiter by_address_{RateLimiter(/*per_second=*/30, /*burst=*/60)};
  RateLimiter in_all_{/*per_second=*/300, /*burst=*/120};
};

}  // namespace mastaba
