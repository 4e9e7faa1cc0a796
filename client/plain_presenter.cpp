// What a game gets where it draws nothing of its own.

#include <fmt/core.h>

#include <algorithm>

#include "mastaba/client/presenter.hpp"

namespace mastaba {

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
  const auto draw_row = [&](const Standing& standing) {
    const Colour colour = standing.entity == scene.self ? Colour::hex(0xf2c14e) : Colour{};
    canvas.text(fmt::format("{}.", standing.rank), {right - 104, top},
                {.colour = colour, .align = Align::Right});
    canvas.text(standing.name, {right - 100, top}, {.colour = colour, .max_width_px = 72});
    canvas.text(std::to_string(standing.points), {right, top}, {.colour = colour, .align = Align::Right});
    top += row_px;
  };
  const int last_rank = scene.wants_scoreboard ? canvas.size().y / row_px - 2 : shown_leaders;
  for (const Standing& standing : scene.leaderboard.leaders) {
    if (standing.rank <= last_rank) draw_row(standing);
  }
  if (const auto& own = scene.leaderboard.own; own && own->rank > last_rank) draw_row(*own);

  const bool over = scene.world.get<Progress>(world_entity).over;
  if (over || scene.world.get<Clock>(world_entity).paused) {
    canvas.text(over ? "Game over" : "Paused", {canvas.size().x / 2, canvas.size().y / 4},
                {.size_px = 24, .align = Align::Centre});
  }
}

}  // namespace mastaba
