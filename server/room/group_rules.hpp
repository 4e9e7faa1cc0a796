#pragma once

#include "server/room/room_options.hpp"

// What becomes of a room's GroupNote when the room or its world changes.

namespace mastaba {

// Drops what a room with these options cannot have, such as the owner in a save from another room.
void fit_group(GroupNote& group, const RoomOptions& options);
// For a world that jumps from one tick to another, as it does when a save is loaded.
void shift_deadlines(GroupNote& group, Tick from, Tick to);
// The stage with the limits that the owner has chosen for this mode. It is the same pointer if they change
// nothing.
std::shared_ptr<const Stage> with_limits(const Round& round, const GroupNote& group);
bool is_offered_in(const LobbyLimit& limit, const Mode& mode);

}  // namespace mastaba
