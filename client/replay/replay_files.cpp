#include "client/replay/replay_files.hpp"

#include <algorithm>

#include "mastaba/sim/level.hpp"

namespace mastaba {

std::vector<ReplayFile> list_replays(std::span<const std::filesystem::path> folders) {
  std::vector<ReplayFile> files;
  for (const std::filesystem::path& folder : folders) {
    std::error_code error;
    for (std::filesystem::directory_iterator next(folder, error), end; next != end; next.increment(error)) {
      if (!same_name(next->path().extension().string(), ".mrec")) continue;
      // Only a plain file has a size.
      ReplayFile file{next->path(), next->last_write_time(error), next->file_size(error)};
      if (!error) files.push_back(std::move(file));
    }
  }
  std::ranges::sort(files, std::greater{}, &ReplayFile::written);
  if (files.size() > ReplayFile::max_listed) files.resize(ReplayFile::max_listed);
  return files;
}

}  // namespace mastaba
