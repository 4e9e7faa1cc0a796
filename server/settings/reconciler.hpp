#pragma once

#include "server/host/data_folder.hpp"
#include "server/host/mailbox.hpp"
#include "server/replication/stage_library.hpp"
#include "server/settings/registry.hpp"

namespace mastaba {

// What a running match has lost in a change, with a sentence for each loss.
using LossNotes = std::vector<std::string>;

// A match that is to go on under new tuning, or on a new version of its map.
struct Retuning {
  std::string room;
  std::shared_ptr<const Stage> from;
  ModeId mode{};
  Tuning tuning;               // the room's
  std::optional<Round> saved;  // made of files that were just saved; without it, the level stays
};

// Makes the server's rooms agree with their entries. Whoever calls it must hold the registry's lock, except
// for retune. What takes a Server runs on the tick's thread, while the holder of the lock waits for it.
class Reconciler {
 public:
  Reconciler(Registry& registry, DataFolder& data_folder, Log log)
      : registry_(registry), data_folder_(data_folder), log_(std::move(log)) {}

  // Opens the room unless it is open.
  Room& ensure_open(Server& server, RoomEntry& entry);
  // Opens or changes the room, and puts the entry in the registry. If its match needs retuning, that is added
  // to `due`.
  void apply(Server& server, RoomEntry entry, bool starts_anew, std::vector<Retuning>& due);
  // Applies each entry, and closes the configured rooms that are not among them.
  std::vector<Retuning> apply_all(Server& server, std::vector<RoomEntry> entries);
  // For an entry of which only the rotation has changed. A room that is not open stays so.
  void apply_rotation(Server& server, const RoomEntry& entry);
  // It has a new seed each time, so that its rooms do not repeat earlier ones. It needs no lock.
  PlayerRooms player_rooms_of(PlayerRoomModel model) const;
  // For a room that the server has closed.
  void forget(const std::string& room);
  // Preparing a stage is slow, so this does it on the calling thread, and hands the tick a few rooms at a
  // time.
  LossNotes retune(const std::vector<Retuning>& due, StageLibrary& library, Mailbox& mailbox) const;

 private:
  LossNotes move_match(Server& server, Room& room, const Retuning& due, const Round& round) const;

  Registry& registry_;
  DataFolder& data_folder_;
  Log log_;
};

// Throws Conflict if the server has a room of that name.
void require_free_name(Server& server, const std::string& name);

}  // namespace mastaba
