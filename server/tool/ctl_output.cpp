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
  if (value.is_array() && value.empty()) return "-";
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

std::string settings_text(const Json& settings) {
  Json rows = Json::array();
  for (const auto& entry : settings.items())
    rows.push_back(
        {{"setting", entry.key()}, {"value", entry.value().at("text")}, {"from", entry.value().at("layer")}});
  return table_text(rows);
}

// Removes from a row the parts that are printed below the table, and returns their text.
std::string take_details(Json& row) {
  std::string text;
  for (const auto& [key, heading] : {std::pair{"players", "In"}, std::pair{"spectator_list", "Watching"}}) {
    if (const Json people = row.value(key, Json()); !people.empty())
      text += fmt::format("\n{} {}:\n{}", heading, cell_text(row.at("name")), table_text(people));
  }
  if (row.contains("settings")) text += "\n" + settings_text(row["settings"]);
  for (const Json& loss : row.value("dropped", Json::array()))
    text += fmt::format("dropped: {}\n", cell_text(loss));
  if (row.contains("players")) row["players"] = row["players"].size();
  for (const char* key : {"spectator_list", "settings", "dropped"}) row.erase(key);
  return text;
}

}  // namespace

std::string ctl_text(const Json& answer) {
  if (answer.contains("server")) return settings_text(answer["server"]);
  const bool is_list = answer.size() == 1 && answer.front().is_array() && !answer.contains("dropped");
  Json rows = is_list ? answer.front() : Json::array({answer});
  if (rows.empty()) return fmt::format("no {}\n", answer.begin().key());
  std::string details;
  for (Json& row : rows) details += take_details(row);
  return (rows[0].empty() ? "done\n" : table_text(rows)) + details;
}

}  // namespace mastaba
