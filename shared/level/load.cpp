#include "level/load.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "level/tiled/files.hpp"
#include "level/tiled/map.hpp"
#include "sim/input_error.hpp"

namespace mastaba {

bool is_map_file(const std::filesystem::path& typed) {
  constexpr std::array tiled_extensions{".tmx", ".tmj", ".xml", ".json"};
  const auto is_its_extension = [&](const char* known) {
    return same_name(typed.extension().string(), known);
  };
  return typed.has_parent_path() || std::ranges::any_of(tiled_extensions, is_its_extension);
}

Level load_level(std::string_view name_or_path, std::span<const EmbeddedFile> built_in,
                 const MapWarning& warn, MapWarning warn_of_feature) {
  if (!warn_of_feature) warn_of_feature = warn;
  std::vector<std::string_view> names;
  for (const EmbeddedFile& file : built_in) {
    if (map_name(file).empty()) continue;
    names.push_back(map_name(file));
    if (!same_name(names.back(), name_or_path)) continue;
    tiled::Files files(file.name, built_in);
    // A game need not build in the images that only the editor shows.
    return tiled::read_map(files, {}, warn_of_feature);
  }

  if (is_map_file(name_or_path)) {
    tiled::Files files(name_or_path);
    return tiled::read_map(files, warn, warn_of_feature);
  }
  const std::string advice =
      fmt::format("the path of a Tiled file, such as {:?}", "./" + std::string(name_or_path));
  if (names.empty()) throw InputError("the game's definition lists no maps, so give " + advice);
  std::ranges::sort(names);
  throw InputError(fmt::format("there is no map named {:?}. Give {}, or one of: {}", name_or_path, advice,
                               fmt::join(names, ", ")));
}

Level load_level_file(const std::filesystem::path& path, const MapWarning& warn,
                      const MapFileListener& on_file) {
  tiled::Files files(path, on_file);
  return tiled::read_map(files, warn, warn);
}

}  // namespace mastaba
