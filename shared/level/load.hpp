#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "mastaba/sim/embedded_file.hpp"
#include "mastaba/sim/level.hpp"

namespace mastaba {

// Is told of each part of a map that is left out although the map loads.
using MapWarning = std::function<void(const std::string&)>;

// Whether a user means a file and not a built-in map. The spelling alone decides: a file's path holds a slash
// or ends in one of Tiled's extensions (.tmx, .tmj, .xml or .json), in any letter case.
bool is_map_file(const std::filesystem::path& typed);

// Reads a built-in map by name ("arena" is the embedded "arena.tmx", in any letter case), or else an
// orthogonal Tiled file with the tilesets, templates and images that it names. The level is named after the
// file. Throws InputError, which names the file and the line, or lists the built-in maps. `warn_of_feature`,
// if it is given, takes from `warn` the warnings about features of Tiled that are ignored.
Level load_level(std::string_view name_or_path, std::span<const EmbeddedFile> built_in,
                 const MapWarning& warn = {}, MapWarning warn_of_feature = {});

// Is told of each file just before it is opened, also of one that is missing.
using MapFileListener = std::function<void(const std::filesystem::path&)>;

// As load_level, for a Tiled file alone.
Level load_level_file(const std::filesystem::path& path, const MapWarning& warn,
                      const MapFileListener& on_file);

}  // namespace mastaba
