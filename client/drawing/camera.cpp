#include "client/drawing/camera.hpp"

#include <algorithm>
#include <cmath>

#include "sim/view.hpp"

namespace mastaba {
namespace {

static_assert(Camera::max_stray_px + Camera::max_shake_px < view_margin_px.round());

constexpr FinePoint camera_slack_px{10, 28};  // a jump on the spot hardly moves the view
constexpr double lead_per_px_travelled = 0.45;
constexpr double max_lead_px = 60;
constexpr double camera_ease_seconds = 0.1;

double view_start(double centre, double view_length, double level_start, double level_length) {
  if (level_length <= view_length) return level_start + (level_length - view_length) / 2;
  return std::clamp(centre - view_length / 2, level_start, level_start + level_length - view_length);
}

double within(double reach, double centre, double value) {
  return std::clamp(value, centre - reach, centre + reach);
}

}  // namespace

void Camera::Track::advance(double target, double slack_px, double elapsed_seconds) {
  const double travelled = within(slack_px, target, anchor) - anchor;
  anchor += travelled;
  lead = within(max_lead_px, 0, lead + travelled * lead_per_px_travelled);
  const double next_goal = within(max_stray_px, target, anchor + lead);
  if (elapsed_seconds > 0) {
    // The exact easing toward a goal that moves steadily, so that the length of a frame does not matter.
    const double lag = (next_goal - goal) / elapsed_seconds * camera_ease_seconds;
    centre = next_goal - lag + (centre - goal + lag) * std::exp(-elapsed_seconds / camera_ease_seconds);
  }
  goal = next_goal;
  centre = within(max_stray_px, target, centre);
}

FinePoint Camera::follow(std::optional<FinePoint> target, const Rect& level, double seconds,
                         double shake_px) {
  if (target) {
    const bool leapt = std::abs(target->x - across_.anchor) > size_.x / 2.0 ||
                       std::abs(target->y - down_.anchor) > size_.y / 2.0;
    if (!has_followed_ || leapt) {
      across_ = Track::at(target->x);
      down_ = Track::at(target->y);
    }
    has_followed_ = true;
    across_.advance(target->x, camera_slack_px.x, seconds - seconds_);
    down_.advance(target->y, camera_slack_px.y, seconds - seconds_);
  }
  seconds_ = seconds;
  const FinePoint centre =
      has_followed_ ? FinePoint{across_.centre, down_.centre} : FinePoint::of(level.centre());
  const double shake = std::clamp(shake_px, 0.0, max_shake_px);
  return {view_start(centre.x, size_.x, level.x, level.width) + shake * std::sin(seconds * 83),
          view_start(centre.y, size_.y, level.y, level.height) + shake * std::sin(seconds * 67 + 1)};
}

}  // namespace mastaba
