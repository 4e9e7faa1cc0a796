#pragma once

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <span>
#include <system_error>

namespace mastaba {

// Repeats a call that a signal interrupted, and turns any other failure into an exception.
template <typename Call>
auto checked_call(Call call) {
  while (true) {
    const auto result = call();
    if (result >= 0) return result;
    if (errno != EINTR) throw std::system_error(errno, std::generic_category());
  }
}

// Owns a descriptor, for the sources of this folder. Everything throws std::system_error.
class OpenFile {
 public:
  OpenFile(const std::filesystem::path& path, int flags, mode_t mode = 0)
      : descriptor_(checked_call([&] { return ::open(path.c_str(), flags | O_CLOEXEC, mode); })) {}
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile() { ::close(descriptor_); }

  int descriptor() const { return descriptor_; }

  void write(std::span<const std::byte> bytes) const {
    while (!bytes.empty())
      bytes = bytes.subspan(checked_call([&] { return ::write(descriptor_, bytes.data(), bytes.size()); }));
  }

  void sync() const {
    checked_call([&] { return ::fsync(descriptor_); });
  }

  bool try_lock() const {
    const int result = ::flock(descriptor_, LOCK_EX | LOCK_NB);
    if (result != 0 && errno != EWOULDBLOCK) throw std::system_error(errno, std::generic_category());
    return result == 0;
  }

 private:
  int descriptor_;
};

}  // namespace mastaba
