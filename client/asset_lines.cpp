#include "client/asset_lines.hpp"

#include <fmt/core.h>

#include <sstream>

namespace mastaba {

void each_asset_line(std::span<const EmbeddedFile> files,
                     const std::function<void(const std::string& line, const std::string& place)>& visit) {
  constexpr std::string_view byte_order_mark = "\uFEFF";
  for (const EmbeddedFile& file : files) {
    std::istringstream lines{
        std::string(file.bytes.substr(file.bytes.starts_with(byte_order_mark) ? byte_order_mark.size() : 0))};
    int number = 1;
    for (std::string line; std::getline(lines, line); ++number) {
      const std::size_t start = line.find_first_not_of(" \t\r");
      if (start != std::string::npos && line[start] != '#')
        visit(line, fmt::format("{}:{}", file.name, number));
    }
  }
}

}  // namespace mastaba
