#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace mastaba {

// How long read_file waits, in all, for the writer of a pipe. One that the program inherits, such as
// /dev/stdin or a shell's <(...), was given on purpose, and its writer may have work to do first.
constexpr std::chrono::seconds max_named_pipe_wait{2};
constexpr std::chrono::seconds max_inherited_pipe_wait{30};

// Throws InputError, with the path and the cause, if the file is unreadable, larger than the limit, a device
// other than /dev/null, or a pipe that does not end in time.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);

enum class FileAccess : std::uint8_t { Default, OwnerOnly };

// Readers see the old content or the new, even after a crash. Makes missing folders, and waits for the
// disk. Throws InputError with the path and the cause.
void write_file_atomically(const std::filesystem::path& path, std::span<const std::byte> content,
                           FileAccess access = FileAccess::Default);

inline void write_file_atomically(const std::filesystem::path& path, std::string_view content,
                                  FileAccess access = FileAccess::Default) {
  write_file_atomically(path, std::as_bytes(std::span{content}), access);
}

// The same, but a file that is already there is left as it is.
void write_file_if_missing(const std::filesystem::path& path, std::string_view content, FileAccess access);

// Removes what those two functions left in a folder when their process was killed. A file that is still being
// written stays, and so does one that cannot be removed.
void remove_temporary_files(const std::filesystem::path& folder);

// A file that only grows. One thread may write while another syncs. Both throw std::system_error.
class AppendFile {
 public:
  virtual ~AppendFile() = default;

  virtual void write(std::span<const std::byte> bytes) = 0;
  // Waits until what was written, and the file's name, are on the disk.
  virtual void sync() = 0;
};

// Makes missing folders. Throws std::system_error, also if the file exists.
std::unique_ptr<AppendFile> create_append_file(const std::filesystem::path& path);
// Goes on at the end of a file that exists. Throws std::system_error.
std::unique_ptr<AppendFile> reopen_append_file(const std::filesystem::path& path);

struct FileStatus {
  // Together these two tell a file from another that has taken its name.
  std::uint64_t device = 0;
  std::uint64_t inode = 0;
  std::uint64_t bytes = 0;
  std::chrono::nanoseconds modified{};
  std::chrono::nanoseconds changed{};  // also by new permissions; a program cannot set it back

  friend bool operator==(const FileStatus&, const FileStatus&) = default;
};

// Throws std::system_error.
FileStatus file_status(const std::filesystem::path& path);

// Returns a lock that is held until it is destroyed or the process dies, or null while another holds it.
// Throws InputError with the path and the cause.
std::shared_ptr<void> try_lock_file(const std::filesystem::path& path);

enum class UserFolder : std::uint8_t { Config, Cache, Data };

// Keeps one game's files apart from another's. A program calls it first, before it has threads.
void name_user_folders(std::string_view name);

// The game's own folder of that kind, such as ~/.config/mastaba. It may not exist yet.
// Throws InputError if the environment names no home.
std::filesystem::path user_folder(UserFolder kind);

}  // namespace mastaba
