#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "level/limits.hpp"
#include "level/load.hpp"
#include "level/tiled/document.hpp"
#include "mastaba/sim/embedded_file.hpp"

namespace mastaba::tiled {

// Opens a map and the files that it names: all on disk, or all embedded.
class Files {
 public:
  explicit Files(std::filesystem::path map, MapFileListener on_file = {})
      : map_(std::move(map)), on_file_(std::move(on_file)) {}
  Files(std::string_view map, std::span<const EmbeddedFile> embedded) : map_(map), embedded_(embedded) {}

  std::string map_name() const { return map_.stem().string(); }
  Document open_map();

  // `place` is a path from the map's folder. A file that cannot be read is blamed on `referrer`.
  Document open(std::string_view kind, const std::filesystem::path& place, const Element& referrer);
  // Counts its size toward the caller's limit. The caller says in its message what the file is for.
  std::string read(const std::filesystem::path& place, LevelTally& total_bytes);

 private:
  std::filesystem::path map_;
  MapFileListener on_file_;
  std::optional<std::span<const EmbeddedFile>> embedded_;
  LevelTally count_{level_limits::files};
  LevelTally bytes_{level_limits::file_bytes};
};

}  // namespace mastaba::tiled
