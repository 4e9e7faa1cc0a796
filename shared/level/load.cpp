#include "level/load.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "level/tiled/files.hpp"
#include "level/tiled/map.hpp"
#include "sim/input_error.hpp"

namespace mastaba {

Level read_tiled_file(const std::filesystem::path& path, const MapWarning& warn) {
  tiled::Files files(path);
  return tiled::read_map(files, warn, warn);
}

Level load_level(std::string_view name_or_path, std::span<const EmbeddedFile> built_in,
                 const MapWarning& warn) {
  return load_level(name_or_path, built_in, warn, warn);
}

Level load_level(std::string_view name_or_path, std::span<const EmbeddedFile> built_in,
                 const MapWarning& warn_of_image, const MapWarning& warn_of_feature) {
  std::vector<std::string_view> names;
  for (const EmbeddedFile& file : built_in) {
    if (map_name(file).empty()) continue;
    names.push_back(map_name(file));
    if (!same_name(names.back(), name_or_path)) continue;
    tiled::Files files(file.name, built_in);
    // A game need not build in the images that only the editor shows.
    return tiled::read_map(files, {}, warn_of_feature);
  }

  const std::filesystem::path path(name_or_path);
  std::error_code ignored;
  if (path.has_parent_path() || path.has_extension() || std::filesystem::is_regular_file(path, ignored)) {
    tiled::Files files(path);
    return tiled::read_map(files, warn_of_image, warn_of_feature);
  }
  if (names.empty())
    throw InputError("the game's definition lists no maps, so give the path of a Tiled file");
  std::ranges::sort(names);
  throw InputError(fmt::format("there is no map named {:?}. Give the path of a Tiled file, or one of: {}",
                               name_or_path, fmt::join(names, ", ")));
}

}  // namespace mastaba
