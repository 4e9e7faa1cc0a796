#pragma once

#include "server/settings/settings_table.hpp"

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

  // The configured values of a room that a player opens, with every map that the player may choose.
  SettingsLayer player_room_values(const Game& game) const;
  // Null if there is none of that name.
  const ConfiguredRoom* find_room(std::string_view name) const;
  // As TOML that reads back, except that it leaves out the secrets.
  std::string text() const;
};

// Drops white space and invisible characters. Throws InputError if the rest cannot name a room.
std::string room_name_from(std::string_view typed);

// The keys of flags, of variables and of the top of a configuration file: the server's settings, and those
// settings of the room main whose names the server's do not take. A secret has a second key, NAME_file, for a
// file that holds it.
SettingsTable top_level_keys();
// The same in a room's own part of the file.
SettingsTable room_keys();
// Replaces each NAME_file by the secret in that file. Throws InputError.
void read_secret_files(SettingsTable keys, SettingsLayer& values);
// Gives each top-level value to the server or to the room main, in place of the value that it had.
void add_top_level(Configuration& configuration, const SettingsLayer& values);

}  // namespace mastaba
