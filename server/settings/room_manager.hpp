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
  // On the tick's thread, before the first tick. Opens the rooms.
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
  LossNotes load(const std::string& room, const std::string& save);
  void close(const std::string& room);
  // A drain outlasts a crash, but note_stop ends it.
  void set_draining(bool draining);
  void note_stop();

  // Follows what the server has done by itself.
  void note(const RoomNews& news);

 private:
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
  SettingsStore store_;
  std::optional<RoomWatcher> watcher_;  // with the setting watch
};

}  // namespace mastaba
