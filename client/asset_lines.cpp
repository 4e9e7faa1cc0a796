#include "client/asset_lines.hpp"

#include <fmt/core.h>

#include <sstream>
#include "text/utf8.hpp"

namespace mastaba {

void each_asset_line(std::span<const EmbeddedFile> files,
                     const std::function<void(const std::string& line, const std::string& place)>& visit) {
  for (const EmbeddedFile& file : files) {
    std::istringstream lines{std::string(decode_text(file.bytes))};
    int number = 1;
    for (std::string line; std::getline(lines, line); ++number) {
      const std::string_view content = trimmed(line);
      if (!content.empty() && !content.starts_with('#')) visit(line, fmt::format("{}:{}", file.name, number));
    }
  }
}

}  // namespace mastaba
