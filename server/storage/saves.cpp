#include "server/storage/saves.hpp"

#include <fmt/core.h>

#include "mastaba/detail/scope_exit.hpp"
#include "platform/clock.hpp"
#include "platform/files.hpp"
#include "record/file_encoder.hpp"
#include "record/playback.hpp"
#include "server/storage/file_names.hpp"

namespace mastaba {

bool is_save_file(std::string_view typed) {
  return typed.find('/') != std::string_view::npos || typed.ends_with(".mrec");
}

std::string Saves::name_to_write(std::string_view typed) {
  std::string name = save_name(typed);
  if (name.ends_with(previous_suffix))
    throw InputError(
        fmt::format("a name that ends in {} is for a save that has been replaced", previous_suffix));
  return name;
}

std::string Saves::name_to_read(std::string_view typed) {
  // The suffix does not count toward a name's length.
  const std::string_view suffix = typed.ends_with(previous_suffix) ? previous_suffix : "";
  typed.remove_suffix(suffix.size());
  return save_name(typed).append(suffix);
}

std::filesystem::path Saves::file_of(std::string_view name) const {
  return folder_ / (name_to_read(name) + ".mrec");
}

std::optional<Resumption> Saves::find(std::string_view name) {
  const std::filesystem::path file = file_of(name);
  if (!std::filesystem::exists(file)) return std::nullopt;
  return read(file.string());
}

std::filesystem::path Saves::write(const Checkpoint& room, std::string_view name) {
  const std::string plain_name = name_to_write(name);
  std::unique_lock lock(mutex_);
  const bool is_first = being_written_.insert(plain_name).second;
  lock.unlock();
  if (!is_first) throw InputError("a save of that name is being written: try again in a moment");

  // The old save becomes the previous one only once the new one is whole.
  const std::filesystem::path held = folder_ / ("." + plain_name + ".replaced");
  const detail::ScopeExit at_the_end([&] {
    std::error_code ignored;
    std::filesystem::remove(held, ignored);
    const std::scoped_lock ending(mutex_);
    being_written_.erase(plain_name);
  });
  std::filesystem::path file = file_of(plain_name);
  const bool replaces = std::filesystem::exists(file);
  if (replaces) {
    write_file_atomically(held, read_file(file, max_recording_bytes));
    std::filesystem::last_write_time(held, std::filesystem::last_write_time(file));
  }
  write_file_atomically(file, encode_save(room));
  if (replaces) std::filesystem::rename(held, file_of(plain_name + std::string(previous_suffix)));
  return file;
}

Resumption Saves::read(const std::string& name_or_path) const {
  const bool is_path = is_save_file(name_or_path);
  const std::filesystem::path file = is_path ? std::filesystem::path(name_or_path) : file_of(name_or_path);
  std::error_code unknown;
  if (!is_path && std::filesystem::status(file, unknown).type() == std::filesystem::file_type::not_found) {
    throw InputError(
        fmt::format("there is no save named {:?}, which would be {}; to load a file, give a path that holds "
                    "a slash or ends in .mrec",
                    name_or_path, file.string()));
  }
  const Recording recording = Recording::read(file);
  try {
    return resume_from(game_, recording);
  } catch (const InputError& error) {
    throw InputError(fmt::format("cannot load {}: {}", file.string(), error.what()));
  }
}

Saves::Described Saves::describe(const std::filesystem::directory_entry& file) const {
  std::error_code ignored;
  Described described{file.last_write_time(ignored), {file.path().stem().string(), file.file_size(ignored)}};
  described.listing.saved_unix_s = unix_time_of(described.written);
  try {
    const Recording recording = Recording::read(file.path());
    const Playback playback(game_, recording);
    described.listing.room_id = playback.segment().room.name;
    described.listing.map = playback.stage()->level().name;
  } catch (const InputError&) {
    // It is listed all the same, and loading it says what is wrong.
  }
  return described;
}

std::vector<SaveListing> Saves::list() {
  std::unique_lock lock(mutex_);
  const std::map<std::string, Described> before = described_;
  lock.unlock();

  std::map<std::string, Described> now;
  std::error_code ignored;
  for (const auto& file : std::filesystem::directory_iterator(folder_, ignored)) {
    if (file.path().extension() != ".mrec" || !file.is_regular_file(ignored)) continue;
    const auto known = before.find(file.path().stem().string());
    const bool is_unchanged = known != before.end() &&
                              known->second.written == file.last_write_time(ignored) &&
                              known->second.listing.bytes == file.file_size(ignored);
    now.emplace(file.path().stem().string(), is_unchanged ? known->second : describe(file));
  }
  std::vector<SaveListing> listings;
  for (const auto& [name, described] : now) listings.push_back(described.listing);
  lock.lock();
  described_ = std::move(now);
  return listings;
}

}  // namespace mastaba
