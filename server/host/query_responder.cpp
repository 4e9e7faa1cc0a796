#include "server/host/query_responder.hpp"

#include "mastaba/sim/step.hpp"
#include "net/protocol/query.hpp"

namespace mastaba {

RoomListing listing_of(const HostedRoom& hosted, const Access& access) {
  const Room& room = hosted.room;
  const WorldState& world = room.world();
  return {.name = room.options().name,
          .map = room.stage()->level().name,
          .mode = std::string(world.game().mode(room.mode()).name),
          .phase = std::string(phase_of(world)),
          .players = static_cast<std::uint16_t>(room.seats()),
          .places = static_cast<std::uint16_t>(room.places()),
          .bots = static_cast<std::uint16_t>(room.bots()),
          .asks_password = !hosted.password(access).empty()};
}

std::vector<std::byte> QueryResponder::answer(const Address& from, Bytes datagram, Tick now) {
  const std::optional<RoomQuery> query = RoomQuery::decode(datagram);
  const std::optional<MapQuery> map_query = MapQuery::decode(datagram);
  if (!query && !map_query) return {};
  // The address's limit comes first, so that one address cannot use up the share of all.
  if (!by_address_.of(from).take(now) || !in_all_.take(now)) return {};
  if (map_query) return MapPage::encode(*map_query, rooms_.player_rooms.map_names(), datagram.size());
  std::vector<const HostedRoom*> listed;
  for (const HostedRoom& hosted : rooms_) {
    if (!hosted.room.options().unlisted) listed.push_back(&hosted);
  }
  // A room that has just come here is still in the fleet's list too.
  std::vector<const RoomListing*> elsewhere;
  for (const RoomListing& room : fleet_.rooms) {
    if (rooms_.find(room.name) == nullptr) elsewhere.push_back(&room);
  }
  const RoomPage page{.nonce = query->nonce,
                      .protocol_version = protocol_version,
                      .game = game_,
                      .asks_password = !access_.password.empty(),
                      .total_rooms = static_cast<std::uint32_t>(listed.size() + elsewhere.size()),
                      .first_room = query->first_room,
                      .opens_rooms = rooms_.player_rooms.most > 0,
                      .face = face_};
  const auto room_at = [&](std::size_t index) {
    return index < listed.size() ? listing_of(*listed[index], access_) : *elsewhere[index - listed.size()];
  };
  return page.encode(room_at, datagram.size());
}

}  // namespace mastaba
