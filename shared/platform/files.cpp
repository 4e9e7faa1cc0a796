#include "platform/files.hpp"

#include <fmt/core.h>

#include <atomic>
#include <cstdio>

#include "platform/process.hpp"
#include "platform/system_files.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

using system_files::Creation;
using system_files::IfPresent;

std::string user_folder_name = "mastaba";

[[noreturn]] void throw_cannot_write(const std::filesystem::path& path, const std::system_error& error) {
  throw InputError(fmt::format("cannot write {}: {}", path.string(), error.code().message()));
}

bool is_temporary_name(const std::string& name) {
  int length = 0;
  std::sscanf(name.c_str(), ".mastaba-%*[0-9]-%*[0-9].tmp%n", &length);
  return length == std::ssize(name);
}

void write_through_temporary_file(const std::filesystem::path& path, std::span<const std::byte> content,
                                  FileAccess access, IfPresent if_present) try {
  static std::atomic<unsigned> files_made = 0;
  const std::filesystem::path folder = system_files::folder_of(path);
  std::filesystem::create_directories(folder);
  const std::string temporary = fmt::format(".mastaba-{}-{}.tmp", process_id(), files_made.fetch_add(1));
  system_files::write_and_rename(folder / temporary, path, content, access, if_present);
} catch (const std::system_error& error) {
  throw_cannot_write(path, error);
}

}  // namespace

void write_file_atomically(const std::filesystem::path& path, std::span<const std::byte> content,
                           FileAccess access) {
  write_through_temporary_file(path, content, access, IfPresent::Replace);
}

void write_file_if_missing(const std::filesystem::path& path, std::string_view content, FileAccess access) {
  std::error_code unknown;
  if (std::filesystem::exists(path, unknown)) return;
  write_through_temporary_file(path, std::as_bytes(std::span(content)), access, IfPresent::Keep);
}

void remove_temporary_files(const std::filesystem::path& folder) {
  std::error_code error;
  for (std::filesystem::directory_iterator next(folder, error), end; next != end; next.increment(error)) {
    try {
      if (is_temporary_name(next->path().filename().string()))
        system_files::remove_if_abandoned(next->path());
    } catch (const std::system_error&) {
      continue;  // The file is gone already, or is another user's.
    }
  }
}

std::unique_ptr<AppendFile> create_append_file(const std::filesystem::path& path) {
  std::filesystem::create_directories(system_files::folder_of(path));
  return system_files::open_to_append(path, Creation::Always);
}

std::unique_ptr<AppendFile> reopen_append_file(const std::filesystem::path& path) {
  return system_files::open_to_append(path, Creation::Never);
}

std::shared_ptr<void> try_lock_file(const std::filesystem::path& path) try {
  return system_files::try_lock(path);
} catch (const std::system_error& error) {
  throw InputError(fmt::format("cannot lock {}: {}", path.string(), error.code().message()));
}

void name_user_folders(std::string_view name) { user_folder_name = name; }

std::filesystem::path user_folder(UserFolder kind) {
  return system_files::user_folder(kind, user_folder_name);
}

}  // namespace mastaba
