#pragma once

#include <map>

#include "mastaba/sim/level.hpp"
#include "server/access/pseudonyms.hpp"
#include "server/settings/stored_settings.hpp"

namespace mastaba {

std::uint64_t draw_random_seed();

// A room that the server knows of. One that is not open keeps its settings for when it opens again.
struct RoomEntry : StoredRoom {
  enum class State : std::uint8_t {
    Open,
    Down,    // its rules have thrown, or a file is missing; an admin's change brings it back
    Closed,  // a configured room of which only an admin's overrides remain
  };

  State state = State::Down;
  std::vector<Round> rotation;  // empty until its files have been read
  // The settings that gave the rotation. They name other files than `settings` only while a file is missing.
  LayeredSettings loaded{room_settings()};
  std::string played_map;  // the last that an admin had it play at once
  std::uint64_t random_seed = draw_random_seed();
  std::uint64_t serial = 0;  // rises with each room that the registry gains

  const Tuning& tuning() const { return rotation.at(0).stage->tuning(); }
};

// What the rooms that players open are made from.
struct PlayerRoomModel {
  int most = 0;
  RoomEntry entry{{StoredRoom::Origin::Player}};  // it has no name
};

// Which rooms there are, and with what settings. It neither locks nor touches a server.
class Registry {
 public:
  // Open or not. Past it, rooms that the configuration has dropped are forgotten.
  static constexpr std::size_t max_entries = 2 * max_rooms_in_server;

  explicit Registry(const Pseudonyms& ids) : ids_(ids) {}

  const Pseudonyms& ids() const { return ids_; }
  // Null if there is none of that name.
  RoomEntry* find(std::string_view name);
  // Throws NotFound for a room that is unknown or closed.
  RoomEntry& at(std::string_view name);
  // The room's own name, from any spelling of it or from its invitation.
  std::string resolve_name(std::string_view typed) const;
  // Replaces an entry of the same name, and keeps that one's place in the order.
  RoomEntry& put(RoomEntry entry);
  void erase(std::string_view name) { entries_.erase(name_key(name)); }
  // The oldest first.
  std::vector<RoomEntry*> all();
  std::size_t size() const { return entries_.size(); }

  // The options have no recording yet.
  RoomOptions options_of(const RoomEntry& entry) const;

 private:
  Pseudonyms ids_;
  std::map<std::string, RoomEntry> entries_;  // by name_key
  std::uint64_t last_serial_ = 0;
};

}  // namespace mastaba
