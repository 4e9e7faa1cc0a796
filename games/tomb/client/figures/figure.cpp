#include "tomb/client/figures/figure.hpp"

#include "tomb/rules/health.hpp"

namespace tomb::client {

Pose played_once(const Canvas& canvas, std::string_view sprite, double share) {
  const int count = canvas.art(sprite).frame_count();
  return {sprite, static_cast<int>(std::clamp(share * count, 0.0, count - 1.0))};
}

void draw_body(Canvas& canvas, const Scene& scene, const Figure& figure, const Pose& pose,
               SpriteStyle style) {
  constexpr double flash_seconds = 0.08;
  style.mirrored = figure.faces_left;
  style.frame = pose.frame;
  style.tilt_degrees = pose.tilt_degrees;
  if (scene.flashes && figure.seconds_since_hit < flash_seconds) {
    style.silhouette = true;
    style.light = {};
  }
  const Point feet = figure.soles();
  if (figure.stretch == 0) {
    canvas.sprite(pose.sprite, feet, style);
    return;
  }
  const Point size = canvas.art(pose.sprite).size;
  const auto half_width = static_cast<int>(std::lround(size.x * (1 - figure.stretch) / 2));
  const auto height = static_cast<int>(std::lround(size.y * (1 + figure.stretch)));
  canvas.stretch(pose.sprite, {feet.x - half_width, feet.y - height, 2 * half_width, height}, style);
}

void draw_health_bar(Canvas& canvas, const Scene& scene, const Figure& figure, int head_y) {
  constexpr int width_px = 12;
  const auto* health = scene.world.find<Health>(figure.id);
  if (health == nullptr || health->lost_points <= 0 || health->points() <= 0) return;
  Rect bar{figure.box.centre().x - width_px / 2, head_y - 4, width_px, 1};
  canvas.fill(bar.grown(1), palette::night);
  canvas.fill(bar, palette::umber);
  bar.width = std::max(1, width_px * health->points() / health->max_points);
  canvas.fill(bar, palette::blood);
}

void draw_digits(Canvas& canvas, std::string_view digits, Point feet, Colour colour) {
  constexpr std::string_view frames = "0123456789+-";
  constexpr int advance_px = 5;
  feet.x -= advance_px * (static_cast<int>(digits.size()) - 1) / 2;
  for (const char digit : digits) {
    canvas.sprite("digit", feet, {.light = colour, .frame = static_cast<int>(frames.find(digit))});
    feet.x += advance_px;
  }
}

}  // namespace tomb::client
