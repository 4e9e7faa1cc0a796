#include "level/tiled/map.hpp"

#include <fmt/core.h>

#include "level/tiled/grid.hpp"
#include "level/tiled/objects.hpp"
#include "level/validate.hpp"
#include "sim/input_error.hpp"

namespace mastaba::tiled {
namespace {

class MapReader {
 public:
  MapReader(const Element& map, Files& files) : map_(map), files_(files), grid_(map) {}

  Level read(const MapWarning& warn) && {
    level_.name = files_.map_name();
    level_.traits = TraitsDraft(map_, tallies_).finish();
    Tilesets tilesets(map_, files_, tallies_);
    read_layers(map_, {});
    grid_.fill(level_);
    read_objects(tilesets);
    ImageCarrier images(files_, tallies_.text_bytes, warn);
    level_.tilesets = tilesets.finish(images);
    return std::move(level_);
  }

 private:
  // What a group hands down to the layers in it.
  struct Context {
    std::size_t depth = 0;
    bool visible = true;
    Point offset_px;
    TraitsDraft traits;
  };
  struct PlacedObject {
    Element element;
    Point offset_px;
  };

  static Point offset_of(const Element& layer, const Context& outer) {
    return {outer.offset_px.x + layer.number("offsetx").value_or(0),
            outer.offset_px.y + layer.number("offsety").value_or(0)};
  }

  Context enter(const Element& layer, const Context& outer) {
    Context inner{.depth = outer.depth + 1,
                  .visible = layer.flag("visible", true) && outer.visible,
                  .offset_px = offset_of(layer, outer),
                  .traits = TraitsDraft(layer, tallies_)};
    inner.traits.inherit(outer.traits, layer, tallies_);
    return inner;
  }

  void read_layers(const Element& parent, const Context& outer) {
    if (outer.depth > level_limits::nesting.most) parent.fail(level_limits::nesting.refusal());
    parent.each_child([&](const Element& child) {
      if (child.tag() == "group") read_layers(child, enter(child, outer));
      if (child.tag() == "layer") read_tile_layer(child, enter(child, outer));
      if (child.tag() == "objectgroup") gather_objects(child, offset_of(child, outer));
    });
  }

  void read_tile_layer(const Element& layer, const Context& context) {
    grid_.read_layer(layer);
    level_.layers.push_back({.name = std::string(layer.text("name")),
                             .traits = context.traits.finish(),
                             .visible = context.visible,
                             .offset_px = level_position(context.offset_px, layer)});
  }

  // Objects wait for the last tile layer, since the cells decide where an infinite map begins.
  void gather_objects(const Element& layer, Point offset_px) {
    layer.each("object", [&](const Element& object) {
      if (objects_.size() == level_limits::objects.most) object.fail(level_limits::objects.refusal());
      objects_.push_back({object, offset_px});
    });
  }

  void read_objects(Tilesets& tilesets) {
    const Point origin_px{static_cast<double>(level_.origin_column) * level_.tile_width_px,
                          static_cast<double>(level_.origin_row) * level_.tile_height_px};
    ObjectReader reader(files_, tilesets, tallies_);
    for (const auto& [element, offset_px] : objects_) {
      level_.objects.push_back(reader.read(element, {offset_px.x - origin_px.x, offset_px.y - origin_px.y}));
    }
  }

  Element map_;
  Files& files_;
  Grid grid_;
  ContentTallies tallies_;
  std::vector<PlacedObject> objects_;
  Level level_;
};

void require_orthogonal(const Element& map) {
  const std::string_view orientation = map.text("orientation");
  if (orientation.empty()) map.fail("not a Tiled map: it has no orientation");
  if (orientation != "orthogonal") {
    map.fail(fmt::format("the map is {}, and only orthogonal maps are supported", excerpt(orientation)));
  }
}

}  // namespace

Level read_map(Files& files, const MapWarning& warn) {
  const Document document = files.open_map();
  require_orthogonal(document.root());
  if (!is_utf8(files.map_name())) document.fail(-1, "the file's name is not UTF-8; rename it");
  Level level = MapReader(document.root(), files).read(warn);
  try {
    validate_level(level);
  } catch (const InputError& error) {
    document.fail(-1, error.what());
  }
  return level;
}

}  // namespace mastaba::tiled
