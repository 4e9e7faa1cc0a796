#pragma once

#include <atomic>
#include <mutex>

#include "platform/threads/background.hpp"
#include "server/settings/reconciler.hpp"
#include "server/settings/stage_watcher.hpp"

namespace mastaba {

// Keeps every room's rotation and match on the latest versions of their files, from a thread of its own.
class RoomWatcher {
 public:
  // The parts of a RoomManager, which must outlive it.
  struct Rooms {
    std::mutex& mutex;  // held over the next three
    Registry& registry;
    Reconciler& reconciler;
    PlayerRoomModel& player_rooms;
    StageLibrary& library;
    Mailbox& mailbox;  // must be closed, or still be served, when this is destroyed
  };

  RoomWatcher(const Rooms& rooms, const Log& log);

  // Any thread may call it, after it has changed a room or its match.
  void note_change() { rooms_have_changed_ = true; }

 private:
  struct WatchedRoom {
    std::string name;  // empty for the model of players' rooms
    RotationFiles files;
    std::vector<Round> rotation;
    std::string played_map;
    std::vector<Round> latest;
    std::optional<Round> match;

    // The file that the match is on, or nothing.
    std::string map_of_match() const;
  };

  void poll();
  std::vector<WatchedRoom> list_rooms();
  void watch_files_of(const std::vector<WatchedRoom>& rooms);
  // On the tick's thread. It also notes the room's match.
  void apply_rotation(Server& server, WatchedRoom& room);
  void move_matches(const std::vector<WatchedRoom>& rooms);

  Rooms rooms_;
  Log log_;
  StageWatcher stages_;
  std::atomic<bool> rooms_have_changed_ = true;
  BackgroundQueue thread_{1};
};

}  // namespace mastaba
