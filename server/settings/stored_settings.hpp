#pragma once

#include <filesystem>
#include <vector>

#include "server/database/database.hpp"
#include "server/settings/settings_table.hpp"

namespace mastaba {

// What outlasts the process of a room: its settings, and who opened it.
struct StoredRoom {
  enum class Origin : std::uint8_t { Configuration, Admin, Player };

  Origin origin = Origin::Configuration;
  std::string name;
  LayeredSettings settings{room_settings()};
  std::string opener;        // the player's address_id, since one address may open only a few rooms
  std::string copy_of = {};  // in a fleet, the configured room whose name was taken

  const std::string& configured_name() const { return copy_of.empty() ? name : copy_of; }
};

std::string stored_room_text(const StoredRoom& room);
// Throws InputError.
StoredRoom parse_stored_room(const std::string& text);

struct StoredSettings {
  std::vector<StoredRoom> rooms;
  bool draining = false;
};

// Keeps the rooms' settings in the database. Any thread may use it.
class SettingsStore {
 public:
  // Takes over `former_file`, in which data folder 1 kept them. Throws InputError or DatabaseError.
  SettingsStore(Database& database, const std::filesystem::path& former_file, const Log& log);

  // What the database held at the start.
  const StoredSettings& at_start() const { return at_start_; }
  // Returns at once. Calls must not overtake each other, since the last one counts.
  void store(StoredSettings settings);

 private:
  struct Latest;

  Database& database_;
  StoredSettings at_start_;
  std::shared_ptr<Latest> latest_;  // shared with the database's thread
};

}  // namespace mastaba
