#include <fmt/format.h>

#include <algorithm>

#include "mastaba/tools/teams.hpp"
#include "tomb/client/hud/hud.hpp"

namespace tomb::client {
namespace {

constexpr int bad_ping_ms = 250;

struct RowStyle {
  bool detailed = false;
  double opacity = 1;
};

void draw_standing(Canvas& canvas, const Scene& scene, const Standing* standing, const Rect& row,
                   RowStyle style) {
  const int size_px = row.height - 4;
  const int top = row.y + 1;
  const Colour light = Colour{}.faded(style.opacity);
  const Colour faint = palette::faint.faded(style.opacity);
  if (standing == nullptr) {
    canvas.text("· · ·", {row.centre().x, top}, {size_px, faint, Align::Centre});
    return;
  }
  const bool own = standing->entity == scene.focus;
  const Colour ink = (own ? palette::gold : palette::linen).faded(style.opacity);
  if (own) {
    canvas.fill(row, ink.faded(0.2));
    canvas.fill({row.x, row.y, 1, row.height}, ink);
  }
  const int rank_right = row.x + (scene.leaderboard.player_count < 100 ? 14 : 25);
  const std::vector<Standing>& leaders = scene.leaderboard.leaders;
  if (standing->points > 0 && !leaders.empty() && standing->points == leaders.front().points) {
    canvas.sprite("crown", {rank_right - 4, row.bottom() - 2}, {.light = light});
  } else {
    canvas.text(std::to_string(standing->rank), {rank_right, top}, {size_px, faint, Align::Right});
  }
  const Colour dye = dye_of(scene.world, *standing);
  if (standing->team != teams::none) {
    canvas.sprite(emblem_of(standing->team), {rank_right + 8, row.bottom() - 1},
                  {.dye = dye, .light = light});
  } else if (style.detailed) {
    canvas.sprite("portrait", {rank_right + 9, row.bottom()}, {.dye = dye, .light = light});
  } else {
    canvas.fill({rank_right + 3, row.y + 3, 3, row.height - 6}, dye.faded(style.opacity));
  }
  int right = row.right() - 4;
  const Point points =
      canvas.text(std::to_string(standing->points), {right, top}, {size_px, ink, Align::Right});
  right -= std::max(style.detailed ? 18 : 0, points.x) + 4;
  if (style.detailed && (standing->server_bot || !standing->connected)) {
    const Point tag =
        canvas.text(standing->connected ? "bot" : "away", {right, top + 2}, {6, faint, Align::Right});
    right -= 4 + tag.x;
  }
  if (style.detailed && standing->ping_ms >= 0) {
    const Colour colour = standing->ping_ms > bad_ping_ms ? palette::gold : palette::faint;
    right -=
        4 +
        canvas.text(fmt::format("{} ms", standing->ping_ms), {right, top + 2}, {6, colour, Align::Right}).x;
  }
  const int left = rank_right + (style.detailed ? 18 : standing->team != teams::none ? 15 : 9);
  canvas.text(shortened(canvas, standing->name, size_px, right - left), {left, top}, {size_px, ink});
}

}  // namespace

std::vector<const Standing*> score_rows(const Leaderboard& board, std::size_t max_rows,
                                        std::size_t neighbours) {
  const std::vector<Standing>& all = board.leaders;
  std::vector<const Standing*> rows;
  for (std::size_t place = 0; place < std::min(max_rows, all.size()); ++place) rows.push_back(&all[place]);
  if (!board.own) return rows;
  const auto own_place =
      static_cast<std::size_t>(std::ranges::find(all, board.own->entity, &Standing::entity) - all.begin());
  if (own_place < rows.size()) return rows;

  std::vector<const Standing*> tail;
  if (neighbours > 0) tail.push_back(nullptr);
  if (own_place == all.size()) {
    tail.push_back(&*board.own);
  } else {
    const std::size_t end = std::min(all.size(), own_place + neighbours + 1);
    for (std::size_t place = own_place - neighbours; place < end; ++place) tail.push_back(&all[place]);
  }
  rows.resize(std::min(rows.size(), max_rows - tail.size()));
  rows.insert(rows.end(), tail.begin(), tail.end());
  return rows;
}

void draw_leaders(Canvas& canvas, const Scene& scene) {
  if (scene.leaderboard.player_count < 2) return;
  const std::vector<const Standing*> rows = score_rows(scene.leaderboard, 5, 0);
  Rect row{canvas.size().x - 116, 9, 108, 11};
  const Rect panel{row.x - 2, 6, row.width + 4, row.height * static_cast<int>(rows.size()) + 6};
  const double opacity = opacity_over_hero(scene, panel);
  draw_panel(canvas, panel, opacity);
  for (const Standing* standing : rows) {
    draw_standing(canvas, scene, standing, row, {.opacity = opacity});
    row.y += row.height;
  }
}

void draw_scoreboard(Canvas& canvas, const Scene& scene) {
  constexpr int max_columns = 4;
  constexpr int max_rows_each = 17;
  constexpr int title_row_px = 17;
  constexpr int gutter_px = 7;
  const std::vector<const Standing*> rows =
      score_rows(scene.leaderboard, std::size_t{max_columns} * max_rows_each, 5);
  const int count = static_cast<int>(rows.size());
  const int columns = std::max(1, (count + max_rows_each - 1) / max_rows_each);
  const int rows_each = std::max(1, (count + columns - 1) / columns);
  const Point cell_px{std::min(207, 624 / columns), 12};
  const int width = columns * cell_px.x - gutter_px;
  const Rect table{(canvas.size().x - width) / 2, 100, width, title_row_px + rows_each * cell_px.y};
  const std::vector<std::string>& spectators = scene.leaderboard.spectators;
  draw_panel(canvas,
             Rect{table.x, table.y, table.width, table.height + (spectators.empty() ? 0 : 12)}.grown(5));
  if (!spectators.empty()) {
    const std::string line = fmt::format("{} watching: {}", spectators.size(), fmt::join(spectators, ", "));
    canvas.text(shortened(canvas, line, 7, table.width - 8), {table.x + 4, table.bottom() + 3},
                {7, palette::faint});
  }

  const int players = scene.leaderboard.player_count;
  canvas.text(fmt::format("{} {}", players, players == 1 ? "player" : "players"), {table.x + 4, table.y},
              {.size_px = 9, .colour = palette::gold});
  const bool has_more = !scene.wants_scoreboard && players > std::ssize(scene.leaderboard.leaders);
  canvas.text(has_more ? key_hint(scene, "scoreboard", "shows more") : "score",
              {table.right() - 4, table.y + 3},
              {.size_px = 6, .colour = palette::faint, .align = Align::Right});
  canvas.fill({table.x, table.y + title_row_px - 4, table.width, 1}, palette::umber);
  for (int column = 1; column < columns; ++column) {
    canvas.fill({table.x + column * cell_px.x - 4, table.y + title_row_px, 1, table.height - title_row_px},
                palette::umber);
  }
  for (int place = 0; place < count; ++place) {
    const Rect row{table.x + place / rows_each * cell_px.x,
                   table.y + title_row_px + place % rows_each * cell_px.y, cell_px.x - gutter_px, cell_px.y};
    draw_standing(canvas, scene, rows[place], row, {.detailed = true});
  }
}

}  // namespace tomb::client
