#pragma once

#include "server/host/group/group_context.hpp"

namespace mastaba {

// The room's rotation, and the game's built-in maps.
std::vector<std::string> maps_for_moderators(const Room& room);

// Sends each client its RoomStatus, and the roster to those who want it, where they have changed.
void tell_group(const GroupContext& context, HostedRoom& hosted, MessageWriter& writer);

}  // namespace mastaba
