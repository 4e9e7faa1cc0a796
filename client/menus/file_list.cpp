#include "client/menus/file_list.hpp"

#include <algorithm>

#include "mastaba/sim/level.hpp"

namespace mastaba {

std::vector<ListedFile> newest_files(std::span<const std::filesystem::path> folders,
                                     std::initializer_list<std::string_view> extensions) {
  std::vector<ListedFile> files;
  for (const std::filesystem::path& folder : folders) {
    std::error_code error;
    for (std::filesystem::directory_iterator next(folder, error), end; next != end; next.increment(error)) {
      const std::string extension = next->path().extension().string();
      if (std::ranges::none_of(extensions,
                               [&](std::string_view wanted) { return same_name(wanted, extension); }))
        continue;
      // Only a plain file has a size.
      ListedFile file{next->path(), next->last_write_time(error), next->file_size(error)};
      if (!error) files.push_back(std::move(file));
    }
  }
  std::ranges::sort(files, std::greater{}, &ListedFile::written);
  if (files.size() > ListedFile::max_listed) files.resize(ListedFile::max_listed);
  return files;
}

}  // namespace mastaba
