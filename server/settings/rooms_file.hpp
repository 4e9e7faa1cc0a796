#pragma once

#include <filesystem>
#include <vector>

#include "server/settings/tables.hpp"

namespace mastaba {

// A room that is to outlast the process, and why it is there.
struct KeptRoom {
  enum class Origin : std::uint8_t { Configuration, Admin, Player };

  Origin origin = Origin::Configuration;
  std::string name;
  LayeredSettings settings{room_settings()};
  std::optional<Address> opener;
};

// What rooms.json holds.
struct KeptRooms {
  std::vector<KeptRoom> rooms;
  bool draining = false;
};

// A missing file holds no rooms. Throws InputError.
KeptRooms read_rooms_file(const std::filesystem::path& file);
std::string rooms_file_text(const KeptRooms& kept);

}  // namespace mastaba
