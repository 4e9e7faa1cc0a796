// What a game gets where it draws nothing of its own.

#include <fmt/format.h>

#include <algorithm>

#include "client/colours.hpp"
#include "mastaba/client/presenter.hpp"
#include "mastaba/tools/teams.hpp"

namespace mastaba {
namespace {

// Side by side at the top of the view, each in its team's colour.
void draw_team_scores(Canvas& canvas, const WorldState& world) {
  constexpr int width_px = 64;
  const std::span<const TeamDefinition> all = teams::all(world);
  int left = (canvas.size().x - width_px * static_cast<int>(all.size())) / 2;
  for (int team = 0; team < std::ssize(all); ++team) {
    const Colour colour = Colour::hex(all[team].rgb);
    canvas.fill({left, 0, width_px, 18}, colours::night.faded(0.85));
    canvas.fill({left, 18, width_px, 2}, colour);
    canvas.text(all[team].name, {left + 5, 4}, {.size_px = 9, .colour = colour, .max_width_px = 36});
    canvas.text(std::to_string(teams::score(world, team)), {left + width_px - 5, 1},
                {.size_px = 13, .align = Align::Right});
    left += width_px;
  }
}

}  // namespace

void Presenter::draw_title(Canvas& canvas, double /*seconds*/) {
  canvas.fill({0, 0, canvas.size().x, canvas.size().y}, Colour::hex(0x2a2440));
  const Canvas::StandardSize standard(canvas);
  TextStyle style{.size_px = 40, .align = Align::Centre};
  const int room_px = canvas.size().x - 48;
  const int width_px = canvas.measure(title(), style).x;
  if (width_px > room_px) style.size_px = std::max(1, style.size_px * room_px / width_px);
  canvas.text(title(), {canvas.size().x / 2, 52}, style);
}

void Presenter::draw_hud(Canvas& canvas, const Scene& scene) {
  const Canvas::StandardSize standard(canvas);
  constexpr int row_px = 10;
  constexpr int shown_leaders = 5;
  const int right = canvas.size().x - 6;
  int top = 4;
  const std::span<const TeamDefinition> all_teams = teams::all(scene.world);
  draw_team_scores(canvas, scene.world);
  const auto draw_row = [&](const Standing& standing) {
    const Colour colour = standing.entity == scene.self ? Colour::hex(0xf2c14e) : Colour{};
    if (standing.team >= 0 && standing.team < std::ssize(all_teams)) {
      canvas.fill({right - 120, top, 124, row_px}, colours::night.faded(0.7));
      canvas.fill({right - 120, top, 3, row_px}, Colour::hex(all_teams[standing.team].rgb));
    }
    canvas.text(fmt::format("{}.", standing.rank), {right - 104, top},
                {.colour = colour, .align = Align::Right});
    canvas.text(standing.name, {right - 100, top}, {.colour = colour, .max_width_px = 72});
    canvas.text(std::to_string(standing.points), {right, top}, {.colour = colour, .align = Align::Right});
    if (standing.ping_ms >= 0)
      canvas.text(fmt::format("{} ms", standing.ping_ms), {right - 124, top},
                  {.colour = colours::dust, .align = Align::Right});
    top += row_px;
  };
  const int last_rank = scene.wants_scoreboard ? canvas.size().y / row_px - 2 : shown_leaders;
  for (const Standing& standing : scene.leaderboard.leaders) {
    if (standing.rank <= last_rank) draw_row(standing);
  }
  if (const auto& own = scene.leaderboard.own; own && own->rank > last_rank) draw_row(*own);
  if (const auto& spectators = scene.leaderboard.spectators; scene.wants_scoreboard && !spectators.empty()) {
    canvas.text(fmt::format("{} watching: {}", spectators.size(), fmt::join(spectators, ", ")), {right, top},
                {.colour = colours::dust, .align = Align::Right, .max_width_px = 240});
  }

  const bool over = scene.world.get<Progress>(world_entity).over;
  if (over || scene.world.get<Clock>(world_entity).paused) {
    canvas.text(over ? "Game over" : "Paused", {canvas.size().x / 2, canvas.size().y / 4},
                {.size_px = 24, .align = Align::Centre});
  }
}

}  // namespace mastaba
