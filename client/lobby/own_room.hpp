#pragma once

#include "client/system/own_server.hpp"
#include "platform/log.hpp"
#include "server/room/room_options.hpp"

namespace mastaba {

std::string map_to_host(const Game& game, const OwnServerOptions& options);
// The one room of a client's own server. Throws InputError if a map cannot be played.
RoomOptions own_room(const Game& game, const OwnServerOptions& options, const Tuning& tuning, const Log& log);

}  // namespace mastaba
