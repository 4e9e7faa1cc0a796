#include "tomb/client/hud/kill_feed.hpp"

#include <algorithm>

#include "tomb/client/hud/hud.hpp"
#include "tomb/rules/events.hpp"

namespace tomb::client {
namespace {

KillFeed::Line line_of(const News& news, double seconds) {
  const std::string name(news.name.view());
  const bool is_suns = news.relic_team == sun_team;
  const auto line = [&](std::string_view icon, std::string_view deed) {
    return KillFeed::Line{icon, name, deed, "", true, seconds};
  };
  const auto relic_line = [&](std::string_view of_sun, std::string_view of_moon) {
    return line(emblem_of(news.relic_team), is_suns ? of_sun : of_moon);
  };
  if (news.deed == Deed::Entombed) return line("sarcophagus_small", " is entombed, and needs help");
  if (news.deed == Deed::Freed) return line("heart", " is free again");
  if (news.deed == Deed::ReachedExit) return line("exit_small", " has reached the exit");
  if (news.deed == Deed::Took) return relic_line(" took the Sun's relic", " took the Moon's relic");
  if (news.deed == Deed::Captured)
    return relic_line(" captured the Sun's relic", " captured the Moon's relic");
  if (news.deed == Deed::Dropped) {
    return name.empty() ? relic_line("The Sun's relic has fallen", "The Moon's relic has fallen")
                        : relic_line(" dropped the Sun's relic", " dropped the Moon's relic");
  }
  return name.empty() ? relic_line("The Sun's relic is back", "The Moon's relic is back")
                      : relic_line(" returned the Sun's relic", " returned the Moon's relic");
}

}  // namespace

void KillFeed::add(Line line) {
  constexpr double reading_seconds = 1.5;  // for which news of others does not push a line out
  if (lines_.size() == max_lines) {
    auto leaving = std::ranges::find(lines_, false, &Line::concerns_viewer);
    const bool is_read =
        leaving != lines_.end() && line.since_seconds - leaving->since_seconds >= reading_seconds;
    if (!line.concerns_viewer && !is_read) return;
    lines_.erase(leaving == lines_.end() ? lines_.begin() : leaving);
  }
  lines_.push_back(std::move(line));
}

void KillFeed::update(const Scene& scene) {
  std::erase_if(lines_, [&](const Line& line) { return scene.seconds - line.since_seconds > line_seconds; });
  const Game& game = scene.world.game();
  for (const WorldEvent& event : scene.events) {
    if (const auto death = game.read<Died>(event)) {
      const std::string killer(death->killer_name.view());
      const std::string victim(death->victim_name.view());
      const bool concerns_viewer =
          scene.focus && (event.subject == scene.focus || death->killer == scene.focus);
      add(killer.empty() ? Line{"skull", victim, " perished", "", concerns_viewer, scene.seconds}
                         : Line{"skull", killer, " slew ", victim, concerns_viewer, scene.seconds});
    } else if (const auto find = game.read<RelicFound>(event)) {
      add({"relic_small", std::string(find->finder_name.view()), " found a relic", "", true, scene.seconds});
    } else if (game.read<CheckpointLit>(event)) {
      add({"flame_small", "", "A checkpoint is lit", "", true, scene.seconds});
    } else if (const auto news = game.read<News>(event)) {
      add(line_of(*news, scene.seconds));
    }
  }
}

void KillFeed::draw(Canvas& canvas, const Scene& scene) const {
  constexpr int size_px = 7;
  constexpr int name_px = 64;
  constexpr double fade_seconds = 0.3;
  Rect row{6, 30, 0, 11};
  for (const Line& line : lines_) {
    const std::string text = shortened(canvas, line.name, size_px, name_px).append(line.deed) +
                             shortened(canvas, line.victim, size_px, name_px);
    row.width = canvas.measure(text, {.size_px = size_px}).x + 19;
    const double seconds_left = line.since_seconds + line_seconds - scene.seconds;
    const double opacity = opacity_over_hero(scene, row) * std::clamp(seconds_left / fade_seconds, 0.0, 1.0);
    const Colour ink = (line.concerns_viewer ? palette::gold : palette::linen).faded(opacity);
    canvas.fill(row, palette::night.faded(0.75 * opacity));
    if (line.concerns_viewer) canvas.fill({row.x, row.y, 1, row.height}, ink);
    canvas.sprite(line.icon, {row.x + 8, row.bottom() - 1}, {.light = Colour{}.faded(opacity)});
    canvas.text(text, {row.x + 15, row.y + 1}, {.size_px = size_px, .colour = ink});
    row.y += row.height + 1;
  }
}

}  // namespace tomb::client
