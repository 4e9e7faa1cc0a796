#pragma once

#include <filesystem>
#include <vector>

#include "server/admin/room_spec.hpp"

namespace mastaba {

// A room that is to outlast the process, and why it is there.
struct KeptRoom {
  enum class Origin : std::uint8_t { Configuration, Admin, Player };

  Origin origin;
  RoomSpec spec;
  RoomSpec configured;  // before an admin changed it
};

// Both throw InputError. A missing file holds no rooms.
std::vector<KeptRoom> read_rooms_file(const std::filesystem::path& file);
void write_rooms_file(const std::filesystem::path& file, const std::vector<KeptRoom>& entries);

}  // namespace mastaba
