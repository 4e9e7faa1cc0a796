#include "server/storage/disk_budget.hpp"

#include <algorithm>

#include "server/storage/file_names.hpp"

namespace mastaba {

DiskBudget::DiskBudget(std::filesystem::path folder, std::uint64_t budget_bytes)
    : folder_(std::move(folder)), budget_bytes_(budget_bytes) {
  for (const RecordingFile& file : list_recordings(folder_)) needed_from_[file.room] = file.number;
}

void DiskBudget::release(const std::string& room) { needed_from_.erase(room_in_file_name(room)); }

void DiskBudget::release_all_but(const std::vector<std::string>& rooms) {
  std::map<std::string, std::uint64_t> kept;
  for (const std::string& room : rooms) kept.insert(needed_from_.extract(room_in_file_name(room)));
  needed_from_ = std::move(kept);
}

void DiskBudget::note_synced(const std::string& room, std::uint64_t file_number,
                             std::uint64_t written_bytes) {
  std::uint64_t& needed_from = needed_from_[room_in_file_name(room)];
  newest_synced_number_ = std::max(newest_synced_number_, file_number);
  if (file_number <= needed_from && written_bytes < due_at_bytes_) return;
  needed_from = std::max(needed_from, file_number);
  // It leaves room for what will be written until the next time.
  const std::uint64_t margin_bytes = budget_bytes_ / 32;
  due_at_bytes_ = written_bytes + margin_bytes;
  remove_oldest(budget_bytes_ - margin_bytes);
}

void DiskBudget::remove_oldest(std::uint64_t target_bytes) const {
  const std::vector<RecordingFile> files = list_recordings(folder_);
  std::uint64_t total_bytes = 0;
  for (const RecordingFile& file : files) total_bytes += file.bytes;
  for (const RecordingFile& file : files) {
    if (total_bytes <= target_bytes) return;
    const auto needed_from = needed_from_.find(file.room);
    const bool needed = needed_from != needed_from_.end() ? file.number >= needed_from->second
                                                          : file.number > newest_synced_number_;
    std::error_code ignored;
    if (!needed && std::filesystem::remove(file.path, ignored)) total_bytes -= file.bytes;
  }
}

}  // namespace mastaba
