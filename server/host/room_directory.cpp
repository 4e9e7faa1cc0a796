#include "server/host/room_directory.hpp"

#include "mastaba/sim/step.hpp"
#include "net/protocol/message.hpp"
#include "net/protocol/query.hpp"
#include "server/host/clients.hpp"

namespace mastaba {
namespace {

RoomListing listing_of(const Room& room, bool asks_password) {
  const WorldState& world = room.world();
  return {.name = room.options().name,
          .map = room.stage()->level().name,
          .mode = std::string(world.game().mode(world.get<Setup>(world_entity).mode).name),
          .phase = std::string(phase_of(world)),
          .players = static_cast<std::uint16_t>(room.seats()),
          .places = static_cast<std::uint16_t>(room.options().max_players),
          .bots = static_cast<std::uint16_t>(room.bots()),
          .asks_password = asks_password};
}

std::vector<std::string_view> maps_for_player_rooms(const Rooms& rooms) {
  std::vector<std::string_view> names;
  if (rooms.player_rooms.most == 0) return names;
  for (const Round& round : rooms.player_rooms.model.rotation) names.emplace_back(round.stage->level().name);
  return names;
}

}  // namespace

std::vector<std::byte> RoomDirectory::answer(const Address& from, std::span<const std::byte> datagram,
                                             Tick now, const Clients& clients, const Rooms& rooms) {
  const std::optional<RoomQuery> query = RoomQuery::decode(datagram);
  const std::optional<MapQuery> map_query = MapQuery::decode(datagram);
  if (!query && !map_query) return {};
  // In this order, so that one address cannot use up the share of all.
  if (!by_address_.of(from).take(now) || !in_all_.take(now)) return {};
  if (map_query) return MapPage::encode(*map_query, maps_for_player_rooms(rooms), datagram.size());
  std::vector<const HostedRoom*> listed;
  for (const HostedRoom& hosted : rooms) {
    if (!hosted.room.options().unlisted) listed.push_back(&hosted);
  }
  const RoomPage page{.nonce = query->nonce,
                      .protocol_version = protocol_version,
                      .game = game_,
                      .asks_password = !clients.password_of(nullptr).empty(),
                      .total_rooms = static_cast<std::uint32_t>(listed.size()),
                      .first_room = query->first_room,
                      .opens_rooms = rooms.player_rooms.most > 0};
  const auto room_at = [&](std::size_t index) {
    return listing_of(listed[index]->room, !clients.password_of(listed[index]).empty());
  };
  return page.encode(room_at, datagram.size());
}

}  // namespace mastaba
