#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace mastaba {

// Removes a folder's oldest recordings when it grows too large, but none that recovery may need.
class DiskBudget {
 public:
  DiskBudget(std::filesystem::path folder, std::uint64_t budget_bytes);

  // That file of the room is on the disk, so its earlier ones may go. `written_bytes` counts for all rooms.
  void note_synced(const std::string& room, std::uint64_t file_number, std::uint64_t written_bytes);
  // All files of a room that is gone may go.
  void release(const std::string& room);
  void release_all_but(const std::vector<std::string>& rooms);

 private:
  void remove_oldest(std::uint64_t target_bytes) const;

  std::filesystem::path folder_;
  std::uint64_t budget_bytes_;
  std::map<std::string, std::uint64_t>
      needed_from_;  // each room's newest file that is known to be on the disk
  std::uint64_t newest_synced_number_ = 0;
  std::uint64_t due_at_bytes_ = 0;
};

}  // namespace mastaba
