#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "server/host/host.hpp"
#include "server/host/mailbox.hpp"
#include "server/settings/room_list.hpp"

namespace mastaba {

// Keeps a running server's rooms as their settings say, and those settings in rooms.json. Any thread but the
// tick's may call it, and none waits for another's files. Actions throw InputError, and then change nothing.
class RoomKeeper {
 public:
  using Dropped = std::vector<std::string>;  // what a running match has lost

  // On the tick's thread, before the first tick. Opens the rooms.
  RoomKeeper(const Game& game, const Configuration& configuration, Host& host, Mailbox& mailbox, Log log);

  // Opens, changes and closes rooms to suit, and reads all their files again.
  void follow(const Configuration& configuration);

  // The name of the room that is meant, which may be given by its invitation.
  std::string name_meant(std::string_view typed) const;
  LayeredSettings server_settings() const;
  // By name. A room that a player has only just opened has those of any such room.
  std::vector<LayeredSettings> settings_of(const std::vector<std::string>& rooms);
  // The name of each room, by the id in its files' names.
  std::map<std::string, std::string> names_by_id();

  // `edits` is an object of settings, in which null clears an override.
  void open(const std::string& room, const Json& edits);
  // With `starts_anew`, the match makes way for the first of the rotation.
  Dropped change(const std::string& room, const Json& edits, bool starts_anew = false);
  // That map now, and then the rotation goes on.
  void play(const std::string& room, const std::string& map, const std::string& mode);
  Dropped load(const std::string& room, const std::string& save);
  void close(const std::string& room);
  // It outlasts a crash, but not a stop.
  void set_draining(bool draining);
  void note_stop();

  // What the server has done by itself.
  void note(const RoomNews& news);
  void await_file() { file_.await_try(); }
  bool is_behind() const { return file_.is_behind(); }

 private:
  // A match that is to go on under new tuning.
  struct Retuning {
    std::string room;
    std::shared_ptr<const Stage> from;
    ModeId mode{};
    Tuning tuning;
  };

  RoomEntry& entry_of(const std::string& room);
  RoomEntry copy_of(const std::string& room);
  RoomEntry entry_to_open(const std::string& room);
  RoomEntry edited(RoomEntry entry, const Json& edits, RotationReader& reader) const;
  RoomEntry followed(const RoomEntry& entry, SettingsLayer configured, RotationReader& reader,
                     const Log& log) const;
  std::vector<RoomEntry> entries_following(const Configuration& configuration, RotationReader& reader,
                                           const Log& log);
  PlayerRooms player_rooms_of(const Configuration& configuration, RotationReader& reader);
  void apply(Server& server, RoomEntry entry, bool starts_anew, std::vector<Retuning>& retunings);
  Room& reopen(Server& server, RoomEntry& entry);
  void forget(const std::string& room);
  Dropped retune(const std::vector<Retuning>& retunings);
  std::string file_text();

  const Game& game_;
  DataFolder& storage_;
  Mailbox& mailbox_;
  Log log_;
  StageLibrary library_;

  // Held over all below, and while a change is handed to the tick, but never while a file is read or written.
  mutable std::mutex mutex_;
  Configuration configuration_;
  RoomList list_;
  bool draining_ = false;
  StateFile file_;
};

}  // namespace mastaba
