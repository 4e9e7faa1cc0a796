#pragma once

#include "server/host/group/group_context.hpp"

namespace mastaba {

// Call after each tick of a room. Every few ticks it does what has come due among the room's people, and
// tells them. Throws what the rules throw.
void keep_up_group(const GroupContext& context, HostedRoom& hosted, MessageWriter& writer);

}  // namespace mastaba
