#include "platform/file_watch.hpp"

#include <algorithm>

#include "sim/input_error.hpp"

namespace mastaba {
namespace {

std::optional<FileStatus> status_if_present(const std::filesystem::path& path) try {
  return file_status(path);
} catch (const std::system_error&) {
  return std::nullopt;
}

// Reading a pipe would take its content away from the reader that it is meant for.
std::size_t hash_of_content(const std::filesystem::path& path) try {
  std::error_code missing;
  if (!std::filesystem::is_regular_file(path, missing)) return 0;
  return std::hash<std::string>()(read_file(path, FileWatch::max_compared_bytes));
} catch (const InputError&) {
  return 0;
}

}  // namespace

bool FileWatch::File::look(const std::filesystem::path& path) {
  const std::optional<FileStatus> present = status_if_present(path);
  if (present == status && quiet_polls >= polls_to_trust_status) return false;
  const std::size_t hash = hash_of_content(path);
  const bool differs = present != status || hash != content_hash;
  status = present;
  content_hash = hash;
  quiet_polls = differs ? 0 : quiet_polls + 1;
  return differs;
}

void FileWatch::note_change() {
  state_ = State::Changing;
  quiet_polls_ = 0;
}

void FileWatch::look_at_files() {
  for (auto& [path, file] : files_) {
    const bool differs = file.look(path);
    if (differs) note_change();
  }
}

int FileWatch::polls_to_settle() const {
  int polls = polls_to_read;
  for (const auto& [path, file] : files_) {
    if (!file.status && file.bytes_when_read) return polls_to_read_vanished;
    if (file.status && file.status->bytes == 0 && file.bytes_when_read != 0) polls = polls_to_read_emptied;
  }
  return polls;
}

// The outcome counts only if every file had settled before, and is still the same after.
void FileWatch::read_files(const Reader& read) {
  std::map<std::filesystem::path, File> used;
  bool has_new_files = false;
  const auto note_file = [&](const std::filesystem::path& path) {
    if (used.contains(path)) return;
    if (files_.contains(path)) {
      File& file = used.emplace(path, files_.at(path)).first->second;
      file.bytes_when_read = file.status ? std::optional(file.status->bytes) : std::nullopt;
    } else {
      used[path].look(path);
      has_new_files = true;
    }
  };
  try {
    read(note_file);
    state_ = State::Read;
  } catch (const std::exception& error) {
    problem_ = error.what();
    state_ = State::Failing;
  }
  files_ = std::move(used);
  if (has_new_files) note_change();
  look_at_files();
}

FileWatch::News FileWatch::poll(const Reader& read) {
  quiet_polls_ = std::min(quiet_polls_ + 1, polls_to_read_vanished);
  look_at_files();
  if (state_ == State::New || (state_ == State::Changing && quiet_polls_ >= polls_to_settle())) {
    read_files(read);
    if (state_ == State::Read) return News::Read;
  }
  if (state_ != State::Failing || quiet_polls_ < polls_to_report) return News::None;
  state_ = State::Broken;
  return News::Broken;
}

}  // namespace mastaba
