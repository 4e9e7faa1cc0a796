#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "mastaba/client/presenter.hpp"
#include "tomb/client/liveries.hpp"

namespace tomb::client {

constexpr double long_ago_seconds = 1e9;

// An entity as this frame shows it.
struct Figure {
  EntityId id;
  const Archetype* archetype = nullptr;
  const State* state = nullptr;
  Vec2 place;
  Rect box;
  double play_ticks = 0;
  double ticks_in_state = 0;
  bool faces_left = false;
  FinePoint px_per_tick;
  double seconds_since_hit = long_ago_seconds;  // for a flower, since it shot
  double stretch = 0;                           // the share by which it is taller and thinner, or the reverse

  bool in(const State& other) const { return state == &other; }
  int facing() const { return faces_left ? -1 : 1; }
  bool moves_sideways() const { return std::abs(px_per_tick.x) > 0.15; }
  // One pixel below its feet, so that the sprite's outline sinks into the floor.
  Point soles() const { return box.feet() + Point{0, 1}; }
  // The frame of a loop that starts with its state.
  int beat(int ticks_each) const { return static_cast<int>(std::fmod(ticks_in_state / ticks_each, 1e9)); }
  // The frame of a loop that keeps entities out of step with each other.
  int idle_beat(int ticks_each) const {
    return static_cast<int>(std::fmod(std::max(0.0, play_ticks) / ticks_each, 1e9)) + 5 * id.index;
  }
  int bob_px(double height_px) const {
    return static_cast<int>(std::lround(height_px * std::sin(play_ticks / 14 + id.index)));
  }
};

// In a crowded room the followed hero is highlighted, and not everyone is named.
inline bool is_crowded(const Scene& scene) { return scene.leaderboard.player_count > 16; }

// One frame of a sprite.
struct Pose {
  std::string_view sprite;
  int frame = 0;
  double tilt_degrees = 0;
};

// The frame that is this share of the way through. Past the end, the last one stays.
Pose played_once(const Canvas& canvas, std::string_view sprite, double share);
// Clockwise from the right.
inline double degrees_of(FinePoint way) { return std::atan2(way.y, way.x) * 180 / std::numbers::pi; }

// Draws the pose at the figure's feet and facing its way: squashed or stretched, and white just after a hit.
void draw_body(Canvas& canvas, const Scene& scene, const Figure& figure, const Pose& pose, SpriteStyle style);
// Draws nothing unless the figure is wounded.
void draw_health_bar(Canvas& canvas, const Scene& scene, const Figure& figure, int head_y);
// In the art's own digits, which may include '+' and '-'.
void draw_digits(Canvas& canvas, std::string_view digits, Point feet, Colour colour);

Pose hero_pose(const Canvas& canvas, const Scene& scene, const Figure& hero);
Pose enemy_pose(const Canvas& canvas, const Scene& scene, const Figure& enemy);
void draw_whip(Canvas& canvas, const Scene& scene, const Figure& hero);

// Each picks its own from all the figures.
void draw_props(Canvas& canvas, const Scene& scene, std::span<const Figure> figures);
void draw_enemies(Canvas& canvas, const Scene& scene, std::span<const Figure> figures);
void draw_heroes(Canvas& canvas, const Scene& scene, std::span<const Figure> figures);

}  // namespace tomb::client
