#pragma once

#include "net/protocol/group.hpp"
#include "net/protocol/message.hpp"

// Each reader gives nothing for a malformed message, and cuts texts to their limits.

namespace mastaba {

Bytes write_order(MessageWriter& writer, const Order& order);
std::optional<Order> read_order(Bytes message);

Bytes write_room_status(MessageWriter& writer, const RoomStatus& status);
std::optional<RoomStatus> read_room_status(Bytes message);

Bytes write_roster(MessageWriter& writer, const std::vector<RosterEntry>& roster);
std::optional<std::vector<RosterEntry>> read_roster(Bytes message);

}  // namespace mastaba
