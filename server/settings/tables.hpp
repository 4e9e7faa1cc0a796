#pragma once

#include "server/room/room_options.hpp"
#include "server/settings/setting.hpp"

namespace mastaba {

// Every setting of a room, and every setting of the server as a whole.
SettingsTable room_settings();
SettingsTable server_settings();

// What a room's settings mean, but for its maps and tuning, which are files. `random_seed` serves if it has
// none.
RoomOptions room_options_of(const LayeredSettings& settings, std::uint64_t random_seed);

// The game's default first.
std::vector<std::string> built_in_maps(const Game& game);

}  // namespace mastaba
