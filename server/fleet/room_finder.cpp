#include "server/fleet/room_finder.hpp"

#include "server/fleet/arrivals.hpp"

namespace mastaba {
namespace {

// What the directory says to one wish.
struct Lookup {
  std::optional<directory::RoomRow> room;
  bool has_seat = false;
  std::optional<ServerPlace> other_server;  // with a place, if there is no such room and none here
};

std::optional<ServerPlace> least_busy_other(Connection& connection, const std::string& own_id) {
  std::vector<directory::ServerRow> servers = directory::read_servers(connection);
  std::erase_if(servers, [&](const directory::ServerRow& server) {
    return server.id == own_id || !server.takes_rooms();
  });
  if (servers.empty()) return std::nullopt;
  return std::ranges::min(servers, {}, &directory::ServerRow::clients).place;
}

// A client's text may be any bytes, which the database would refuse.
bool is_plain_text(std::string_view text) {
  return std::ranges::all_of(text, [](char letter) { return letter >= ' ' && letter <= '~'; });
}

Lookup look_up(Connection& connection, const RoomWish& wish, const std::string& own_id) {
  Lookup found;
  if (wish.room.empty()) {
    found.room = directory::find_seat(connection, wish.id);
    found.has_seat = found.room.has_value();
    if (!wish.has_place_here) found.other_server = directory::find_free_place(connection, own_id);
    return found;
  }
  if (!wish.private_room.empty()) found.room = directory::find_room(connection, name_key(wish.private_room));
  if (!found.room && is_plain_text(name_key(wish.room)))
    found.room = directory::find_room(connection, name_key(wish.room));
  if (found.room) found.has_seat = directory::has_seat(connection, found.room->key, wish.id);
  if (wish.opens_room && !wish.has_place_here) found.other_server = least_busy_other(connection, own_id);
  return found;
}

Refusal room_is_out_of_reach() {
  return {wire::Reason::Overloaded, "the room is waiting for a server: try again"};
}

}  // namespace

bool is_takeover_due(const directory::RoomRow& room, const RoomWish& wish, bool has_seat) {
  // By then its players' seats would have run out.
  constexpr double silent_s_to_free_for_all = static_cast<double>(Room::resume_ticks) / ticks_per_second;
  using enum directory::RoomRow::Holder;
  if (room.holder != Silent) return room.holder == Gone;
  return wish.has_lost_server && (has_seat || !room.is_occupied || room.silent_s >= silent_s_to_free_for_all);
}

std::optional<Refusal> answer_without_database(const RoomWish& wish) {
  if (wish.room.empty() || wish.has_place_here) return std::nullopt;
  return Refusal{wire::Reason::Overloaded, "the fleet's list of rooms is out of reach: try again"};
}

std::optional<Refusal> find_room_for(FleetMember& member, const RoomWish& wish) {
  using enum directory::RoomRow::Holder;
  const Lookup found =
      member.database.call([&](Connection& connection) { return look_up(connection, wish, member.id); });
  if (!found.room)
    return found.other_server ? std::optional(redirection_to(found.other_server)) : std::nullopt;
  const directory::RoomRow& room = *found.room;
  if (room.server == member.id) {
    if (member.fences->of(room.name) == Fences::none) open_given_rooms(member);
    return std::nullopt;
  }
  const bool may_take = member.takes_rooms() && (room.holder == Gone || member.may_judge_leases());
  if (may_take && is_takeover_due(room, wish, found.has_seat)) {
    const bool is_here = take_room_over(member, room, /*follows_configuration=*/false);
    if (is_here) return std::nullopt;
    // Mostly another server has been quicker.
    return redirection_to({});
  }
  return room.place ? redirection_to(room.place) : room_is_out_of_reach();
}

}  // namespace mastaba
