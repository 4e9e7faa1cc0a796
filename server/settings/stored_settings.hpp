#pragma once

#include <filesystem>
#include <vector>

#include "server/settings/settings_table.hpp"

namespace mastaba {

// What outlasts the process of a room: its settings, and who opened it.
struct StoredRoom {
  enum class Origin : std::uint8_t { Configuration, Admin, Player };

  Origin origin = Origin::Configuration;
  std::string name;
  LayeredSettings settings{room_settings()};
  std::optional<Address> opener;  // the player's address, since one address may open only a few rooms
};

// What rooms.json holds.
struct StoredSettings {
  std::vector<StoredRoom> rooms;
  bool draining = false;
};

// A missing file holds no rooms. Throws InputError.
StoredSettings read_stored_settings(const std::filesystem::path& file);
std::string stored_settings_text(const StoredSettings& stored);

}  // namespace mastaba
