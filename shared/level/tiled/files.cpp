#include "level/tiled/files.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "platform/files.hpp"
#include "sim/input_error.hpp"

namespace mastaba::tiled {

Document Files::open_map() {
  std::string bytes;
  try {
    bytes = read(map_.filename(), bytes_);
  } catch (const InputError& error) {
    throw InputError(fmt::format("cannot read the map {:?}: {}", map_.string(), error.what()));
  }
  return {"map", map_.string(), map_.filename(), std::move(bytes)};
}

Document Files::open(std::string_view kind, const std::filesystem::path& place, const Element& referrer) {
  const std::filesystem::path path = map_.parent_path() / place;
  std::string bytes;
  try {
    bytes = read(place, bytes_);
  } catch (const InputError& error) {
    referrer.fail(fmt::format("cannot read the {} {:?}: {}", kind, path.string(), error.what()));
  }
  return {kind, path.string(), place, std::move(bytes)};
}

std::string Files::read(const std::filesystem::path& place, LevelTally& total_bytes) {
  const std::filesystem::path path = map_.parent_path() / place;
  count_.spend(1);
  if (embedded_) {
    const std::string name = path.filename().string();
    const auto found = std::ranges::find(*embedded_, name, &EmbeddedFile::name);
    if (found == embedded_->end()) throw InputError("it is not built in");
    return std::string(found->bytes);
  }

  if (on_file_) on_file_(path);
  // A map names other files, and one that is a pipe or a device would make its reader wait.
  std::error_code error;
  const bool regular = std::filesystem::is_regular_file(path, error);
  const std::uintmax_t size = regular ? std::filesystem::file_size(path, error) : 0;
  if (error) throw InputError(error.message());
  if (!regular) throw InputError("it is not a regular file");
  total_bytes.spend(size);
  return read_file(path, size);
}

}  // namespace mastaba::tiled
