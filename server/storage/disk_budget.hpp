#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "server/storage/file_names.hpp"

namespace mastaba {

// Removes recordings when their folder grows too large, but none that recovery may need. The oldest go first,
// except that a room which fills half the budget gives up its own before others lose those of the last day.
//
// It keeps count of the files itself, and lists the folder only now and then, to learn what others did there.
class DiskBudget {
 public:
  static constexpr std::chrono::minutes listing_interval{10};
  static constexpr std::chrono::minutes listing_interval_when_full{1};
  static constexpr std::int64_t recent_s = std::int64_t{24} * 3600;

  // `files` is what the folder holds now.
  DiskBudget(std::filesystem::path folder, std::uint64_t budget_bytes,
             const std::vector<RecordingFile>& files);

  // That much of the file is on the disk, so its room's earlier files may go.
  void note_synced(const RecordingFile& file);
  // All files of a room that is gone may go.
  void release(const std::string& room);
  void release_all_but(const std::vector<std::string>& rooms);

 private:
  using Key = std::pair<std::uint64_t, std::string>;  // a file's number and name

  void count(const RecordingFile& file);
  void list_again();
  void enforce();
  void remove_oldest(const std::function<bool(const RecordingFile&)>& may_go);
  bool is_needed(const RecordingFile& file) const;
  // Removal starts at the high mark, which leaves space for what is written between two syncs. It goes on
  // down to the low mark, so that it is seldom needed.
  std::uint64_t high_bytes() const { return budget_bytes_ - budget_bytes_ / 32; }
  std::uint64_t low_bytes() const { return budget_bytes_ - budget_bytes_ / 16; }

  std::filesystem::path folder_;
  std::uint64_t budget_bytes_;
  std::map<Key, RecordingFile> files_;
  std::set<Key> renamed_files_;
  std::uint64_t total_bytes_ = 0;
  std::map<std::string, std::uint64_t> needed_from_;  // the number of each room's newest synced file
  std::uint64_t newest_synced_number_ = 0;
  bool all_are_needed_ = false;
  std::chrono::microseconds listed_at_;
};

}  // namespace mastaba
