#include "server/storage/disk_budget.hpp"

#include <algorithm>

#include "platform/clock.hpp"
#include "record/recording.hpp"

namespace mastaba {
namespace {

// A user who has put "best-" before a file's name has made it look like a file of the room "best-main". Only
// its content tells them apart.
bool was_renamed(const RecordingFile& file) {
  const std::string name = file.path.filename().string();
  if (file.room.find('-') == std::string::npos || !name.starts_with(file.room)) return false;
  try {
    const Recording recording = Recording::read(file.path);
    return !recording.segments().empty() &&
           room_in_file_name(recording.segments().back().room.name) != file.room;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

DiskBudget::DiskBudget(std::filesystem::path folder, std::uint64_t budget_bytes,
                       const std::vector<RecordingFile>& files)
    : folder_(std::move(folder)), budget_bytes_(budget_bytes), listed_at_(monotonic_now()) {
  for (const RecordingFile& file : files) {
    count(file);
    needed_from_[file.room] = file.number;
    newest_synced_number_ = file.number;
  }
}

void DiskBudget::note_synced(const RecordingFile& file) {
  count(file);
  newest_synced_number_ = std::max(newest_synced_number_, file.number);
  std::uint64_t& needed_from = needed_from_[file.room];
  if (file.number > needed_from) {
    needed_from = file.number;
    all_are_needed_ = false;
  }
  enforce();
}

void DiskBudget::release(const std::string& room) {
  needed_from_.erase(room_in_file_name(room));
  all_are_needed_ = false;
}

void DiskBudget::release_all_but(const std::vector<std::string>& rooms) {
  std::map<std::string, std::uint64_t> kept;
  for (const std::string& room : rooms) kept.insert(needed_from_.extract(room_in_file_name(room)));
  needed_from_ = std::move(kept);
  all_are_needed_ = false;
  enforce();
}

void DiskBudget::count(const RecordingFile& file) {
  Key key{file.number, file.path.filename().string()};
  if (renamed_files_.contains(key)) return;
  RecordingFile& known = files_[std::move(key)];
  total_bytes_ -= known.bytes;
  total_bytes_ += file.bytes;
  known = file;
}

void DiskBudget::list_again() {
  files_.clear();
  total_bytes_ = 0;
  for (const RecordingFile& file : list_recordings(folder_)) count(file);
  all_are_needed_ = false;
  listed_at_ = monotonic_now();
}

void DiskBudget::enforce() {
  const auto interval = total_bytes_ > high_bytes() ? listing_interval_when_full : listing_interval;
  if (monotonic_now() - listed_at_ >= interval) list_again();
  if (total_bytes_ <= high_bytes() || all_are_needed_) return;

  const std::int64_t recent_from_unix_s = unix_time_s() - recent_s;
  remove_oldest([&](const RecordingFile& file) { return file.started_unix_s < recent_from_unix_s; });

  std::map<std::string, std::uint64_t> bytes_of_room;
  for (const auto& [key, file] : files_) bytes_of_room[file.room] += file.bytes;
  remove_oldest([&](const RecordingFile& file) { return bytes_of_room.at(file.room) > budget_bytes_ / 2; });

  remove_oldest([](const RecordingFile& /*file*/) { return true; });
  all_are_needed_ = total_bytes_ > low_bytes();
}

void DiskBudget::remove_oldest(const std::function<bool(const RecordingFile&)>& may_go) {
  auto next = files_.begin();
  while (next != files_.end() && total_bytes_ > low_bytes()) {
    const auto entry = next;
    ++next;  // before the entry can be erased
    const RecordingFile& file = entry->second;
    if (is_needed(file) || !may_go(file)) continue;
    std::error_code error;
    if (was_renamed(file)) {
      renamed_files_.insert(entry->first);
    } else {
      std::filesystem::remove(file.path, error);
    }
    if (error) continue;
    total_bytes_ -= file.bytes;
    files_.erase(entry);
  }
}

bool DiskBudget::is_needed(const RecordingFile& file) const {
  const auto needed_from = needed_from_.find(file.room);
  if (needed_from != needed_from_.end()) return file.number >= needed_from->second;
  return file.number > newest_synced_number_;  // a new room's first file, which has yet to be synced
}

}  // namespace mastaba
