#pragma once

#include <mutex>
#include <set>

#include "server/room/room_options.hpp"
#include "server/storage/archive.hpp"
#include "server/storage/disk_reserve.hpp"
#include "server/storage/recovery.hpp"
#include "server/storage/saves.hpp"
#include "server/storage/server_key.hpp"

namespace mastaba {

struct DataFolderOptions {
  bool record = true;
  ArchiveOptions archive;
};

// What the operator wants of the match that a room was playing.
struct RoomStart {
  bool fresh = false;
  std::string load;                    // a save's name, or a path
  bool names_match = true;             // a map or a mode is asked for
  bool asks_otherwise = true;          // map, mode or endless differ from when the server last ran
  bool was_endless = false;            // when the server last ran
  bool retunes_save = false;           // the room's tuning holds for a save too, in place of the save's own
  std::vector<std::string> other_ids;  // under which its earlier files may be
};

// A server's data folder, which it has to itself. It must outlive the rooms that it prepares.
class DataFolder {
 public:
  // Makes the folder. Throws InputError if it cannot, or if another server uses it.
  DataFolder(const Game& game, std::filesystem::path folder, DataFolderOptions options, Log log);

  // Gives the options a recording, and the match to go on with, if any. Throws InputError only for a save
  // that was asked for and cannot be loaded.
  void prepare(RoomOptions& room, const RoomStart& start = {});
  // Gives the options only a recording, for a room that starts anew. Any thread may call it.
  void record(RoomOptions& room, std::vector<std::string> other_ids = {});
  // Gives the options a recording, and a match that comes from another server. Any thread may call it.
  void resume(RoomOptions& room, Resumption match, bool retunes_save);
  // Call once the prepared rooms are made. When they are on the disk, it moves damaged files aside.
  void finish_start();

  // Copies the newest recording of a room whose rules have thrown. Returns the copy, or an empty path.
  std::filesystem::path report_failure(const std::string& room_id, const std::string& room);
  // Says what a change of a room's build or tuning has cost its match.
  void log_dropped(const std::string& room, const std::vector<std::string>& dropped) const;

  // Takes a room's id and the sink for its file, which is null if nothing is recorded, and gives the sink
  // that the room gets. Set it before any room is prepared.
  std::function<std::unique_ptr<RecordSink>(const std::string&, std::unique_ptr<RecordSink>)> mirror;

  const std::filesystem::path& folder() const { return folder_; }
  Archive& archive() { return archive_; }
  Saves& saves() { return saves_; }
  DiskReserve& reserve() { return reserve_; }
  int recovered_rooms() const { return recovered_rooms_; }
  std::int64_t last_failure_unix_s() const { return bug_reports_.last_failure_unix_s(); }

 private:
  static constexpr std::size_t max_recorded_ids = 100'000;

  void attach_recording(RoomOptions& room);
  // Gives the match the stage that it is to go on with. Returns whether that has changed the match.
  bool fit_stage(const RoomOptions& room, const RoomStart& start, Resumption& match) const;

  const Game& game_;
  std::filesystem::path folder_;
  bool records_;
  Log log_;
  std::shared_ptr<void> lock_;
  DiskReserve reserve_;
  BugReports bug_reports_;
  CrashHistory crashes_;
  Saves saves_;
  Archive archive_;
  std::optional<Recovery> recovery_;  // until the start is finished
  int recovered_rooms_ = 0;
  std::mutex mutex_;
  std::set<std::string> recorded_ids_;  // of the rooms that may have files
};

}  // namespace mastaba
