#pragma once

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

namespace mastaba {

struct ListedFile {
  static constexpr std::size_t max_listed = 200;

  std::filesystem::path path;
  std::filesystem::file_time_type written;
  std::uintmax_t bytes = 0;
};

// The files of those folders with one of the extensions, in any letter case, the newest first. A folder that
// cannot be read has none.
std::vector<ListedFile> newest_files(std::span<const std::filesystem::path> folders,
                                     std::initializer_list<std::string_view> extensions);

}  // namespace mastaba
