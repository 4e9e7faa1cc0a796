#include "tomb/client/hud/hud.hpp"

#include "tomb/rules/hero/hero.hpp"
#include "tomb/rules/match/match.hpp"
#include "tomb/rules/props/props.hpp"

namespace tomb::client {
namespace {

void draw_label(Canvas& canvas, const Scene& scene, std::string_view text, int top, TextStyle style) {
  if (text.empty()) return;
  style.align = Align::Centre;
  // Wrapped text measures as wide as it may be.
  if (canvas.measure(text, {.size_px = style.size_px}).x <= style.wrap_px) style.wrap_px = 0;
  const int middle = canvas.size().x / 2;
  const Point size = canvas.measure(text, style);
  const Rect panel{middle - size.x / 2 - 7, top - 2, size.x + 14, size.y + 4};
  draw_panel(canvas, panel, opacity_over_hero(scene, panel));
  canvas.text(text, {middle, top}, style);
}

std::string_view caption_for(const WorldState& world, EntityId reader) {
  if (!world.has<Body>(reader)) return {};
  if (const auto* script = world.find<hero::Script>(reader)) {
    if (const auto* caption = world.find<props::Caption>(script->cutscene)) return caption->text.view();
  }
  std::string_view text;
  world.each<props::Lesson, props::Caption>(
      [&](EntityId lesson, const props::Lesson& /*taught*/, const props::Caption& caption) {
        if (world.box(lesson).overlaps(world.box(reader))) text = caption.text.view();
      });
  return text;
}

}  // namespace

std::string shortened(Canvas& canvas, std::string_view text, int size_px, int max_width_px) {
  std::string shown(text);
  while (!text.empty()) {
    const int width_px = canvas.measure(shown, {.size_px = size_px}).x;
    if (width_px <= max_width_px) break;
    // Measuring renders the text, so this cuts in proportion and not letter by letter.
    text = utf8_prefix(text, text.size() * std::max(0, max_width_px) / std::max(1, width_px));
    shown = std::string(text) + "…";
  }
  return shown;
}

double opacity_over_hero(const Scene& scene, const Rect& area) {
  constexpr double faintest = 0.25;
  constexpr double fading_px = 20;
  if (!scene.world.has<Body>(scene.focus)) return 1;
  const Rect body = Rect::of(scene.world.box(scene.focus));
  const Rect hero{body.x - scene.view.x, body.y - scene.view.y, body.width, body.height};
  const int gap_px = std::max(
      {area.x - hero.right(), hero.x - area.right(), area.y - hero.bottom(), hero.y - area.bottom()});
  return std::lerp(faintest, 1.0, std::clamp(gap_px / fading_px, 0.0, 1.0));
}

void draw_panel(Canvas& canvas, const Rect& area, double opacity) {
  constexpr int corner_px = 3;
  const Colour edge = palette::umber.faded(opacity);
  const Colour corner = palette::gold.faded(opacity);
  canvas.fill(area.grown(-1), palette::night.faded(0.9 * opacity));
  for (const int y : {area.y, area.bottom() - 1}) {
    canvas.fill({area.x + 1, y, area.width - 2, 1}, edge);
    for (const int x : {area.x + 1, area.right() - 1 - corner_px}) canvas.fill({x, y, corner_px, 1}, corner);
  }
  for (const int x : {area.x, area.right() - 1}) {
    canvas.fill({x, area.y + 1, 1, area.height - 2}, edge);
    for (const int y : {area.y + 1, area.bottom() - 1 - corner_px}) canvas.fill({x, y, 1, corner_px}, corner);
  }
}

void draw_banner(Canvas& canvas, const Scene& scene) {
  const std::optional<Banner> banner = banner_of(scene);
  if (!banner) return;
  const TextStyle large{.size_px = 22, .colour = palette::gold, .align = Align::Centre};
  const TextStyle small{.colour = palette::linen, .align = Align::Centre, .max_width_px = 600};
  const std::string heading = shortened(canvas, banner->name, large.size_px, 400) + banner->heading;
  const int middle = canvas.size().x / 2;
  const int wing_px = canvas.measure(heading, large).x / 2 + 22;
  const int half_width = std::max({110, wing_px + 26, canvas.measure(banner->detail, small).x / 2 + 14});
  const Rect panel{middle - half_width, 40, 2 * half_width, 50};
  draw_panel(canvas, panel, opacity_over_hero(scene, panel));
  canvas.sprite("wing", {middle - wing_px, panel.y + 23});
  canvas.sprite("wing", {middle + wing_px, panel.y + 23}, {.mirrored = true});
  canvas.text(heading, {middle, panel.y + 5}, large);
  canvas.text(banner->detail, {middle, panel.y + 34}, small);
}

void draw_notice(Canvas& canvas, const Scene& scene) {
  draw_label(canvas, scene, notice_of(scene), 33, {.colour = palette::gold, .wrap_px = 250});
}

void draw_caption(Canvas& canvas, const Scene& scene) {
  draw_label(canvas, scene, with_key_names(scene, caption_for(scene.world, scene.focus)), 98,
             {.size_px = 10, .colour = palette::linen, .wrap_px = 400});
}

void draw_key_reminder(Canvas& canvas, const Scene& scene) {
  TextStyle style{.size_px = 6, .align = Align::Centre};
  const std::string keys = shortened(canvas, key_reminder(scene), style.size_px, canvas.size().x - 24);
  if (keys.empty()) return;
  const int width = canvas.measure(keys, style).x + 12;
  const Rect strip{(canvas.size().x - width) / 2, canvas.size().y - 11, width, 11};
  const double opacity = opacity_over_hero(scene, strip);
  canvas.fill(strip, palette::night.faded(0.75 * opacity));
  style.colour = palette::faint.faded(opacity);
  canvas.text(keys, {canvas.size().x / 2, canvas.size().y - 9}, style);
}

void draw_match_hud(Canvas& canvas, const Scene& scene, const KillFeed& feed) {
  const bool is_over = &state_of(scene.world, match_entity) == &match::game_over;
  const bool shows_board = scene.wants_scoreboard || is_over;
  if (!shows_board && !banner_of(scene)) {
    if (caption_for(scene.world, scene.focus).empty()) draw_pointers(canvas, scene);
    feed.draw(canvas, scene);
    draw_leaders(canvas, scene);
    draw_notice(canvas, scene);
  }
  draw_gauges(canvas, scene);
  draw_banner(canvas, scene);
  if (shows_board) {
    const bool shows_results = is_over && !scene.wants_scoreboard && draw_results(canvas, scene);
    if (!shows_results) draw_scoreboard(canvas, scene);
  } else {
    draw_caption(canvas, scene);
  }
  draw_key_reminder(canvas, scene);
}

}  // namespace tomb::client
