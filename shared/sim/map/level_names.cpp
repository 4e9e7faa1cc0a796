// A save holds its map, and designers have maps of their own, so both may use a game's former names.

#include <algorithm>
#include <map>

#include "mastaba/sim/stage.hpp"
#include "sim/renaming.hpp"

namespace mastaba {
namespace {

// Both maps are keyed by name_key.
struct RenamedProperty {
  std::string name;
  const Field* field = nullptr;
};
using RenamedProperties = std::map<std::string, RenamedProperty>;
using RenamedClasses = std::map<std::string, std::string_view>;

RenamedClasses renamed_classes(const Game& game) {
  RenamedClasses classes;
  for (const auto& [present, formerly] : game.definition().former_tile_classes) {
    for (const std::string_view former : formerly) classes.emplace(name_key(former), present);
  }
  for (const Kind& kind : game.kinds()) {
    for (const std::string_view former : kind.archetype->formerly) {
      classes.emplace(name_key(former), kind.archetype->name);
    }
  }
  return classes;
}

// Empty unless one of the archetype's properties, or a value of one, has a former name.
RenamedProperties renamed_properties(const Game& game, const Kind& kind) {
  RenamedProperties present;
  RenamedProperties former;
  bool has_former_values = false;
  for (std::size_t column = 0; column < game.components().types.size(); ++column) {
    if ((kind.present & bit_of(column)) == 0) continue;
    const Description& type = game.components().types[column];
    for (const Field& field : type.fields) {
      if (!field.tunable) continue;
      const RenamedProperty in_full{type.name + "." + field.name, &field};
      present.emplace(name_key(field.name), RenamedProperty{field.name, &field});
      present.emplace(name_key(in_full.name), in_full);
      for (const std::string& name : field.former_names) former.emplace(name_key(name), in_full);
      for (const std::string& name :
           former_dotted_names(type.name, type.former_names, field.name, field.former_names)) {
        former.emplace(name_key(name), in_full);
      }
      if (!field.former_values.empty()) has_former_values = true;
    }
  }
  if (former.empty() && !has_former_values) return {};
  present.merge(former);
  return present;
}

void rename_class(Traits& traits, const RenamedClasses& classes) {
  if (classes.empty()) return;
  const auto found = classes.find(name_key(traits.class_name));
  if (found != classes.end()) traits.class_name = found->second;
}

void rename_property(Property& property, const RenamedProperties& properties) {
  const auto found = properties.find(name_key(property.name));
  if (found == properties.end()) return;
  const auto& [name, field] = found->second;
  if (!same_name(name, property.name)) property.name = name;
  auto* text = std::get_if<std::string>(&property.value);
  if (text == nullptr) return;
  const auto former = std::ranges::find_if(
      field->former_values, [&](const Field::FormerValue& value) { return same_name(value.name, *text); });
  if (former != field->former_values.end()) *text = field->value_names[former->value];
}

}  // namespace

Level detail::with_present_names(const Game& game, Level level) {
  const RenamedClasses classes = renamed_classes(game);
  for (TileLayer& layer : level.layers) rename_class(layer.traits, classes);
  for (ObjectLayer& layer : level.object_layers) rename_class(layer.traits, classes);
  for (LevelObject& object : level.objects) rename_class(object.traits, classes);
  for (Tileset& tileset : level.tilesets) {
    rename_class(tileset.traits, classes);
    for (Tile& tile : tileset.tiles) {
      rename_class(tile.traits, classes);
      for (LevelObject& shape : tile.shapes) rename_class(shape.traits, classes);
    }
  }
  for (const Kind& kind : game.kinds()) {
    if (kind.archetype->placing == Placing::Never) continue;
    const RenamedProperties properties = renamed_properties(game, kind);
    if (properties.empty()) continue;
    for (LevelObject& object : level.objects) {
      if (!same_name(object.traits.class_name, kind.archetype->name)) continue;
      for (Property& property : object.traits.properties) rename_property(property, properties);
    }
  }
  return level;
}

}  // namespace mastaba
