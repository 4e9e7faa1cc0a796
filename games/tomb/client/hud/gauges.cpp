#include <fmt/core.h>

#include "tomb/client/figures/figure.hpp"
#include "tomb/client/hud/hud.hpp"
#include "tomb/rules/health.hpp"
#include "tomb/rules/match/match.hpp"
#include "tomb/rules/props/props.hpp"

namespace tomb::client {
namespace {

struct Gauge {
  Pose icon;
  std::string text;
  Colour colour = palette::linen;
};

void draw_hearts(Canvas& canvas, const Scene& scene, const Health& health) {
  constexpr int max_hearts = 12;
  const bool counted = health.max_points > max_hearts;
  const Rect panel{6, 6, counted ? 104 : 24 + 11 * health.max_points, 20};
  draw_panel(canvas, panel, opacity_over_hero(scene, panel));
  canvas.sprite("portrait", {16, 22}, {.dye = palette::of_player(scene.focus)});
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

std::vector<Gauge> match_gauges(const Scene& scene) {
  constexpr int hurry_seconds = 10;
  const WorldState& world = scene.world;
  const auto& setup = world.get<Setup>(world_entity);
  if (setup.mode == raid_mode) {
    const auto& raid = world.get<match::Raid>(match_entity);
    return {{{"relic_small"}, fmt::format("{} / {}", raid.relics_found, raid.relics_in_all)},
            {{"skull"}, fmt::format("{} {}", raid.lives, raid.lives == 1 ? "life" : "lives")}};
  }
  std::vector<Gauge> gauges;
  const State* phase = &state_of(world, match_entity);
  if (phase != &match::playing && phase != &match::paused) return gauges;
  if (!setup.endless) {
    const std::int64_t left = whole_seconds(world.get<match::Match>(match_entity).phase_ends - world.now());
    gauges.push_back({{"hourglass", static_cast<int>(left % 2)},
                      fmt::format("{}:{:02}", left / 60, left % 60),
                      left <= hurry_seconds ? palette::flame : palette::linen});
  }
  if (const std::optional<Standing>& own = scene.leaderboard.own) {
    const int limit = scene.stage->tuning().section<ArenaTuning>().score_limit;
    gauges.push_back(
        {{"crown"},
         setup.endless ? std::to_string(own->points) : fmt::format("{} / {}", own->points, limit)});
  }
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
    canvas.sprite(gauge.icon.sprite, {x + 5, 16 + icon_height / 2}, {.frame = gauge.icon.frame});
    x += icon_px + canvas.text(gauge.text, {x + icon_px, 10}, {.size_px = size_px, .colour = gauge.colour}).x;
  }
}

void draw_compass(Canvas& canvas, const Scene& scene) {
  const WorldState& world = scene.world;
  if (!is_raid(world) || !scene.focus) return;
  const auto& raid = world.get<match::Raid>(match_entity);
  const bool seeks_relic = raid.relics_found < raid.relics_in_all;
  const ArchetypeId sought = world.game().id_of(seeks_relic ? props::relic : props::exit);
  std::optional<FinePoint> way;
  bool in_sight = false;
  world.each<Behaviour, Body>([&](EntityId entity, const Behaviour& behaviour, const Body& /*body*/) {
    if (behaviour.archetype != sought) return;
    const Rect box = Rect::of(world.box(entity));
    in_sight = in_sight || box.overlaps(scene.view);
    const FinePoint away = FinePoint::of(box.centre() - scene.view.centre());
    if (!way || std::hypot(away.x, away.y) < std::hypot(way->x, way->y)) way = away;
  });
  if (!way || in_sight) return;
  // On an oval that stays clear of the panels in the corners.
  const Point middle{canvas.size().x / 2, canvas.size().y / 2 + 22};
  const double share = 1 / std::hypot(way->x / (middle.x - 24), way->y / (middle.y - 94));
  const Canvas::Nudge along(canvas, FinePoint{way->x * share, way->y * share});
  const auto draw_centred = [&](std::string_view sprite, double tilt_degrees) {
    canvas.sprite(sprite, middle + Point{0, canvas.art(sprite).size.y / 2}, {.tilt_degrees = tilt_degrees});
  };
  draw_centred("compass_needle", degrees_of(*way));
  draw_centred("compass", 0);
  draw_centred(seeks_relic ? "relic_small" : "exit_small", 0);
}

}  // namespace tomb::client
