#include <fmt/core.h>

#include <algorithm>

#include "tomb/client/hud/hud.hpp"
#include "tomb/rules/match/career.hpp"
#include "tomb/rules/match/raid.hpp"

namespace tomb::client {
namespace {

using match::ResultRow;

constexpr int row_px = 12;
constexpr int heading_px = 15;
constexpr int column_px = 46;
constexpr int name_px = 140;

struct Column {
  std::string_view heading;
  int (*value)(const ResultRow& row);
};

std::vector<Column> columns_of(ModeId mode) {
  std::vector<Column> columns{{"score", [](const ResultRow& row) { return row.points; }},
                              {"kills", [](const ResultRow& row) { return row.kills; }},
                              {"deaths", [](const ResultRow& row) { return row.deaths; }}};
  if (mode == capture_mode)
    columns.push_back({"captures", [](const ResultRow& row) { return row.captures; }});
  columns.push_back({"wins here", [](const ResultRow& row) { return row.visitor.wins; }});
  return columns;
}

// The winning team first.
std::vector<ResultRow> rows_of(const WorldState& world) {
  std::vector<ResultRow> rows;
  world.each<ResultRow>([&](EntityId /*entity*/, const ResultRow& row) { rows.push_back(row); });
  const auto winner = world.get<match::Match>(match_entity).winning_team;
  std::ranges::sort(rows, {},
                    [&](const ResultRow& row) { return std::tuple(row.team != winner, row.team, row.rank); });
  return rows;
}

void draw_row(Canvas& canvas, const Scene& scene, const ResultRow& row, std::span<const Column> columns,
              const Rect& area) {
  constexpr int size_px = 8;
  const bool own = row.hero == scene.focus;
  const Colour ink = own ? palette::gold : palette::linen;
  if (own) canvas.fill(area, ink.faded(0.2));
  canvas.text(std::to_string(row.rank), {area.x + 14, area.y + 1}, {size_px, palette::faint, Align::Right});
  const Colour dye = dye_of(scene.world, {.entity = row.hero, .team = row.team, .badge = row.visitor.colour});
  const bool has_team = row.team != teams::none;
  canvas.sprite(has_team ? emblem_of(row.team) : "portrait",
                {area.x + 23, area.bottom() - (has_team ? 2 : 0)}, {.dye = dye});
  canvas.text(shortened(canvas, row.name.view(), size_px, name_px - 32), {area.x + 32, area.y + 1},
              {size_px, ink});
  int right = area.x + name_px;
  for (const Column& column : columns) {
    right += column_px;
    canvas.text(std::to_string(column.value(row)), {right - 4, area.y + 1}, {size_px, ink, Align::Right});
  }
}

std::string_view why_no_record(match::RunStatus run) {
  if (run == match::RunStatus::HadBots) return "A raid with bots sets no record";
  if (run == match::RunStatus::HadGod) return "A raid with a god sets no record";
  if (run == match::RunStatus::OtherRules) return "A raid under other rules sets no record";
  if (run == match::RunStatus::TeamChanged) return "The team has changed, and sets no team record";
  return run == match::RunStatus::Untimed ? "This raid sets no record" : "";
}

// A viewer who is not among the best is told its rank.
std::string own_rank_line(const Scene& scene, std::span<const ResultRow> rows) {
  const std::optional<Standing>& own = scene.leaderboard.own;
  if (!own || std::ranges::count(rows, own->entity, &ResultRow::hero) > 0) return {};
  return fmt::format("You are number {} of {}, with a score of {}", own->rank, scene.leaderboard.player_count,
                     own->points);
}

}  // namespace

std::string stopwatch_text(Fixed seconds) {
  const std::int64_t hundredths =
      (std::max<std::int64_t>(seconds.raw(), 0) * 100 + Fixed::raw_one / 2) / Fixed::raw_one;
  return fmt::format("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100);
}

std::string records_line(const Scene& scene) {
  const WorldState& world = scene.world;
  if (!is_raid(world)) return {};
  const auto& raid = world.get<match::Raid>(match_entity);
  const bool has_escaped = world.get<Progress>(world_entity).outcome == Outcome::Won;
  std::string line(has_escaped ? why_no_record(raid.run) : "");
  const std::string time =
      stopwatch_text(match::seconds_of(world.now() - world.get<match::Match>(match_entity).began));
  const auto add = [&](const std::string& label, Fixed best) {
    if (best == 0) return;
    const bool is_new = has_escaped && raid.run == match::RunStatus::Counts && stopwatch_text(best) == time;
    line += fmt::format("{}{} {}{}", line.empty() ? "" : "   ·   ", label, stopwatch_text(best),
                        is_new ? ", new!" : "");
  };
  add(raid.bests.people == 1 ? "Your best:" : "This team's best:", raid.bests.of_team);
  add(fmt::format("The server's best for {}",
                  raid.bests.people == 1 ? "one" : fmt::format("a team of {}", raid.bests.people)) +
          ":",
      raid.bests.of_server);
  return line;
}

bool draw_results(Canvas& canvas, const Scene& scene) {
  constexpr int footer_size_px = 7;
  const std::vector<ResultRow> rows = rows_of(scene.world);
  if (rows.empty()) return false;
  const std::vector<Column> columns = columns_of(mode_of(scene.world));
  std::vector<std::string> footers{records_line(scene), own_rank_line(scene, rows)};
  std::erase(footers, "");

  const int width = name_px + column_px * static_cast<int>(columns.size());
  const int left = (canvas.size().x - width) / 2;
  int panel_width = width;
  for (const std::string& footer : footers)
    panel_width = std::max(panel_width, canvas.measure(footer, {.size_px = footer_size_px}).x + 8);
  int top = 100;
  const int height =
      heading_px + row_px * static_cast<int>(rows.size() + footers.size()) + (footers.empty() ? 0 : 3);
  draw_panel(canvas, Rect{(canvas.size().x - panel_width) / 2, top, panel_width, height}.grown(5));
  canvas.text("Results", {left + 4, top - 1}, {.size_px = 9, .colour = palette::gold});
  int right = left + name_px;
  for (const Column& column : columns) {
    right += column_px;
    canvas.text(column.heading, {right - 4, top + 2}, {6, palette::faint, Align::Right});
  }
  top += heading_px;
  canvas.fill({left, top - 3, width, 1}, palette::umber);
  for (const ResultRow& row : rows) {
    draw_row(canvas, scene, row, columns, {left, top, width, row_px});
    top += row_px;
  }
  for (const std::string& footer : footers) {
    canvas.text(footer, {canvas.size().x / 2, top + 4}, {footer_size_px, palette::turquoise, Align::Centre});
    top += row_px;
  }
  return true;
}

}  // namespace tomb::client
