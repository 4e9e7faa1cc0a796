#include <fmt/core.h>
#include <poll.h>
#include <sys/stat.h>

#include <array>

#include "platform/clock.hpp"
#include "platform/files.hpp"
#include "platform/open_file.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

// The errors in here name the cause, and read_file adds the path.
void check_file_size(std::size_t bytes, std::size_t max_bytes) {
  if (bytes > max_bytes) throw InputError(fmt::format("it is larger than {} bytes", max_bytes));
}

// Appends to `text` until the file ends, and then returns true, or until a read would block.
bool read_available(const OpenFile& file, std::string& text, std::size_t max_bytes) {
  std::array<char, 16384> block;
  while (true) {
    const ssize_t count = ::read(file.descriptor(), block.data(), block.size());
    if (count == 0) return true;
    if (count < 0 && errno == EAGAIN) return false;
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) throw std::system_error(errno, std::generic_category());
    check_file_size(text.size() + count, max_bytes);
    text.append(block.data(), count);
  }
}

std::string read_regular_file(const std::filesystem::path& path, std::size_t bytes, std::size_t max_bytes) {
  check_file_size(bytes, max_bytes);
  std::string text;
  text.reserve(bytes);
  read_available(OpenFile(path, O_RDONLY), text, max_bytes);
  return text;
}

// These are the names under which a shell hands over the output of another program.
bool is_inherited_pipe(const std::string& path) {
  return path == "/dev/stdin" || path.starts_with("/dev/fd/") || path.starts_with("/proc/self/fd/");
}

std::string read_pipe(const std::filesystem::path& path, std::size_t max_bytes) {
  const std::chrono::seconds limit = is_inherited_pipe(path) ? max_inherited_pipe_wait : max_named_pipe_wait;
  std::chrono::microseconds left = limit;
  const OpenFile file(path, O_RDONLY | O_NONBLOCK);
  std::string text;
  bool writer_has_left = false;
  while (true) {
    const bool ended = read_available(file, text, max_bytes);
    // A named pipe also reads as ended while its writer has yet to open it.
    if (ended && (writer_has_left || !text.empty())) return text;
    if (left.count() <= 0)
      throw InputError(
          fmt::format("it is a pipe, and no program finished writing to it within {} s", limit.count()));
    pollfd pipe{.fd = file.descriptor(), .events = POLLIN};
    const std::chrono::microseconds before = monotonic_now();
    ::poll(&pipe, 1, static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(left).count()));
    left -= monotonic_now() - before;
    writer_has_left = (pipe.revents & POLLHUP) != 0;
  }
}

bool is_null_device(const struct stat& status) {
  struct stat null {};
  return S_ISCHR(status.st_mode) && ::stat("/dev/null", &null) == 0 && null.st_rdev == status.st_rdev;
}

std::string read_by_kind(const std::filesystem::path& path, std::size_t max_bytes) {
  struct stat status {};
  checked_call([&] { return ::stat(path.c_str(), &status); });
  if (S_ISREG(status.st_mode)) return read_regular_file(path, status.st_size, max_bytes);
  if (S_ISFIFO(status.st_mode)) return read_pipe(path, max_bytes);
  if (S_ISDIR(status.st_mode)) throw std::system_error(EISDIR, std::generic_category());
  if (is_null_device(status)) return {};
  throw InputError(S_ISSOCK(status.st_mode) ? "it is a socket, not a file" : "it is a device, not a file");
}

}  // namespace

std::string read_file(const std::filesystem::path& path, std::size_t max_bytes) {
  try {
    return read_by_kind(path, max_bytes);
  } catch (const InputError& error) {
    throw InputError(fmt::format("cannot read {}: {}", path.string(), error.what()));
  } catch (const std::system_error& error) {
    throw InputError(fmt::format("cannot read {}: {}", path.string(), error.code().message()));
  }
}

}  // namespace mastaba
