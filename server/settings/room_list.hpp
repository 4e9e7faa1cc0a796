#pragma once

#include <map>

#include "server/access/room_ids.hpp"
#include "server/settings/rooms_file.hpp"
#include "server/settings/rotation_reader.hpp"

namespace mastaba {

// A room that the server knows of. One that is not open keeps its settings for when it opens again.
struct RoomEntry : KeptRoom {
  LayeredSettings played{
      room_settings()};         // those that gave the rotation; others only while a file is missing
  std::vector<Round> rotation;  // empty until its files have been read
  std::uint64_t random_seed = 0;
  bool is_open = false;
};

// Which rooms there are, and with what settings. It neither locks nor touches a server.
class RoomList {
 public:
  // Open or not. Past it, rooms that the configuration has dropped are forgotten.
  static constexpr std::size_t max_entries = 2 * max_rooms_in_server;

  explicit RoomList(const RoomIds& ids) : ids_(ids) {}

  const RoomIds& ids() const { return ids_; }
  // Null if there is none of that name.
  RoomEntry* find(std::string_view name);
  // The name of the room that is meant, which may be given by its invitation.
  std::string name_meant(std::string_view typed) const;
  // In the place of one of the same name.
  RoomEntry& put(RoomEntry entry);
  void erase(std::string_view name);
  // In the order of their coming.
  std::vector<RoomEntry*> all();
  std::size_t size() const { return entries_.size(); }

  static RoomEntry entry_for(KeptRoom kept);
  // Without a recording.
  RoomOptions options_of(const RoomEntry& entry) const;

 private:
  struct Numbered {
    std::uint64_t number;
    RoomEntry entry;
  };

  RoomIds ids_;
  std::map<std::string, Numbered> entries_;  // by name_key
  std::uint64_t last_number_ = 0;
};

// Follows a new configuration of the room, and logs the overrides that this ends.
void reconfigure_entry(RoomEntry& entry, SettingsLayer configured, const Log& log);
// The configuration of a room that a player opened, which keeps its map.
SettingsLayer values_for_player_room(const RoomEntry& entry, SettingsLayer player_room_values);

}  // namespace mastaba
