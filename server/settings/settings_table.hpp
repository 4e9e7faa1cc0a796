#pragma once

#include "server/room/room_options.hpp"
#include "server/settings/setting.hpp"

namespace mastaba {

constexpr std::string_view default_http_address = "127.0.0.1:27601";
constexpr std::uint16_t default_http_port = 27601;

// Every setting of a room, and of the server as a whole. settings_table.cpp says how to add one.
SettingsTable room_settings();
SettingsTable server_settings();

// The options that a room's settings give, without its maps and tuning, which need files read. `random_seed`
// serves if the settings have no seed.
RoomOptions room_options_of(const LayeredSettings& settings, std::uint64_t random_seed);

// The folder that the setting data_dir means. If that is empty, it is the default one.
std::filesystem::path data_folder_of(const std::string& data_dir);

// The names of the game's own maps, with its default first.
std::vector<std::string> built_in_maps(const Game& game);

}  // namespace mastaba
