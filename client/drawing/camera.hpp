#pragma once

#include <optional>

#include "mastaba/client/shapes.hpp"

namespace mastaba {

// Chooses the part of a level that is on screen. It looks ahead the way that its target last travelled, and
// takes the same path at any frame rate.
class Camera {
 public:
  // Their sum is less than the margin that a server sends around a view. The rest of it covers latency.
  static constexpr double max_stray_px = 44;  // of the target from the middle
  static constexpr double max_shake_px = 5;

  explicit Camera(Point view_size) : size_(view_size) {}

  // Returns the view's top left corner. Stays within the level, and centres one that is smaller than the
  // view. Without a target it stays put.
  FinePoint follow(std::optional<FinePoint> target, const Rect& level, double seconds, double shake_px = 0);

 private:
  struct Track {
    double anchor = 0;  // dragged along by the target, with some slack
    double lead = 0;
    double goal = 0;
    double centre = 0;

    static Track at(double target) { return {target, 0, target, target}; }
    void advance(double target, double slack_px, double elapsed_seconds);
  };

  Point size_;
  bool has_followed_ = false;
  Track across_;
  Track down_;
  double seconds_ = 0;
};

}  // namespace mastaba
