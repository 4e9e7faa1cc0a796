#include "platform/system_files.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <csignal>
#include <cstdlib>
#include <optional>

#include "platform/open_file.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

// Makes a limit on the size of files an error, like a full disk. By default it would end the process.
void survive_file_size_limit() { std::signal(SIGXFSZ, SIG_IGN); }

void sync_folder(const std::filesystem::path& folder) { OpenFile(folder, O_RDONLY | O_DIRECTORY).sync(); }

// With O_APPEND, a file that someone has truncated stays too short, and does not get a hole that hides it.
// With O_NONBLOCK, a pipe in the file's place is an error and no endless wait.
constexpr int append_flags = O_WRONLY | O_APPEND | O_NONBLOCK;

class GrowingFile final : public AppendFile {
 public:
  GrowingFile(const std::filesystem::path& path, int flags)
      : folder_(system_files::folder_of(path)), file_(path, append_flags | flags, 0666) {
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

// A file that is written whole before it gets its name. It is locked, so that remove_temporary_files can tell
// it from one whose writer has died.
class TemporaryFile {
 public:
  TemporaryFile(std::filesystem::path path, std::span<const std::byte> content, mode_t mode)
      : path_(std::move(path)) {
    std::filesystem::remove(path_);  // A crashed process with the same id may have left one.
    try {
      const bool written = write_unnamed(path_.parent_path(), content, mode);
      if (written) return;
      file_.emplace(path_, O_WRONLY | O_CREAT | O_EXCL, mode);
      fill(content);
    } catch (const std::system_error&) {
      ::unlink(path_.c_str());
      throw;
    }
  }
  ~TemporaryFile() { ::unlink(path_.c_str()); }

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

}  // namespace

std::unique_ptr<AppendFile> system_files::open_to_append(const std::filesystem::path& path,
                                                         Creation creation) {
  return std::make_unique<GrowingFile>(path, creation == Creation::Always ? O_CREAT | O_EXCL : 0);
}

void system_files::write_and_rename(const std::filesystem::path& temporary, const std::filesystem::path& path,
                                    std::span<const std::byte> content, FileAccess access,
                                    IfPresent if_present) {
  survive_file_size_limit();
  const TemporaryFile file(temporary, content, access == FileAccess::OwnerOnly ? 0600 : 0666);
  if (if_present == IfPresent::Replace) {
    std::filesystem::rename(temporary, path);
  } else {
    std::error_code error;
    std::filesystem::create_hard_link(temporary, path, error);
    if (error && error != std::errc::file_exists) throw std::system_error(error);
    std::filesystem::remove(temporary);
  }
  file.sync();  // Its count of links has changed since it was synced.
  sync_folder(folder_of(path));
}

void system_files::remove_if_abandoned(const std::filesystem::path& temporary) {
  const OpenFile file(temporary, O_RDONLY | O_NONBLOCK);
  const bool abandoned = file.try_lock();
  if (abandoned) ::unlink(temporary.c_str());
}

std::shared_ptr<void> system_files::try_lock(const std::filesystem::path& path) {
  auto file = std::make_shared<OpenFile>(path, O_RDWR | O_CREAT, 0666);
  return file->try_lock() ? file : nullptr;
}

std::filesystem::path system_files::user_folder(UserFolder kind, const std::string& name) {
  if (kind == UserFolder::Config) return base_folder("XDG_CONFIG_HOME", ".config") / name;
  if (kind == UserFolder::Cache) return base_folder("XDG_CACHE_HOME", ".cache") / name;
  return base_folder("XDG_DATA_HOME", ".local/share") / name;
}

FileStatus file_status(const std::filesystem::path& path) {
  struct stat status {};
  checked_call([&] { return ::stat(path.c_str(), &status); });
  return {status.st_dev, status.st_ino, static_cast<std::uint64_t>(status.st_size),
          std::chrono::seconds(status.st_mtim.tv_sec) + std::chrono::nanoseconds(status.st_mtim.tv_nsec),
          std::chrono::seconds(status.st_ctim.tv_sec) + std::chrono::nanoseconds(status.st_ctim.tv_nsec)};
}

}  // namespace mastaba
