#include "level/tiled/shape.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "level/tiled/traits_draft.hpp"

namespace mastaba::tiled {
namespace {

// One "x,y" of a TMX polygon.
Point parse_point(std::string_view pair, const Element& shape) {
  const std::size_t comma = pair.find(',');
  const std::optional<double> x = parse_number<double>(pair.substr(0, comma));
  const std::optional<double> y =
      parse_number<double>(comma == std::string_view::npos ? "" : pair.substr(comma + 1));
  if (!x || !y) shape.fail(fmt::format("{} is not a point", excerpt(pair)));
  return {*x, *y};
}

std::vector<Point> vertices_of(const Element& object, LevelTally& points) {
  const Element shape = object.child(object.child("polygon") ? "polygon" : "polyline");
  std::vector<Point> vertices;
  for (std::string_view rest = trimmed(shape.text("points")); !rest.empty();) {
    const std::string_view pair = rest.substr(0, rest.find_first_of(" \t\r\n"));
    shape.spend(points, 1);
    vertices.push_back(parse_point(pair, shape));
    rest = trimmed(rest.substr(pair.size()));
  }
  // Points from JSON.
  shape.each("vertex", [&](const Element& vertex) {
    shape.spend(points, 1);
    vertices.push_back({vertex.number("x").value_or(0), vertex.number("y").value_or(0)});
  });
  return vertices;
}

// An object turns clockwise around its position.
std::vector<Vec2> in_level(const std::vector<Point>& outline, Point position, double rotation_degrees,
                           const Element& object) {
  const double radians = rotation_degrees * std::numbers::pi / 180;
  const double sine = std::sin(radians);
  const double cosine = std::cos(radians);
  std::vector<Vec2> points;
  points.reserve(outline.size());
  for (const auto& [x, y] : outline) {
    points.push_back(
        level_position({position.x + x * cosine - y * sine, position.y + x * sine + y * cosine}, object));
  }
  return points;
}

Box bounds_of(const std::vector<Vec2>& points, const Element& object) {
  Box box{points.front(), points.front()};
  for (const Vec2 point : points) {
    box.min = {std::min(box.min.x, point.x), std::min(box.min.y, point.y)};
    box.max = {std::max(box.max.x, point.x), std::max(box.max.y, point.y)};
  }
  if (box.min + box.size() != box.max) {
    object.fail(fmt::format("the object measures more than the limit of {} pixels", level_limits::extent_px));
  }
  return box;
}

}  // namespace

Vec2 level_position(Point position_px, const Element& owner) {
  const std::optional<Fixed> x = nearest_fixed(position_px.x);
  const std::optional<Fixed> y = nearest_fixed(position_px.y);
  if (!x || !y) {
    owner.fail(fmt::format("the {} reaches ({}, {}), beyond the limit of {} pixels from the map's corner",
                           owner.tag(), position_px.x, position_px.y, level_limits::extent_px));
  }
  return {*x, *y};
}

Shape::Shape(const Element& object, LevelTally& points)
    : kind_(kind_of(object)),
      width_px_(object.number("width")),
      height_px_(object.number("height")),
      rotation_degrees_(object.number("rotation")),
      vertices_(vertices_of(object, points)) {
  if ((kind_ == Kind::Polygon || kind_ == Kind::Polyline) && vertices_.empty()) kind_ = Kind::Rectangle;
}

Shape::Kind Shape::kind_of(const Element& object) {
  if (object.child("point")) return Kind::Point;
  if (object.child("polygon")) return Kind::Polygon;
  if (object.child("polyline")) return Kind::Polyline;
  if (object.child("ellipse")) return Kind::Ellipse;
  return object.child("capsule") ? Kind::Capsule : Kind::Rectangle;
}

void Shape::inherit(const Shape& model, const Element& heir, LevelTally& points) {
  if (!width_px_) width_px_ = model.width_px_;
  if (!height_px_) height_px_ = model.height_px_;
  if (!rotation_degrees_) rotation_degrees_ = model.rotation_degrees_;
  if (kind_ != Kind::Rectangle) return;
  heir.spend(points, model.vertices_.size());
  kind_ = model.kind_;
  vertices_ = model.vertices_;
}

void Shape::show_tile(Point size_px, Point anchor) {
  if (size().x == 0) width_px_ = size_px.x;
  if (size().y == 0) height_px_ = size_px.y;
  anchor_ = anchor;
}

std::vector<Point> Shape::corners() const {
  if (kind_ == Kind::Point) return {Point{}};
  if (!vertices_.empty()) return vertices_;
  const auto [width, height] = size();
  const double left = -anchor_.x * width;
  const double top = -anchor_.y * height;
  return {{left, top}, {left + width, top}, {left + width, top + height}, {left, top + height}};
}

// Both an ellipse and a capsule are four quarter arcs, each in a corner of the shape's rectangle.
std::vector<Point> Shape::curve() const {
  constexpr int points_per_arc = 8;
  const Point half{size().x / 2, size().y / 2};
  const double least = std::min(half.x, half.y);
  const Point radius = kind_ == Kind::Ellipse ? half : Point{least, least};
  std::vector<Point> points;
  for (int arc = 0; arc < 4; ++arc) {
    const Point centre{arc == 0 || arc == 3 ? size().x - radius.x : radius.x,
                       arc < 2 ? size().y - radius.y : radius.y};
    for (int step = 0; step < points_per_arc; ++step) {
      const double radians = (arc + step / (points_per_arc - 1.0)) * std::numbers::pi / 2;
      points.push_back({centre.x + radius.x * std::cos(radians), centre.y + radius.y * std::sin(radians)});
    }
  }
  return points;
}

void Shape::place(Point position_px, LevelObject& object, const Element& source, LevelTally& points) const {
  const double degrees = std::fmod(rotation_degrees_.value_or(0), 360);
  std::vector<Vec2> outline = in_level(corners(), position_px, degrees, source);
  object.bounds = bounds_of(outline, source);
  if (object.bounds.min == object.bounds.max || (kind_ == Kind::Rectangle && degrees == 0)) return;

  if (kind_ == Kind::Ellipse || kind_ == Kind::Capsule)
    outline = in_level(curve(), position_px, degrees, source);
  if (vertices_.empty()) source.spend(points, outline.size());
  object.outline = std::move(outline);
  object.is_line = kind_ == Kind::Polyline;
}

}  // namespace mastaba::tiled
