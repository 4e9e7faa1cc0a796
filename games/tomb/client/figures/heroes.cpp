#include "tomb/client/figures/figure.hpp"
#include "tomb/rules/health.hpp"
#include "tomb/rules/hero/hero.hpp"
#include "tomb/rules/match/raid.hpp"

namespace tomb::client {
namespace {

Colour light_on(const Scene& scene, const Figure& figure, Colour usual) {
  if (!scene.world.get<Player>(figure.id).connected) return palette::faint.faded(0.5);
  if (figure.in(hero::dead) && figure.beat(1) > 20) return Colour::hex(0x8C7C9C);  // unlike one who ducks
  if (figure.in(hero::hurt)) return Colour::hex(0xFFB0A8);
  const auto shielded_until =
      static_cast<double>(scene.world.get<Health>(figure.id).invulnerable_until.count);
  if (figure.play_ticks >= shielded_until || figure.in(hero::dead)) return usual;
  return scene.flashes && figure.idle_beat(5) % 2 == 0 ? usual : usual.faded(0.65);
}

void draw_aim(Canvas& canvas, const Scene& scene, const Figure& figure, Colour dye) {
  const Vec2 direction = scene.world.get<hero::Aim>(figure.id).direction;
  for (int arrow = 0; arrow < 3; ++arrow) {
    const Point offset = Point::of(direction * (18 + 9 * arrow + figure.beat(2) % 9));
    canvas.sprite("aim", figure.box.centre() + offset + Point{0, 3},
                  {.tilt_degrees = degrees_of(FinePoint::of(direction)), .dye = dye});
  }
}

void draw_canopy(Canvas& canvas, const Figure& figure, SpriteStyle style) {
  constexpr double opening_ticks = 9;
  const Pose pose = figure.ticks_in_state < opening_ticks
                        ? played_once(canvas, "canopy_open", figure.ticks_in_state / opening_ticks)
                        : Pose{"canopy", figure.beat(7)};
  style.frame = pose.frame;
  canvas.sprite(pose.sprite, figure.soles() - Point{0, 22}, style);
}

void draw_fiery_trail(Canvas& canvas, const Scene& scene, const Figure& figure, const Pose& pose) {
  const Vec2 direction = scene.world.get<hero::Aim>(figure.id).direction;
  for (int step = std::min(3, figure.beat(1)); step > 0; --step) {
    Figure echo = figure;
    echo.box.x -= (direction.x * (8 * step)).round();
    echo.box.y -= (direction.y * (8 * step)).round();
    draw_body(canvas, scene, echo, pose, {.light = palette::flame.faded(0.7 / step), .silhouette = true});
  }
  canvas.glow(figure.box.centre(), 24, palette::flame.faded(0.8));
}

void draw_rim(Canvas& canvas, const Scene& scene, const Figure& figure, const Pose& pose) {
  for (const Point side : {Point{-1, 0}, Point{1, 0}, Point{0, -1}}) {
    Figure rim = figure;
    rim.box.x += side.x;
    rim.box.y += side.y;
    draw_body(canvas, scene, rim, pose,
              {.light = palette::paler(dye_of(scene.world, figure.id)), .silhouette = true});
  }
}

void draw_sarcophagus(Canvas& canvas, const Scene& scene, const Figure& figure) {
  constexpr int bar_px = 16;
  const int freeing_ticks = scene.world.get<match::Raider>(figure.id).freeing_ticks;
  const Point feet = figure.soles();
  canvas.glow(feet - Point{0, 12}, 26, palette::gold.faded(0.35));
  canvas.sprite("sarcophagus", feet + Point{freeing_ticks > 0 ? figure.idle_beat(3) % 2 : 0, 0},
                {.dye = dye_of(scene.world, figure.id)});
  if (freeing_ticks <= 0) return;
  Rect bar{feet.x - bar_px / 2, feet.y - 31, bar_px, 2};
  canvas.fill(bar.grown(1), palette::night);
  const int needed_ticks = scene.stage->tuning().section<RaidTuning>().free_ticks;
  bar.width = bar_px * std::min(freeing_ticks, needed_ticks) / needed_ticks;
  canvas.fill(bar, palette::turquoise);
}

void draw_hero(Canvas& canvas, const Scene& scene, const Figure& figure) {
  const bool in_crowd = is_crowded(scene);
  const Canvas::Nudge nudge(canvas, figure.place);
  if (match::is_entombed(scene.world, figure.id)) {
    draw_sarcophagus(canvas, scene, figure);
    return;
  }
  const bool followed = figure.id == scene.focus;
  const Pose pose = hero_pose(canvas, scene, figure);
  const SpriteStyle style{
      .dye = dye_of(scene.world, figure.id),
      .light = light_on(scene, figure, in_crowd && !followed ? Colour::hex(0xD4CCDC) : Colour{})};
  if (figure.in(hero::god)) canvas.glow(figure.box.centre(), 28, palette::gold.faded(0.6));
  if (figure.in(hero::blasting)) draw_fiery_trail(canvas, scene, figure, pose);
  if (figure.in(hero::gliding)) draw_canopy(canvas, figure, style);
  if (followed && in_crowd) draw_rim(canvas, scene, figure, pose);
  draw_body(canvas, scene, figure, pose, style);
  const int team = teams::of(scene.world, figure.id);
  if (team != teams::none && !figure.in(hero::dead))
    canvas.sprite(emblem_of(team), {figure.box.centre().x, figure.box.y + 2}, style);
  if (figure.in(hero::sliding)) {
    canvas.sprite("dust", figure.soles() + Point{4 * figure.facing(), -figure.beat(1) % 15},
                  {.light = palette::sand.faded(0.7), .frame = figure.beat(3)});
  }
  if (figure.in(hero::flowering)) {
    canvas.sprite("lotus_holding", figure.soles(), {.frame = figure.beat(4)});
    draw_aim(canvas, scene, figure, style.dye);
  }
}

}  // namespace

void draw_heroes(Canvas& canvas, const Scene& scene, std::span<const Figure> figures) {
  // The followed hero is in front of the others and of their whips.
  for (const bool followed : {false, true}) {
    const auto is_due = [&](const Figure& figure) {
      return figure.archetype == &hero::archetype && (figure.id == scene.focus) == followed;
    };
    for (const Figure& figure : figures) {
      if (is_due(figure)) draw_hero(canvas, scene, figure);
    }
    for (const Figure& figure : figures) {
      if (is_due(figure)) draw_whip(canvas, scene, figure);
    }
  }
}

}  // namespace tomb::client
