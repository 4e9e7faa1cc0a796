#include "level/tiled/objects.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "level/tiled/cells.hpp"

namespace mastaba::tiled {
namespace {

// One "x,y" of a TMX polygon.
Point parse_point(std::string_view pair, const Element& shape) {
  const std::size_t comma = pair.find(',');
  const std::optional<double> x = parse_number(pair.substr(0, comma));
  const std::optional<double> y = parse_number(comma == std::string_view::npos ? "" : pair.substr(comma + 1));
  if (!x || !y) shape.fail(fmt::format("{} is not a point", excerpt(pair)));
  return {*x, *y};
}

std::vector<Point> corners_of(Point size, Point anchor) {
  const double left = -anchor.x * size.x;
  const double top = -anchor.y * size.y;
  return {{left, top}, {left + size.x, top}, {left, top + size.y}, {left + size.x, top + size.y}};
}

// An object turns clockwise around its position.
Box bounds_of(const std::vector<Point>& outline, Point position, double rotation_degrees,
              const Element& object) {
  const double radians = std::fmod(rotation_degrees, 360) * std::numbers::pi / 180;
  const double sine = std::sin(radians);
  const double cosine = std::cos(radians);
  Box box{{level_limits::extent_px, level_limits::extent_px},
          {-level_limits::extent_px, -level_limits::extent_px}};
  for (const auto& [x, y] : outline) {
    const Vec2 point =
        level_position({position.x + x * cosine - y * sine, position.y + x * sine + y * cosine}, object);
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

LevelObject ObjectReader::read(const Element& object, Point offset_px) {
  Fields fields = fields_of(object);
  if (!object.text("template").empty()) apply_template(object, fields);

  Point size{fields.width_px.value_or(0), fields.height_px.value_or(0)};
  Point anchor;
  if (fields.cell.gid() != 0) {
    const TileFacts tile = tilesets_.facts(fields.cell);
    if (tile.traits != nullptr) fields.traits.inherit(*tile.traits, object, tallies_);
    if (size.x == 0) size.x = tile.size_px.x;
    if (size.y == 0) size.y = tile.size_px.y;
    anchor = tile.anchor;
  }
  if (fields.outline.empty()) fields.outline = corners_of(size, anchor);
  const Point position{offset_px.x + object.number("x").value_or(0),
                       offset_px.y + object.number("y").value_or(0)};

  object.spend(tallies_.text_bytes, fields.name.size());
  return {.id = object.whole<std::uint32_t>("id", 0, std::numeric_limits<std::uint32_t>::max(), 0),
          .name = std::move(fields.name),
          .traits = fields.traits.finish(),
          .bounds = bounds_of(fields.outline, position, fields.rotation_degrees.value_or(0), object),
          .cell = fields.cell};
}

ObjectReader::Fields ObjectReader::fields_of(const Element& object) {
  return {.name = std::string(object.text("name")),
          .traits = TraitsDraft(object, tallies_),
          .width_px = object.number("width"),
          .height_px = object.number("height"),
          .rotation_degrees = object.number("rotation"),
          .cell = read_gid(object),
          .outline = outline_of(object)};
}

std::vector<Point> ObjectReader::outline_of(const Element& object) {
  if (object.child("point")) return {Point{}};
  const Element shape = object.child(object.child("polygon") ? "polygon" : "polyline");
  std::vector<Point> outline;
  for (std::string_view rest = trimmed(shape.text("points")); !rest.empty();) {
    const std::string_view pair = rest.substr(0, rest.find_first_of(white_space));
    shape.spend(points_, 1);
    outline.push_back(parse_point(pair, shape));
    rest = trimmed(rest.substr(pair.size()));
  }
  // Points from JSON.
  shape.each("vertex", [&](const Element& vertex) {
    shape.spend(points_, 1);
    outline.push_back({vertex.number("x").value_or(0), vertex.number("y").value_or(0)});
  });
  return outline;
}

const ObjectReader::Fields& ObjectReader::template_of(const Element& object) {
  const std::filesystem::path place = object.document().resolve(object.text("template"));
  if (const auto known = templates_.find(place); known != templates_.end()) return known->second;

  const Document file = files_.open("template", place, object);
  const Element model = file.root().child("object");
  if (!model) file.root().fail("the template has no object");
  if (!model.text("template").empty()) {
    model.fail("a template cannot include a template: that could form an include cycle");
  }
  Fields fields = fields_of(model);
  if (fields.cell.gid() != 0) {
    const Element tileset = file.root().child("tileset");
    if (!tileset) model.fail("the template has a tile, but no tileset");
    fields.cell = tilesets_.adopt(tileset, fields.cell);
  }
  return templates_.emplace(place, std::move(fields)).first->second;
}

void ObjectReader::apply_template(const Element& object, Fields& fields) {
  const Fields& model = template_of(object);
  fields.traits.inherit(model.traits, object, tallies_);
  if (fields.name.empty()) fields.name = model.name;
  if (!fields.width_px) fields.width_px = model.width_px;
  if (!fields.height_px) fields.height_px = model.height_px;
  if (!fields.rotation_degrees) fields.rotation_degrees = model.rotation_degrees;
  if (fields.cell.gid() == 0) fields.cell = model.cell;
  if (fields.outline.empty()) {
    object.spend(points_, model.outline.size());
    fields.outline = model.outline;
  }
}

}  // namespace mastaba::tiled
