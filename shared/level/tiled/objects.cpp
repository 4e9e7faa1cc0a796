#include "level/tiled/objects.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "level/tiled/cells.hpp"
#include "mastaba/sim/terrain.hpp"

namespace mastaba::tiled {
namespace {

bool misses_cell_centres(const Box& box, Axis axis, double cell_px) {
  const auto nearest_line = [&](Fixed edge) {
    return std::floor(static_cast<double>(edge.raw()) / Fixed::raw_one / cell_px + 0.5);
  };
  return nearest_line(box.min[axis]) == nearest_line(box.max[axis]);
}

// Terrain takes no settings, so a game's own class with numbers or text, such as a lift, is an entity.
bool may_be_terrain(const Traits& traits) {
  const auto is_flag = [](const Property& property) { return std::holds_alternative<bool>(property.value); };
  return traits.class_name.empty() || tile_class_named(traits.class_name, {}) != 0 ||
         std::ranges::all_of(traits.properties, is_flag);
}

}  // namespace

LevelObject ObjectReader::read(const Element& object, Point offset_px) {
  Fields fields = fields_of(object);
  if (!object.text("template").empty()) apply_template(object, fields);
  if (fields.cell.gid() != 0) {
    const TileFacts tile = tilesets_.facts(fields.cell);
    if (tile.traits != nullptr) fields.traits.inherit(*tile.traits, object, tallies_);
    fields.shape.show_tile(tile.size_px, tile.anchor);
  }

  object.spend(tallies_.text_bytes, fields.name.size());
  LevelObject result{.id = object.whole<std::uint32_t>("id", 0, std::numeric_limits<std::uint32_t>::max(), 0),
                     .name = std::move(fields.name),
                     .traits = fields.traits.finish(),
                     .cell = fields.cell,
                     .visible = fields.visible || fields.cell.gid() == 0};
  const Point position{offset_px.x + object.number("x").value_or(0),
                       offset_px.y + object.number("y").value_or(0)};
  fields.shape.place(position, result, object, tallies_.points);
  outline_if_thin(result, object);
  return result;
}

// A plain rectangle marks only the cells whose centres it covers, but an outline always marks some. A thin
// rectangle gets its outline here and not in the rules, so a level in an old recording plays as it did.
void ObjectReader::outline_if_thin(LevelObject& object, const Element& source) {
  const auto [min, max] = object.bounds;
  if (!object.outline.empty() || min == max || !may_be_terrain(object.traits)) return;
  if (!misses_cell_centres(object.bounds, Axis::X, cell_px_.x) &&
      !misses_cell_centres(object.bounds, Axis::Y, cell_px_.y))
    return;
  object.outline = {min, {max.x, min.y}, max, {min.x, max.y}};
  source.spend(tallies_.points, object.outline.size());
}

ObjectReader::Fields ObjectReader::fields_of(const Element& object) {
  return {.name = std::string(object.text("name")),
          .traits = TraitsDraft(object, tallies_),
          .shape = Shape(object, tallies_.points),
          .cell = read_gid(object),
          .visible = object.flag("visible", true)};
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
  fields.shape.inherit(model.shape, object, tallies_.points);
  if (fields.cell.gid() == 0) fields.cell = model.cell;
  if (!object.has("visible")) fields.visible = model.visible;
}

}  // namespace mastaba::tiled
