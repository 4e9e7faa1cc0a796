#pragma once

#include <mutex>

#include "server/host/host.hpp"
#include "server/settings/reconciler.hpp"
#include "server/settings/room_watcher.hpp"
#include "server/settings/rotation_reader.hpp"

namespace mastaba {

// The one way to change a running server's rooms. A change is worked out (plan.hpp), handed to the tick
// (reconciler.hpp), and stored in the database (stored_settings.hpp). Any thread but the tick's may call it,
// and none waits for another's files. Actions throw InputError, and then change nothing.
class RoomManager {
 public:
  // On the tick's thread, before the first tick. Opens the rooms, unless it is in a fleet.
  RoomManager(const Game& game, const Configuration& configuration, Host& host, Mailbox& mailbox, Log log);

  // Opens, changes and closes rooms to suit, and reads all their files again.
  void reload(const Configuration& configuration);

  // The room's own name, from any spelling of it or from its invitation.
  std::string resolve_name(std::string_view typed) const;
  LayeredSettings server_settings() const;
  // A room that is not yet in the registry, since a player has only just opened it, gets those of players'
  // rooms.
  std::vector<LayeredSettings> settings_of(const std::vector<std::string>& rooms);
  // The name of each room, by the id in its files' names.
  std::map<std::string, std::string> names_by_id();

  // `edits` is an object of settings, in which null clears an override.
  void open(const std::string& room, const Json& edits);
  // With `starts_anew`, the match makes way for the first of the rotation.
  LossNotes change(const std::string& room, const Json& edits, bool starts_anew = false);
  // Plays that map at once. The rotation goes on after it.
  void play(const std::string& room, const std::string& map, const std::string& mode);
  LossNotes load(const std::string& room, Resumption save);
  void close(const std::string& room);
  // A drain outlasts a crash, but note_stop ends it.
  void set_draining(bool draining);
  void note_stop();

  // Follows what the server has done by itself.
  void note(const RoomNews& news);

  // These are for a fleet, whose directory takes the place of the stored settings. See
  // fleet/room_manager_fleet.cpp.
  Configuration configuration() const;
  // Those that are open or down.
  std::vector<StoredRoom> rooms() const;
  bool has_room(const std::string& room);
  // Whether an admin has closed that configured room, or this server's copy of it, since the last reload.
  bool was_closed_by_admin(const std::string& configured_name) const;
  // What admins had set for a room of that name that has been closed.
  SettingsLayer overrides_kept_for(const std::string& room);
  // It rises whenever those may have changed.
  std::uint64_t revision() const { return revision_; }
  // Reads the room's files. With `follows_configuration`, this server's values replace those that it came
  // with.
  RoomEntry prepare_arrival(const StoredRoom& room, bool follows_configuration);
  // Without a match it starts anew.
  void open_arrival(RoomEntry entry, std::optional<Resumption> match, bool is_frozen);
  // For an open room: the last step of prepare_arrival with `follows_configuration`.
  void follow_configuration(const StoredRoom& room);
  // Closes the room, if it is here, and sends its clients there.
  void send_away(const std::string& room, const std::optional<ServerPlace>& place);

 private:
  void start_alone(const Configuration& configuration, RotationReader& reader, Host& host);
  RoomEntry copy_of(const std::string& room);
  PlayerRoomModel read_player_rooms(const Configuration& configuration, RotationReader& reader);
  void tell_watcher();
  // Unlocks, retunes, and waits a moment for the settings to be stored.
  LossNotes finish_change(std::unique_lock<std::mutex>& lock, const std::vector<Retuning>& due = {});
  // Call with the lock held.
  void store_settings();

  const Game& game_;
  DataFolder& data_folder_;
  Database& database_;
  Mailbox& mailbox_;
  Log log_;
  StageLibrary library_;

  // Held over all below, and while a change is handed to the tick, but never while a file is read or written.
  mutable std::mutex mutex_;
  Configuration configuration_;
  Registry registry_;
  Reconciler reconciler_;
  PlayerRoomModel player_rooms_;
  bool draining_ = false;
  std::optional<SettingsStore> store_;     // none in a fleet
  std::set<std::string> closed_by_admin_;  // configured names, by name_key
  std::atomic<std::uint64_t> revision_ = 0;
  std::optional<RoomWatcher> watcher_;  // with the setting watch
};

// Throws Conflict while the room is moving, since the other server would open it as it was before a change.
void require_unfrozen(const Server& server, const std::string& room);

}  // namespace mastaba
