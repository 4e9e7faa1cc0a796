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

// What has been read of a file. Its errors name the cause, but not the path.
class FileContent {
 public:
  FileContent(std::size_t expected_bytes, std::size_t max_bytes) : max_bytes_(max_bytes) {
    require_at_most_limit(expected_bytes);
    text_.reserve(expected_bytes);
  }

  enum class Outcome : std::uint8_t { Read, Ended, NothingYet };

  Outcome read_block(const OpenFile& file) {
    std::array<char, 16384> block;
    const ssize_t count = ::read(file.descriptor(), block.data(), block.size());
    if (count < 0 && (errno == EAGAIN || errno == EINTR)) return Outcome::NothingYet;
    if (count < 0) throw std::system_error(errno, std::generic_category());
    require_at_most_limit(text_.size() + count);
    text_.append(block.data(), count);
    return count == 0 ? Outcome::Ended : Outcome::Read;
  }

  bool empty() const { return text_.empty(); }
  std::string take() { return std::move(text_); }

 private:
  void require_at_most_limit(std::size_t bytes) const {
    if (bytes > max_bytes_) throw InputError(fmt::format("it is larger than {} bytes", max_bytes_));
  }

  std::size_t max_bytes_;
  std::string text_;
};

std::string read_regular_file(const std::filesystem::path& path, FileContent content) {
  const OpenFile file(path, O_RDONLY);
  FileContent::Outcome outcome = FileContent::Outcome::Read;
  while (outcome != FileContent::Outcome::Ended) outcome = content.read_block(file);
  return content.take();
}

// These are the names under which a shell hands over the output of another program.
bool is_inherited_pipe(const std::string& path) {
  return path == "/dev/stdin" || path.starts_with("/dev/fd/") || path.starts_with("/proc/self/fd/");
}

std::string read_pipe(const std::filesystem::path& path, FileContent content) {
  const std::chrono::seconds limit = is_inherited_pipe(path) ? max_inherited_pipe_wait : max_named_pipe_wait;
  std::chrono::microseconds left = limit;
  const OpenFile file(path, O_RDONLY | O_NONBLOCK);
  bool writer_has_left = false;
  while (true) {
    const FileContent::Outcome outcome = content.read_block(file);
    if (outcome == FileContent::Outcome::Read) continue;
    // A named pipe also reads as ended while its writer has yet to open it.
    if (outcome == FileContent::Outcome::Ended && (writer_has_left || !content.empty()))
      return content.take();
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
  if (S_ISREG(status.st_mode)) return read_regular_file(path, FileContent(status.st_size, max_bytes));
  if (S_ISFIFO(status.st_mode)) return read_pipe(path, FileContent(0, max_bytes));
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
