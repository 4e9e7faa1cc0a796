#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "record/recording.hpp"
#include "server/room/room.hpp"
#include "server/storage/archive.hpp"
#include "server/storage/crash_site.hpp"

namespace mastaba {

struct StorageOptions {
  bool record = true;
  ArchiveOptions archive;
};

// What the operator wants of the match that a room was playing.
struct RoomStart {
  bool fresh = false;
  bool any_match = false;  // no map or mode was asked for, so none can be the wrong one
  std::string load;        // a save's name, or a file
  bool any_save = false;   // one that an admin has loaded goes on, whatever its map
};

// A server's data folder, which it has to itself. It must outlive the rooms that it prepares.
class Storage {
 public:
  static constexpr int crashes_to_set_tick_aside = 3;
  static constexpr int crashes_to_start_anew = 5;

  // Makes the folder. Throws InputError if it cannot, or if another server uses it.
  Storage(const Game& game, std::filesystem::path folder, StorageOptions options, Log log);

  // Gives the options a recording, and the match to go on with, if any. Throws InputError only for a save
  // that was asked for and cannot be loaded.
  void prepare(RoomOptions& room, const RoomStart& start = {});
  // Only the recording. Any thread may call it.
  void record(RoomOptions& room);
  // Call once those rooms are made. When they are on the disk, it moves damaged files aside.
  void finish_start();

  // Waits for the disk. Returns the file. Throws InputError, and leaves an earlier save of that name whole.
  std::filesystem::path save(const Checkpoint& room, std::string_view name) const;
  // Throws InputError.
  Checkpoint load(const std::string& name_or_file) const;

  std::filesystem::path save_file(std::string_view name) const;
  // Copies the newest recording of a room that has been closed.
  void keep_bug_report_of(const std::string& room);

  const std::filesystem::path& folder() const { return folder_; }
  Archive& archive() { return archive_; }
  int recovered_rooms() const { return recovered_rooms_; }

 private:
  struct Found {
    std::filesystem::path file;
    Checkpoint checkpoint;
    bool stopped_cleanly = false;
  };

  std::optional<Found> recover(const std::string& room);
  std::optional<Found> recover_from(const std::filesystem::path& file, const Recording& recording);
  void keep_bug_report(const std::filesystem::path& file, const std::string& what_happened) const;
  std::optional<Checkpoint> choose_match(const RoomOptions& room, const RoomStart& start);

  const Game& game_;
  std::filesystem::path folder_;
  bool records_;
  Log log_;
  std::shared_ptr<void> lock_;
  CrashHistory crashes_;
  Archive archive_;
  std::vector<std::filesystem::path> damaged_files_;
  int recovered_rooms_ = 0;
};

}  // namespace mastaba
