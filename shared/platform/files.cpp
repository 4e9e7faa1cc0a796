#include "platform/files.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <optional>

#include "platform/open_file.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

std::string user_folder_name = "mastaba";

// Makes a limit on the size of files an error, like a full disk. By default it would end the process.
void survive_file_size_limit() { std::signal(SIGXFSZ, SIG_IGN); }

std::filesystem::path folder_of_file(const std::filesystem::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

void sync_folder(const std::filesystem::path& folder) { OpenFile(folder, O_RDONLY | O_DIRECTORY).sync(); }

[[noreturn]] void throw_cannot_write(const std::filesystem::path& path, const std::system_error& error) {
  throw InputError(fmt::format("cannot write {}: {}", path.string(), error.code().message()));
}

// With O_APPEND, a file that someone has truncated stays too short, and does not get a hole that hides it.
// With O_NONBLOCK, a pipe in the file's place is an error and no endless wait.
constexpr int append_flags = O_WRONLY | O_APPEND | O_NONBLOCK;

class GrowingFile final : public AppendFile {
 public:
  GrowingFile(const std::filesystem::path& path, int flags)
      : folder_(folder_of_file(path)), file_(path, append_flags | flags, 0666) {
    survive_file_size_limit();
  }

  void write(std::span<const std::byte> bytes) override { file_.write(bytes); }
  void sync() override {
    file_.sync();
    if (name_is_synced_) return;
    sync_folder(folder_);
    name_is_synced_ = true;
  }

 private:
  std::filesystem::path folder_;
  OpenFile file_;
  bool name_is_synced_ = false;
};

std::filesystem::path base_folder(const char* variable, const char* under_home) {
  // The XDG specification says to ignore a relative path.
  const char* chosen = std::getenv(variable);
  if (chosen != nullptr && std::filesystem::path(chosen).is_absolute()) return chosen;
  const char* home = std::getenv("HOME");
  if (home == nullptr || *home == '\0') throw InputError(fmt::format("neither {} nor HOME is set", variable));
  return std::filesystem::path(home) / under_home;
}

bool is_temporary_name(const std::string& name) {
  int length = 0;
  std::sscanf(name.c_str(), ".mastaba-%*[0-9]-%*[0-9].tmp%n", &length);
  return length == std::ssize(name);
}

// A file that is written whole before it gets its name. It is locked, so that remove_temporary_files can tell
// it from one whose writer has died.
class TemporaryFile {
 public:
  TemporaryFile(const std::filesystem::path& folder, std::span<const std::byte> content, mode_t mode) {
    static std::atomic<unsigned> files_made = 0;
    const unsigned number = files_made.fetch_add(1);
    path_ = folder / fmt::format(".mastaba-{}-{}.tmp", ::getpid(), number);
    std::filesystem::remove(path_);  // A crashed process with the same id may have left one.
    try {
      const bool written = write_unnamed(folder, content, mode);
      if (written) return;
      file_.emplace(path_, O_WRONLY | O_CREAT | O_EXCL, mode);
      fill(content);
    } catch (const std::system_error&) {
      ::unlink(path_.c_str());
      throw;
    }
  }
  ~TemporaryFile() { ::unlink(path_.c_str()); }

  const std::filesystem::path& path() const { return path_; }
  void sync() const { file_->sync(); }

 private:
  // A process that is killed while it writes a file without a name leaves nothing behind. False if the file
  // system has no such files, or /proc is not there to name one.
  bool write_unnamed(const std::filesystem::path& folder, std::span<const std::byte> content, mode_t mode) {
    try {
      file_.emplace(folder, O_WRONLY | O_TMPFILE, mode);
    } catch (const std::system_error&) {
      return false;
    }
    fill(content);
    const std::string unnamed = fmt::format("/proc/self/fd/{}", file_->descriptor());
    return ::linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, path_.c_str(), AT_SYMLINK_FOLLOW) == 0;
  }

  void fill(std::span<const std::byte> content) {
    ::flock(file_->descriptor(), LOCK_EX | LOCK_NB);  // It may fail: not every file system has locks.
    file_->write(content);
    file_->sync();
  }

  std::filesystem::path path_;
  std::optional<OpenFile> file_;
};

enum class IfPresent : std::uint8_t { Replace, Keep };

void write_through_temporary_file(const std::filesystem::path& path, std::span<const std::byte> content,
                                  FileAccess access, IfPresent if_present) {
  survive_file_size_limit();
  const std::filesystem::path folder = folder_of_file(path);
  try {
    std::filesystem::create_directories(folder);
    const TemporaryFile file(folder, content, access == FileAccess::OwnerOnly ? 0600 : 0666);
    if (if_present == IfPresent::Replace) {
      std::filesystem::rename(file.path(), path);
    } else {
      std::error_code error;
      std::filesystem::create_hard_link(file.path(), path, error);
      if (error && error != std::errc::file_exists) throw std::system_error(error);
      std::filesystem::remove(file.path());
    }
    file.sync();  // Its count of links has changed since it was synced.
    sync_folder(folder);
  } catch (const std::system_error& error) {
    throw_cannot_write(path, error);
  }
}

void remove_unless_locked(const std::filesystem::path& path) {
  try {
    const OpenFile file(path, O_RDONLY | O_NONBLOCK);
    const bool abandoned = file.try_lock();
    if (abandoned) ::unlink(path.c_str());
  } catch (const std::system_error&) {
    return;  // The file is gone already, or is another user's.
  }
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
    if (is_temporary_name(next->path().filename())) remove_unless_locked(next->path());
  }
}

void append_to_file(const std::filesystem::path& path, std::string_view text) {
  try {
    GrowingFile file(path, O_CREAT);
    file.write(std::as_bytes(std::span(text)));
    file.sync();
  } catch (const std::system_error& error) {
    throw_cannot_write(path, error);
  }
}

std::unique_ptr<AppendFile> create_append_file(const std::filesystem::path& path) {
  std::filesystem::create_directories(folder_of_file(path));
  return std::make_unique<GrowingFile>(path, O_CREAT | O_EXCL);
}

std::unique_ptr<AppendFile> reopen_append_file(const std::filesystem::path& path) {
  return std::make_unique<GrowingFile>(path, 0);
}

FileStatus file_status(const std::filesystem::path& path) {
  struct stat status {};
  checked_call([&] { return ::stat(path.c_str(), &status); });
  return {status.st_dev, status.st_ino, static_cast<std::uint64_t>(status.st_size),
          std::chrono::seconds(status.st_mtim.tv_sec) + std::chrono::nanoseconds(status.st_mtim.tv_nsec),
          std::chrono::seconds(status.st_ctim.tv_sec) + std::chrono::nanoseconds(status.st_ctim.tv_nsec)};
}

std::shared_ptr<void> try_lock_file(const std::filesystem::path& path) {
  try {
    auto file = std::make_shared<OpenFile>(path, O_RDWR | O_CREAT, 0666);
    return file->try_lock() ? file : nullptr;
  } catch (const std::system_error& error) {
    throw InputError(fmt::format("cannot lock {}: {}", path.string(), error.code().message()));
  }
}

void name_user_folders(std::string_view name) { user_folder_name = name; }

std::filesystem::path user_folder(UserFolder kind) {
  if (kind == UserFolder::Config) return base_folder("XDG_CONFIG_HOME", ".config") / user_folder_name;
  if (kind == UserFolder::Cache) return base_folder("XDG_CACHE_HOME", ".cache") / user_folder_name;
  return base_folder("XDG_DATA_HOME", ".local/share") / user_folder_name;
}

}  // namespace mastaba
