#include "level/tiled/map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "level/tiled/grid.hpp"
#include "level/tiled/ignored.hpp"
#include "level/tiled/objects.hpp"
#include "level/validate.hpp"
#include "sim/input_error.hpp"

namespace mastaba::tiled {
namespace {

// Tiled writes #RRGGBB or #AARRGGBB.
std::uint32_t tint_colour_of(const Element& layer) {
  std::string_view digits = layer.text("tintcolor");
  if (digits.empty()) return no_tint;
  if (digits.starts_with('#')) digits.remove_prefix(1);
  const std::optional<std::uint32_t> argb = parse_number<std::uint32_t>(digits, 16);
  if (!argb || (digits.size() != 6 && digits.size() != 8)) {
    layer.fail(fmt::format("the tint color is {}; it must be #RRGGBB or #AARRGGBB",
                           excerpt(layer.text("tintcolor"))));
  }
  return *argb << 8 | (digits.size() == 8 ? *argb >> 24 : 0xFF);
}

// The layer's tint and opacity, multiplied by those of its groups.
std::uint32_t tint_of(const Element& layer, std::uint32_t outer_rgba) {
  const std::uint32_t own_rgba = tint_colour_of(layer);
  const double opacity = std::clamp(layer.number("opacity").value_or(1), 0.0, 1.0);
  std::uint32_t rgba = 0;
  for (const int shift : {24, 16, 8, 0}) {
    const double share = (own_rgba >> shift & 0xFF) / 255.0 * (shift == 0 ? opacity : 1);
    rgba |= static_cast<std::uint32_t>(std::lround((outer_rgba >> shift & 0xFF) * share)) << shift;
  }
  return rgba;
}

class MapReader {
 public:
  MapReader(const Element& map, Files& files) : map_(map), files_(files), grid_(map) {}

  Level read(const MapWarning& warn_of_image, const MapWarning& warn_of_feature) && {
    level_.name = files_.map_name();
    level_.traits = TraitsDraft(map_, tallies_).finish();
    level_.draws_leftward = map_.text("renderorder").starts_with("left");
    level_.draws_upward = map_.text("renderorder").ends_with("up");
    ignored_.look_at_map(map_);
    Tilesets tilesets(map_, files_, tallies_);
    read_layers(map_, {});
    grid_.fill(level_);
    ObjectReader objects(
        files_, tilesets, tallies_,
        {static_cast<double>(level_.tile_width_px), static_cast<double>(level_.tile_height_px)});
    for (const PendingLayer& layer : object_layers_) read_object_layer(layer, objects);
    level_.tilesets = tilesets.finish(warn_of_image);
    ignored_.look_at_tilesets(tilesets, level_);
    ignored_.report(warn_of_feature);
    return std::move(level_);
  }

 private:
  // What a group hands down to the layers in it.
  struct Context {
    std::size_t depth = 0;
    bool visible = true;
    Point offset_px;
    std::uint32_t tint_rgba = no_tint;
    TraitsDraft traits;
  };
  // Objects wait for the last tile layer, since the cells decide where an infinite map begins.
  struct PendingLayer {
    Element element;
    Context context;
    std::size_t layers_below = 0;
  };

  Context enter(const Element& layer, const Context& outer) {
    Context inner{.depth = outer.depth + 1,
                  .visible = layer.flag("visible", true) && outer.visible,
                  .offset_px = {outer.offset_px.x + layer.number("offsetx").value_or(0),
                                outer.offset_px.y + layer.number("offsety").value_or(0)},
                  .tint_rgba = tint_of(layer, outer.tint_rgba),
                  .traits = TraitsDraft(layer, tallies_)};
    inner.traits.inherit(outer.traits, layer, tallies_);
    ignored_.look_at_layer(layer, inner.visible);
    return inner;
  }

  void read_layers(const Element& parent, const Context& outer) {
    if (outer.depth > level_limits::nesting.most) parent.fail(level_limits::nesting.refusal());
    parent.each_child([&](const Element& child) {
      if (child.tag() == "group") read_layers(child, enter(child, outer));
      if (child.tag() == "layer") read_tile_layer(child, enter(child, outer));
      if (child.tag() == "imagelayer") enter(child, outer);
      if (child.tag() == "objectgroup" && child.child("object")) {
        child.each("object", [&](const Element& object) { object.spend(object_count_, 1); });
        object_layers_.push_back({child, enter(child, outer), level_.layers.size()});
      }
    });
  }

  void read_tile_layer(const Element& layer, const Context& context) {
    grid_.read_layer(layer);
    level_.layers.push_back({.name = std::string(layer.text("name")),
                             .traits = context.traits.finish(),
                             .visible = context.visible,
                             .offset_px = level_position(context.offset_px, layer),
                             .tint_rgba = context.tint_rgba});
  }

  void read_object_layer(const PendingLayer& layer, ObjectReader& reader) {
    const Context& context = layer.context;
    const Point offset_px{
        context.offset_px.x - static_cast<double>(level_.origin_column) * level_.tile_width_px,
        context.offset_px.y - static_cast<double>(level_.origin_row) * level_.tile_height_px};
    const std::size_t first = level_.objects.size();
    // Each tile object's y in the editor, and its index.
    std::vector<std::pair<double, std::size_t>> pictures;
    layer.element.each("object", [&](const Element& element) {
      LevelObject& object = level_.objects.emplace_back(reader.read(element, offset_px));
      if (object.cell.gid() == 0) return;
      object.visible = object.visible && context.visible;
      pictures.emplace_back(element.number("y").value_or(0), level_.objects.size() - 1);
    });
    if (layer.element.text("draworder") != "index") std::ranges::sort(pictures);
    for (std::uint32_t rank = 0; rank < pictures.size(); ++rank)
      level_.objects[pictures[rank].second].draw_order = rank;

    if (context.traits.empty() && pictures.empty()) return;
    level_.object_layers.push_back({std::string(layer.element.text("name")), context.traits.finish(),
                                    context.tint_rgba, static_cast<std::uint32_t>(layer.layers_below)});
    for (LevelObject& object : std::span(level_.objects).subspan(first)) {
      object.layer = static_cast<std::uint32_t>(level_.object_layers.size());
    }
  }

  Element map_;
  Files& files_;
  Grid grid_;
  ContentTallies tallies_;
  LevelTally object_count_{level_limits::objects};
  std::vector<PendingLayer> object_layers_;
  IgnoredFeatures ignored_;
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

Level read_map(Files& files, const MapWarning& warn_of_image, const MapWarning& warn_of_feature) {
  const Document document = files.open_map();
  require_orthogonal(document.root());
  if (!is_utf8(files.map_name())) document.fail(-1, "the file's name is not UTF-8; rename it");
  Level level = MapReader(document.root(), files).read(warn_of_image, warn_of_feature);
  try {
    validate_level(level);
  } catch (const InputError& error) {
    document.fail(-1, error.what());
  }
  return level;
}

}  // namespace mastaba::tiled
