#include "server/settings/room_watcher.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "server/settings/rotation_reader.hpp"

namespace mastaba {
namespace {

bool has_same_stages(const std::vector<Round>& a, const std::vector<Round>& b) {
  return std::ranges::equal(a, b, {}, &Round::stage, &Round::stage);
}

}  // namespace

RoomWatcher::RoomWatcher(const Rooms& rooms, const Log& log)
    : rooms_(rooms), log_(log), stages_(rooms.library, log) {
  thread_.repeat(FileWatch::poll_interval, [this] {
    try {
      poll();
    } catch (const ServerStopping&) {
      // No match is left to change.
    } catch (const std::exception& error) {
      log_(LogLevel::Error, fmt::format("cannot follow a saved file: {}", error.what()));
    }
  });
}

// Two maps in different folders may have one name, so a level that is equal counts first.
std::string RoomWatcher::WatchedRoom::map_of_match() const {
  const Level& level = match->stage->level();
  for (std::size_t place = 0; place < rotation.size(); ++place) {
    if (rotation[place].stage->level() == level) return files.maps[place];
  }
  if (std::filesystem::path(played_map).stem() == level.name) return played_map;
  for (std::size_t place = 0; place < rotation.size(); ++place) {
    if (rotation[place].stage->level().name == level.name) return files.maps[place];
  }
  return {};
}

void RoomWatcher::poll() {
  const bool rooms_have_changed = rooms_have_changed_.exchange(false);
  if (rooms_have_changed) watch_files_of(list_rooms());
  const bool has_read = stages_.poll();
  if (!has_read && !rooms_have_changed) return;

  std::vector<WatchedRoom> rooms = list_rooms();
  for (WatchedRoom& room : rooms) room.latest = stages_.latest_rotation(room.files, room.rotation);
  std::unique_lock lock(rooms_.mutex);
  rooms_.mailbox.call([&](Server& server) {
    for (WatchedRoom& room : rooms) apply_rotation(server, room);
  });
  lock.unlock();
  move_matches(rooms);
}

std::vector<RoomWatcher::WatchedRoom> RoomWatcher::list_rooms() {
  std::vector<WatchedRoom> rooms;
  const auto add = [&](const RoomEntry& entry) {
    if (entry.rotation.empty()) return;
    const LayeredSettings& loaded = entry.loaded;
    const RotationFiles files{maps_of(rooms_.library.game(), loaded), loaded.text("mode"),
                              loaded.text("tuning")};
    rooms.push_back({entry.name, files, entry.rotation, entry.played_map});
  };
  const std::scoped_lock lock(rooms_.mutex);
  add(rooms_.player_rooms.entry);
  for (const RoomEntry* entry : rooms_.registry.all()) add(*entry);
  return rooms;
}

void RoomWatcher::watch_files_of(const std::vector<WatchedRoom>& rooms) {
  std::vector<RotationFiles> all;
  for (const WatchedRoom& room : rooms) {
    all.push_back(room.files);
    all.back().maps.push_back(room.played_map);
  }
  stages_.watch(all);
}

void RoomWatcher::apply_rotation(Server& server, WatchedRoom& room) {
  const bool is_model = room.name.empty();
  RoomEntry* entry = is_model ? &rooms_.player_rooms.entry : rooms_.registry.find(room.name);
  // Whoever has changed the room meanwhile has also asked for another look at it.
  if (entry == nullptr || !has_same_stages(entry->rotation, room.rotation)) return;
  if (!has_same_stages(room.rotation, room.latest)) {
    entry->rotation = room.latest;
    if (is_model) {
      server.allow_player_rooms(rooms_.reconciler.player_rooms_of(rooms_.player_rooms));
    } else {
      rooms_.reconciler.apply_rotation(server, *entry);
    }
  }
  const Room* open = is_model ? nullptr : server.room(room.name);
  if (open != nullptr) room.match = Round{open->stage(), open->mode()};
}

void RoomWatcher::move_matches(const std::vector<WatchedRoom>& rooms) {
  std::vector<Retuning> due;
  for (const WatchedRoom& room : rooms) {
    if (!room.match) continue;
    const Tuning& of_room = room.latest.at(0).stage->tuning();
    // The match of a save keeps its own tuning, unless the room names a file.
    const Tuning& tuning = room.files.tuning.empty() ? room.match->stage->tuning() : of_room;
    const std::optional<Round> round = stages_.latest_match(room.map_of_match(), *room.match, tuning);
    if (round) due.push_back({room.name, room.match->stage, room.match->mode, of_room, round});
  }
  rooms_.reconciler.retune(due, rooms_.library, rooms_.mailbox);
}

}  // namespace mastaba
