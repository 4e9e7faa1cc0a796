#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "level/tiled/document.hpp"
#include "mastaba/sim/level.hpp"

namespace mastaba::tiled {

struct Point {
  double x = 0;
  double y = 0;
};

// Refuses a position that Fixed cannot hold.
Vec2 level_position(Point position_px, const Element& owner);

// The geometry of an object, a template or a tile's collision shape.
class Shape {
 public:
  Shape(const Element& object, LevelTally& points);

  // Takes from a template what the object leaves out.
  void inherit(const Shape& model, const Element& heir, LevelTally& points);
  // Makes it a tile object. `anchor` is where its position lies in it, from 0 to 1 each way.
  void show_tile(Point size_px, Point anchor);

  // Sets the object's bounds, and its outline if it is more than a point or an upright rectangle.
  void place(Point position_px, LevelObject& object, const Element& source, LevelTally& points) const;

 private:
  enum class Kind : std::uint8_t { Rectangle, Point, Ellipse, Capsule, Polygon, Polyline };

  static Kind kind_of(const Element& object);
  Point size() const { return {width_px_.value_or(0), height_px_.value_or(0)}; }
  std::vector<Point> corners() const;
  std::vector<Point> curve() const;

  Kind kind_;
  std::optional<double> width_px_;
  std::optional<double> height_px_;
  std::optional<double> rotation_degrees_;
  Point anchor_;
  std::vector<Point> vertices_;  // of a polygon or polyline
};

}  // namespace mastaba::tiled
