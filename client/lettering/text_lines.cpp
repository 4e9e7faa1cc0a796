#include "client/lettering/text_lines.hpp"

#include <algorithm>

#include "text/unicode/tables.hpp"

namespace mastaba {
namespace {

std::string_view without_last_spaces(std::string_view text) {
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

std::size_t first_line_bytes(std::string_view text, const std::function<bool(std::string_view)>& fits) {
  if (text.empty() || fits(text)) return text.size();
  std::vector<std::size_t> ends;
  for (const unicode::Boundary kind : {unicode::Boundary::Line, unicode::Boundary::Character}) {
    ends = unicode::boundaries_in(text, kind);
    const auto too_far = std::ranges::partition_point(
        ends, [&](std::size_t end) { return fits(without_last_spaces(text.substr(0, end))); });
    if (too_far != ends.begin()) return *(too_far - 1);
  }
  return ends.front();
}

}  // namespace

std::vector<std::string_view> text_lines(std::string_view text,
                                         const std::function<bool(std::string_view)>& fits) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const std::size_t bytes = first_line_bytes(text.substr(0, text.find('\n')), fits);
    lines.push_back(without_last_spaces(text.substr(0, bytes)));
    text.remove_prefix(bytes);
    if (text.starts_with('\n')) text.remove_prefix(1);
  }
  return lines;
}

}  // namespace mastaba
