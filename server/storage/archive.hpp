#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>

#include "platform/files.hpp"
#include "platform/log.hpp"
#include "platform/threads/background.hpp"
#include "record/pieces.hpp"
#include "server/storage/disk_budget.hpp"

namespace mastaba {

struct ArchiveOptions {
  std::uint64_t budget_bytes = std::uint64_t{2048} << 20;
  std::function<std::unique_ptr<AppendFile>(const std::filesystem::path&)> create_file = create_append_file;
  std::function<std::unique_ptr<AppendFile>(const std::filesystem::path&)> reopen_file = reopen_append_file;
  // How often it looks whether each room's file is still there, and tries again to store a resting room.
  std::chrono::milliseconds check_interval{500};
};

struct ArchiveStats {
  std::atomic<std::uint64_t> written_bytes = 0;
  std::atomic<std::uint64_t> lost_ticks = 0;
  std::atomic<std::uint64_t> disk_errors = 0;
  std::atomic<std::uint64_t> queued_bytes = 0;
};

// The folder of recordings. One thread compresses and writes for all rooms. Another waits for the disk and
// keeps the budget, so that neither holds up the writing.
class Archive {
 public:
  // A file is full when its ticks and keyframes reach the first limit, or its levels the second.
  static constexpr std::uint64_t max_file_bytes = std::uint64_t{16} << 20;
  static constexpr std::uint64_t max_stage_bytes_in_file = std::uint64_t{512} << 20;
  static constexpr std::uint64_t max_queued_bytes = std::uint64_t{64} << 20;
  static constexpr int max_queued_pieces_of_room = 120;  // ten seconds

  // The log is called from other threads.
  Archive(std::filesystem::path folder, ArchiveOptions options, Log log);

  // The archive must outlive the sink, which makes no file until it is offered a keyframe. While a room has
  // two sinks, the one that was opened later has the room's newest file.
  std::unique_ptr<RecordSink> open(std::string room);
  // The room is gone, so recovery needs none of its files, and the budget may take them.
  void release(const std::string& room);
  // Releases every room but these.
  void release_all_but(std::vector<std::string> rooms);
  // Runs the job on the writer's thread, after all that has been offered and before what is offered later.
  // The job gets the name of the room's present file, if it has one. The caller limits how many jobs wait.
  void between_pieces(std::string room, std::function<void(const std::string& file_name)> job);
  // Runs the job on the thread that waits for the disk, before the syncs of what is written later.
  void between_syncs(std::function<void()> job) { syncer_.post_anyway(std::move(job)); }
  // Returns when all that was offered is written, and the syncs that this started are done.
  void wait();

  const std::filesystem::path& folder() const { return folder_; }
  // What the folder held when the archive was made, oldest first.
  const std::vector<RecordingFile>& files_at_start() const { return files_at_start_; }
  const ArchiveStats& stats() const { return stats_; }
  // How long the oldest piece that is not yet written has waited.
  double lag_seconds() const;

 private:
  class RecordingWriter;
  class Sink;

  void check_rooms();

  std::filesystem::path folder_;
  ArchiveOptions options_;
  Log log_;
  ArchiveStats stats_;
  std::atomic<std::int64_t> writing_offered_us_ = 0;  // when the piece in the writer's hands was offered
  std::atomic<std::uint64_t> opened_sinks_ = 0;
  const std::vector<RecordingFile> files_at_start_;
  DiskBudget budget_;  // belongs to the syncer's thread

  // These three belong to the writer's thread.
  struct OpenRoom {
    // The writers that have something to store, in the order of opening.
    std::map<std::uint64_t, RecordingWriter*> writers;
    std::uint64_t newest_number = 0;
  };
  std::map<std::string, OpenRoom> open_rooms_;
  std::string last_room_that_failed_;
  std::uint64_t last_number_ = 0;

  // The queues come last, and in this order, so that each finishes its jobs while what they use is still
  // there.
  BackgroundQueue syncer_;
  BackgroundQueue writer_;
};

}  // namespace mastaba
