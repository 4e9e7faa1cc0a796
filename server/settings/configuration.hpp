#pragma once

#include "server/settings/tables.hpp"

namespace mastaba {

constexpr std::string_view main_room_name = "main";
constexpr std::uint64_t places_in_player_room = 16;

struct ConfiguredRoom {
  std::string name;
  SettingsLayer values;
};

// What an operator's flags, variables and file ask for.
struct Configuration {
  LayeredSettings server{server_settings()};
  std::vector<ConfiguredRoom> rooms{{std::string(main_room_name)}};  // main is the first

  // Of the rooms that players open, with every map that they may choose.
  SettingsLayer player_room_values(const Game& game) const;
  // As TOML that reads back, but for the secrets.
  std::string text() const;
};

// Cleaned. Throws InputError if it cannot name a room.
std::string room_name_from(std::string_view typed);

// The keys that flags, variables and the top of a configuration file have: the server's settings, and those
// of the room main whose names that leaves free. A secret has a second key, NAME_file, for a file that holds
// it.
SettingsTable top_level_keys();
// The same in a room's own part of the file.
SettingsTable room_keys();
// Replaces each NAME_file by the secret in that file. Throws InputError.
void read_secret_files(SettingsTable keys, SettingsLayer& values);
// Puts top-level values in their places, over what is there.
void add_top_level(Configuration& configuration, const SettingsLayer& values);

}  // namespace mastaba
