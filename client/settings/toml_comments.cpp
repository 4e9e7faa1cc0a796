#include "client/settings/toml_comments.hpp"

#include <map>
#include <sstream>
#include <vector>

#include "text/formats/toml.hpp"
#include "text/utf8.hpp"

namespace mastaba {
namespace {

using LineMap = std::map<std::size_t, std::size_t>;

std::vector<std::string> lines_of_toml(std::string_view text) {
  std::vector<std::string> lines;
  std::istringstream stream{std::string(decode_text(text))};
  for (std::string line; std::getline(stream, line);) lines.push_back(line.substr(0, line.find('\r')));
  return lines;
}

std::size_t start_of_comment(std::string_view line) {
  char open_quote = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char letter = line[at];
    if (open_quote == 0 && letter == '#') return at;
    if (open_quote == '"' && letter == '\\') {
      ++at;
    } else if (letter == open_quote) {
      open_quote = 0;
    } else if (open_quote == 0 && (letter == '"' || letter == '\'')) {
      open_quote = letter;
    }
  }
  return std::string_view::npos;
}

// For each key that both have, from its line in the one to its line in the other, counted from 0.
void match_lines(const toml::table& from, const toml::table& to, LineMap& lines) {
  for (const auto& [key, node] : from) {
    const auto found = to.find(key);
    if (found == to.end()) continue;
    if (node.is_table() && found->second.is_table())
      match_lines(*node.as_table(), *found->second.as_table(), lines);
    lines.emplace(key.source().begin.line - 1, found->first.source().begin.line - 1);
  }
}

}  // namespace

std::string with_comments_of(std::string_view original, std::string_view text) {
  LineMap new_line_of;
  match_lines(parse_toml(original, ""), parse_toml(text, ""), new_line_of);
  const std::vector<std::string> old_lines = lines_of_toml(original);
  std::vector<std::string> lines = lines_of_toml(text);
  std::vector<std::string> above(lines.size() + 1);
  for (std::size_t old = 0; old < old_lines.size(); ++old) {
    const std::size_t start = start_of_comment(old_lines[old]);
    if (start == std::string_view::npos) continue;
    const std::string comment = old_lines[old].substr(start);
    const auto next_key = new_line_of.lower_bound(old);
    if (next_key == new_line_of.end()) {
      above.back() += comment + "\n";
    } else if (next_key->first == old) {
      lines.at(next_key->second) += "  " + comment;
    } else {
      above.at(next_key == new_line_of.begin() ? 0 : next_key->second) += comment + "\n";
    }
  }
  std::string result;
  for (std::size_t line = 0; line < lines.size(); ++line) result += above[line] + lines[line] + "\n";
  return result + above.back();
}

}  // namespace mastaba
