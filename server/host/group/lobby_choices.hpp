#pragma once

#include "server/host/hosted_room.hpp"

// What the owner of a room chooses in its lobby. `offered` holds the maps.

namespace mastaba {

// On someone else's server, a bot's thinking is at the operator's cost.
constexpr int max_bots_in_private_room = 7;

std::vector<RoomStatus::Choice> lobby_choices(HostedRoom& hosted, std::span<const Round> offered);
// Takes a choice's key and one of its values. Throws InputError for any other.
void choose_in_lobby(HostedRoom& hosted, std::span<const Round> offered, std::string_view key,
                     std::string_view value, const Log& log);

}  // namespace mastaba
