#pragma once

#include "server/fleet/member.hpp"

namespace mastaba {

// Answers as FindRoom does. It takes the room over if that is due. Only the fleet's thread for placing calls
// it.
std::optional<Refusal> find_room_for(FleetMember& member, const RoomWish& wish);
// The answer while the database is out of reach.
std::optional<Refusal> answer_without_database(const RoomWish& wish);

// Whether a room may be taken over for that client. Its lease must have run out, and the client must have
// found the room's server silent too. So a server that has only lost the database plays on.
bool is_takeover_due(const directory::RoomRow& room, const RoomWish& wish, bool has_seat);

}  // namespace mastaba
