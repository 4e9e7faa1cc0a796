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
  if (value.is_object()) return value.dump(-1, ' ', /*ensure_ascii=*/true);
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

std::string titled_table(std::string_view title, const Json& rows) {
  return rows.empty() ? fmt::format("\nno {}\n", title) : fmt::format("\n{}:\n{}", title, table_text(rows));
}

// One row for each field of an object, however it nests.
Json rows_of_fields(const Json& object) {
  Json rows = Json::array();
  const Json flat = object.flatten();
  for (const auto& entry : flat.items()) {
    std::string name = entry.key().substr(std::min<std::size_t>(entry.key().size(), 1));
    std::ranges::replace(name, '/', '.');
    if (!name.empty()) rows.push_back({{"field", name}, {"value", entry.value()}});
  }
  return rows;
}

std::string result_text(Json result) {
  Json players = result["players"];
  for (Json& player : players) {
    for (const Json& figure : rows_of_fields(player["figures"]))
      player.emplace(figure["field"].get<std::string>(), Json(figure["value"]));
    player.erase("figures");
  }
  const std::string details = (result["teams"].empty() ? "" : titled_table("teams", result["teams"])) +
                              titled_table("players", players) +
                              titled_table("recording", Json::array({result["recording"]}));
  for (const char* key : {"teams", "players", "recording"}) result.erase(key);
  return table_text(Json::array({result})) + details;
}

// A list of results gives each one's best player, in place of them all.
void shorten_results(Json& results) {
  for (Json& result : results) {
    const Json players = result["players"];
    for (const char* key : {"teams", "players", "recording", "from_save"}) result.erase(key);
    result["entrants"] = players.size();
    result["first"] = players.empty() ? Json() : players[0]["name"];
  }
}

std::string leaderboard_text(const Json& board) {
  std::string text =
      fmt::format("{}{}; players: {}{}\n", board["title"].get<std::string>(),
                  board["map"].is_null() ? "" : " on " + cell_text(board["map"]), board["players"].dump(),
                  board["is_filling"] ? "; it is still being filled" : "");
  if (!board["standings"].empty()) text += table_text(board["standings"]);
  return board["own"].is_null() ? text : text + titled_table("that player", Json::array({board["own"]}));
}

std::string person_text(const Json& person) {
  std::string text = fmt::format("account {}\n", cell_text(person["account"]));
  for (const char* list : {"names", "sanctions"}) {
    if (person.contains(list)) text += titled_table(list, person[list]);
  }
  return text + titled_table("profile", rows_of_fields(person["profile"]));
}

std::string page_text(Json page) {
  const Json next = page["next"];
  page.erase("next");
  if (page.contains("results")) shorten_results(page["results"]);
  return ctl_text(page) + (next.is_null() ? "" : fmt::format("there are more: --before {}\n", next.dump()));
}

}  // namespace

std::string ctl_text(const Json& answer) {
  if (answer.contains("server")) return settings_text(answer["server"]);
  if (answer.contains("servers"))
    return (titled_table("servers", answer["servers"]) + titled_table("rooms", answer["rooms"])).substr(1);
  if (answer.contains("next")) return page_text(answer);
  if (answer.contains("recording")) return result_text(answer);
  if (answer.contains("standings")) return leaderboard_text(answer);
  if (answer.contains("account") && answer.contains("profile")) return person_text(answer);
  const bool is_list = answer.size() == 1 && answer.front().is_array() && !answer.contains("dropped");
  Json rows = is_list ? answer.front() : Json::array({answer});
  if (rows.empty()) return fmt::format("no {}\n", answer.begin().key());
  std::string details;
  for (Json& row : rows) details += take_details(row);
  return (rows[0].empty() ? "done\n" : table_text(rows)) + details;
}

}  // namespace mastaba
