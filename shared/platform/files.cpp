#include "platform/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "sim/input_error.hpp"

namespace mastaba {
namespace {

std::string user_folder_name = "mastaba";

// Repeats a call that a signal interrupted, and turns any other failure into an exception.
template <typename Call>
auto checked_call(Call call) {
  while (true) {
    const auto result = call();
    if (result >= 0) return result;
    if (errno != EINTR) throw std::system_error(errno, std::generic_category());
  }
}

class OpenFile {
 public:
  OpenFile(const std::filesystem::path& path, int flags, mode_t mode = 0)
      : descriptor_(checked_call([&] { return ::open(path.c_str(), flags | O_CLOEXEC, mode); })) {}
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile() { ::close(descriptor_); }

  std::size_t read(std::span<char> into) const {
    return checked_call([&] { return ::read(descriptor_, into.data(), into.size()); });
  }

  void write(std::span<const std::byte> bytes) const {
    while (!bytes.empty())
      bytes = bytes.subspan(checked_call([&] { return ::write(descriptor_, bytes.data(), bytes.size()); }));
  }

  void sync() const {
    checked_call([&] { return ::fsync(descriptor_); });
  }

  bool try_lock() const {
    return checked_call([&] {
             if (::flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return 1;
             return errno == EWOULDBLOCK ? 0 : -1;
           }) == 1;
  }

 private:
  int descriptor_;
};

class GrowingFile final : public AppendFile {
 public:
  explicit GrowingFile(const std::filesystem::path& path)
      : folder_(path.parent_path()), file_(path, O_WRONLY | O_CREAT | O_EXCL, 0666) {}

  void write(std::span<const std::byte> bytes) override { file_.write(bytes); }
  void sync() override {
    file_.sync();
    if (!std::exchange(name_is_synced_, true)) OpenFile(folder_, O_RDONLY | O_DIRECTORY).sync();
  }

 private:
  std::filesystem::path folder_;
  OpenFile file_;
  bool name_is_synced_ = false;
};

std::filesystem::path base_folder(const char* variable, const char* under_home) {
  // The XDG specification has a relative path ignored.
  const char* chosen = std::getenv(variable);
  if (chosen != nullptr && std::filesystem::path(chosen).is_absolute()) return chosen;
  const char* home = std::getenv("HOME");
  if (home == nullptr || *home == '\0') throw InputError(fmt::format("neither {} nor HOME is set", variable));
  return std::filesystem::path(home) / under_home;
}

enum class IfPresent : std::uint8_t { Replace, Keep };

void write_through_draft(const std::filesystem::path& path, std::span<const std::byte> content,
                         FileAccess access, IfPresent if_present) {
  static std::atomic<unsigned> drafts_made = 0;
  const std::filesystem::path folder = path.has_parent_path() ? path.parent_path() : ".";
  const std::filesystem::path draft = folder / fmt::format(".mastaba-{}-{}.tmp", ::getpid(), drafts_made++);
  try {
    std::filesystem::create_directories(folder);
    std::filesystem::remove(draft);  // left by a crashed process that had the same id
    const OpenFile file(draft, O_WRONLY | O_CREAT | O_EXCL, access == FileAccess::OwnerOnly ? 0600 : 0666);
    file.write(content);
    file.sync();
    if (if_present == IfPresent::Replace) {
      std::filesystem::rename(draft, path);
    } else {
      checked_call([&] { return ::link(draft.c_str(), path.c_str()) == 0 || errno == EEXIST ? 0 : -1; });
      std::filesystem::remove(draft);
    }
    OpenFile(folder, O_RDONLY | O_DIRECTORY).sync();
  } catch (const std::system_error& error) {
    ::unlink(draft.c_str());
    throw InputError(fmt::format("cannot write {}: {}", path.string(), error.code().message()));
  }
}

}  // namespace

std::string read_file(const std::filesystem::path& path, std::size_t max_bytes) {
  try {
    const OpenFile file(path, O_RDONLY);
    std::string content;
    std::array<char, 16384> block{};
    while (const std::size_t count = file.read(block)) {
      if (count > max_bytes - content.size())
        throw InputError(fmt::format("cannot read {}: it is larger than {} bytes", path.string(), max_bytes));
      content.append(block.data(), count);
    }
    return content;
  } catch (const std::system_error& error) {
    throw InputError(fmt::format("cannot read {}: {}", path.string(), error.code().message()));
  }
}

void write_file_atomically(const std::filesystem::path& path, std::span<const std::byte> content,
                           FileAccess access) {
  write_through_draft(path, content, access, IfPresent::Replace);
}

void write_file_if_missing(const std::filesystem::path& path, std::string_view content, FileAccess access) {
  write_through_draft(path, std::as_bytes(std::span(content)), access, IfPresent::Keep);
}

std::unique_ptr<AppendFile> create_append_file(const std::filesystem::path& path) {
  std::signal(SIGXFSZ, SIG_IGN);  // a limit on the size of files is then an error, like a full disk
  std::filesystem::create_directories(path.parent_path());
  return std::make_unique<GrowingFile>(path);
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
