#pragma once

#include "platform/files.hpp"

// What files.hpp needs from each system. Everything throws std::system_error.
namespace mastaba::system_files {

enum class Creation : std::uint8_t { Never, Always };
enum class IfPresent : std::uint8_t { Replace, Keep };

std::unique_ptr<AppendFile> open_to_append(const std::filesystem::path& path, Creation creation);

// Writes a file whole and gives it its name only then. Until then it is called `temporary`, in the same
// folder.
void write_and_rename(const std::filesystem::path& temporary, const std::filesystem::path& path,
                      std::span<const std::byte> content, FileAccess access, IfPresent if_present);
// Leaves a temporary file whose writer is alive.
void remove_if_abandoned(const std::filesystem::path& temporary);

std::shared_ptr<void> try_lock(const std::filesystem::path& path);

// Throws InputError.
std::filesystem::path user_folder(UserFolder kind, const std::string& name);

inline std::filesystem::path folder_of(const std::filesystem::path& file) {
  return file.has_parent_path() ? file.parent_path() : ".";
}

}  // namespace mastaba::system_files
