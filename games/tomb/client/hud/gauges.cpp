#include <fmt/core.h>

#include "tomb/client/figures/figure.hpp"
#include "tomb/client/hud/hud.hpp"
#include "tomb/rules/health.hpp"
#include "tomb/rules/match/raid.hpp"

namespace tomb::client {
namespace {

struct Gauge {
  Pose icon;
  std::string text;
  Colour colour = palette::linen;
  Colour dye = {};
};

void draw_hearts(Canvas& canvas, const Scene& scene, const Health& health) {
  constexpr int max_hearts = 12;
  const bool counted = health.max_points > max_hearts;
  const Rect panel{6, 6, counted ? 104 : 24 + 11 * health.max_points, 20};
  draw_panel(canvas, panel, opacity_over_hero(scene, panel));
  canvas.sprite("portrait", {16, 22}, {.dye = dye_of(scene.world, scene.focus)});
  if (counted) {
    canvas.sprite("heart", {31, 21});
    canvas.text(fmt::format("{} / {}", std::max(0, health.points()), health.max_points), {40, 11});
    return;
  }
  const bool throbs = health.points() * 3 <= health.max_points && std::fmod(scene.seconds, 0.6) < 0.15;
  for (int heart = 0; heart < health.max_points; ++heart) {
    const bool whole = heart < health.points();
    canvas.sprite("heart", {31 + 11 * heart, whole && throbs ? 20 : 21}, {.frame = whole ? 0 : 1});
  }
}

Gauge clock_gauge(std::int64_t seconds, Colour colour = palette::linen) {
  return {{"hourglass", static_cast<int>(seconds % 2)},
          fmt::format("{}:{:02}", seconds / 60, seconds % 60),
          colour};
}

std::string score_text(const Scene& scene, int points) {
  if (scene.world.get<Setup>(world_entity).endless) return std::to_string(points);
  return fmt::format("{} / {}", points,
                     match::rules(mode_of(scene.world)).score_limit(scene.stage->tuning()));
}

std::vector<Gauge> match_gauges(const Scene& scene) {
  constexpr int hurry_seconds = 10;
  const WorldState& world = scene.world;
  const auto& facts = world.get<match::Match>(match_entity);
  const State* phase = &state_of(world, match_entity);
  const bool is_on = phase == &match::playing || phase == &match::paused;
  const bool has_clock = is_on && !world.get<Setup>(world_entity).endless;
  std::vector<Gauge> gauges;
  if (is_raid(world)) {
    const auto& raid = world.get<match::Raid>(match_entity);
    if (has_clock)
      gauges.push_back(clock_gauge(std::max<std::int64_t>(0, world.now() - facts.began) / ticks_per_second));
    gauges.push_back({{"relic_small"}, fmt::format("{} / {}", raid.relics_found, raid.relics_in_all)});
    gauges.push_back({{"skull"}, fmt::format("{} {}", raid.lives, raid.lives == 1 ? "life" : "lives")});
    return gauges;
  }
  if (has_clock) {
    const std::int64_t left = whole_seconds(facts.phase_ends - world.now());
    gauges.push_back(clock_gauge(left, left <= hurry_seconds ? palette::flame : palette::linen));
  }
  for (int team = 0; team < std::ssize(teams::all(world)); ++team) {
    const Colour dye = dye_of_team(world, team);
    gauges.push_back(
        {{emblem_of(team)}, score_text(scene, teams::score(world, team)), palette::paler(dye), dye});
  }
  if (is_on && teams::all(world).empty() && scene.leaderboard.own)
    gauges.push_back({{"crown"}, score_text(scene, scene.leaderboard.own->points)});
  return gauges;
}

}  // namespace

void draw_gauges(Canvas& canvas, const Scene& scene) {
  constexpr int size_px = 10;
  constexpr int icon_px = 14;
  constexpr int gap_px = 8;
  if (const auto* health = scene.world.find<Health>(scene.focus)) draw_hearts(canvas, scene, *health);
  const std::vector<Gauge> gauges = match_gauges(scene);
  if (gauges.empty()) return;
  int width = gap_px;
  for (const Gauge& gauge : gauges)
    width += icon_px + canvas.measure(gauge.text, {.size_px = size_px}).x + gap_px;
  int x = (canvas.size().x - width) / 2;
  const Rect panel{x, 6, width, 20};
  draw_panel(canvas, panel, opacity_over_hero(scene, panel));
  for (const Gauge& gauge : gauges) {
    x += gap_px;
    const int icon_height = canvas.art(gauge.icon.sprite).size.y;
    canvas.sprite(gauge.icon.sprite, {x + 5, 16 + icon_height / 2},
                  {.dye = gauge.dye, .frame = gauge.icon.frame});
    x += icon_px + canvas.text(gauge.text, {x + icon_px, 10}, {.size_px = size_px, .colour = gauge.colour}).x;
  }
}

}  // namespace tomb::client
