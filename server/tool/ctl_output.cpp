#include "server/tool/ctl_output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace mastaba {
namespace {

std::string cell_text(const Json& value) {
  if (value.is_null() || value == "") return "-";
  if (value.is_boolean()) return value ? "yes" : "no";
  if (value.is_array() && !value.empty() && value.front().is_string()) {
    std::vector<std::string> cells;
    for (const Json& one : value) cells.push_back(cell_text(one));
    return fmt::to_string(fmt::join(cells, ","));
  }
  if (value.is_array()) return std::to_string(value.size());
  if (!value.is_string()) return json_text(value);
  // Escaped, so that a name cannot command the terminal.
  const std::string quoted = fmt::format("{:?}", value.get<std::string>());
  return quoted.find_first_of(" \\") == std::string::npos ? quoted.substr(1, quoted.size() - 2) : quoted;
}

std::string table_text(const Json& rows) {
  std::vector<std::string> lines(rows.size() + 1);
  for (const auto& column : rows.at(0).items()) {
    std::vector<std::string> cells{column.key()};
    for (const Json& row : rows) cells.push_back(cell_text(row.value(column.key(), Json())));
    const std::size_t width = std::ranges::max(cells, {}, &std::string::size).size();
    for (std::size_t i = 0; i < cells.size(); ++i) lines[i] += fmt::format("{:{}}  ", cells[i], width);
  }
  for (std::string& line : lines) line.erase(line.find_last_not_of(' ') + 1);
  return fmt::format("{}\n", fmt::join(lines, "\n"));
}

}  // namespace

std::string ctl_text(const Json& answer) {
  if (answer.empty()) return "done\n";
  const bool is_list = answer.size() == 1 && answer.front().is_array();
  const Json rows = is_list ? answer.front() : Json::array({answer});
  if (rows.empty()) return fmt::format("no {}\n", answer.begin().key());
  std::string text = table_text(rows);
  for (const Json& room : rows) {
    if (const Json players = room.value("players", Json()); !players.empty())
      text += fmt::format("\nIn {}:\n{}", cell_text(room.at("name")), table_text(players));
  }
  return text;
}

}  // namespace mastaba
