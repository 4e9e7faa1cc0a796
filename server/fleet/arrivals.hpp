#pragma once

#include "server/fleet/member.hpp"

// How rooms come to this server, other than by a move. Only the fleet's thread for placing calls these.

namespace mastaba {

// The match in a journal, or nothing for an empty one. Throws InputError.
std::optional<Resumption> match_in_journal(const Game& game, std::string journal);

// Takes a room whose server is silent or gone. False if it is no longer so, or if the room cannot run here.
bool take_room_over(FleetMember& member, const directory::RoomRow& row, bool follows_configuration);
// Takes the rooms of the process that had this address before, and those that have never had a server.
void take_back_own_rooms(FleetMember& member);
// Opens the rooms that the directory gives to this server, and that are not open.
void open_given_rooms(FleetMember& member);
// Gives this server one of each configured room: under the room's own name if that is free, and else a copy.
void open_configured_rooms(FleetMember& member);
// Of the rooms that have long been empty, it closes the copies that this server does not need, and gives the
// others this server's configuration.
void tidy_idle_rooms(FleetMember& member);
// Unless a player has just come.
void close_if_empty(FleetMember& member, const std::string& room);

}  // namespace mastaba
