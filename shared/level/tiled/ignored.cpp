#include "level/tiled/ignored.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace mastaba::tiled {

void IgnoredFeatures::note(std::string_view consequence, std::string place) {
  const auto known = std::ranges::find(uses_, consequence, &Use::consequence);
  if (known == uses_.end()) {
    uses_.push_back({consequence, std::move(place)});
  } else {
    ++known->count;
  }
}

void IgnoredFeatures::look_at_map(const Element& map) {
  const std::string_view colour = map.text("backgroundcolor");
  if (!colour.empty()) note("the map's background color is ignored", excerpt(colour));
}

void IgnoredFeatures::look_at_layer(const Element& layer, bool visible) {
  const std::string place = "the layer " + excerpt(layer.text("name"));
  const bool has_traits = !layer.text("class").empty() || layer.child("properties");
  if (layer.tag() == "imagelayer" && (visible || has_traits)) {
    note("image layers are ignored, and are neither drawn nor solid", place);
    return;
  }
  if (!visible) return;
  if (layer.number("parallaxx").value_or(1) != 1 || layer.number("parallaxy").value_or(1) != 1) {
    note("parallax is ignored, so every layer moves with the map", place);
  }
  const std::string_view mode = layer.text("mode");
  if (!mode.empty() && mode != "normal") note("blend modes are ignored", place);
  layer.each("object", [&](const Element& object) { look_at_object(object); });
}

void IgnoredFeatures::look_at_object(const Element& object) {
  if (!object.flag("visible", true)) return;
  const auto place = [&] { return "the object with the id " + excerpt(object.text("id")); };
  if (object.child("text")) note("text objects are not drawn", place());
  if (object.number("opacity").value_or(1) != 1) note("the opacity of single objects is ignored", place());
}

void IgnoredFeatures::look_at_tilesets(const Tilesets& tilesets, const Level& level) {
  for (const std::string& name : tilesets.names_with_embedded_images()) {
    note("images that are embedded in a tileset are not drawn", "the tileset " + excerpt(name));
  }
  std::set<std::uint32_t> animated = tilesets.animated_gids();
  if (animated.empty()) return;
  const auto look_at = [&](Cell cell) {
    const auto found = animated.find(cell.gid());
    if (found == animated.end()) return;
    animated.erase(found);
    const Tileset& tileset = *level.tileset_of(cell);
    note("tile animations are ignored, so each tile stands still",
         fmt::format("tile {} of the tileset {}", cell.gid() - tileset.first_gid, excerpt(tileset.name)));
  };
  for (const TileLayer& layer : level.layers) {
    if (layer.visible) std::ranges::for_each(layer.cells, look_at);
  }
  for (const LevelObject& object : level.objects) {
    if (object.visible) look_at(object.cell);
  }
}

void IgnoredFeatures::report(const MapWarning& warn) const {
  if (!warn) return;
  for (const Use& use : uses_) {
    const std::string others = use.count > 1 ? fmt::format(", and {} more", use.count - 1) : "";
    warn(fmt::format("{}: {}{}", use.consequence, use.first_place, others));
  }
}

}  // namespace mastaba::tiled
