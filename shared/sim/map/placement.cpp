#include "sim/map/placement.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <optional>

#include "sim/input_error.hpp"
#include "sim/map/quoted_name.hpp"
#include "sim/map/shape_cells.hpp"
#include "sim/map/terrain_check.hpp"

namespace mastaba {
namespace {

std::optional<std::int64_t> value_for(const Field& field, const Property& property) {
  if (const auto* text = std::get_if<std::string>(&property.value)) return value_named(field, *text);
  if (const auto* ticked = std::get_if<bool>(&property.value)) {
    return field.kind == FieldKind::Bool ? std::optional<std::int64_t>(*ticked) : std::nullopt;
  }
  if (const auto* whole = std::get_if<std::int64_t>(&property.value)) {
    return field.kind == FieldKind::Fixed ? saturate<std::int32_t>(*whole) * Fixed::raw_one : *whole;
  }
  const Fixed number = std::get<Fixed>(property.value);
  if (field.kind == FieldKind::Fixed) return number.raw();
  return number == number.floor() ? std::optional<std::int64_t>(number.floor()) : std::nullopt;
}

bool write_property(const Field& field, const Property& property, std::byte* record) {
  if (field.kind == FieldKind::Text) {
    const auto* text = std::get_if<std::string>(&property.value);
    if (text != nullptr) field.write_text(record, *text);
    return text != nullptr && text->size() <= field.size;
  }
  const auto value = value_for(field, property);
  if (!value || *value < field.min || *value > field.max) return false;
  field.write(record, *value);
  return true;
}

class ObjectPlacer {
 public:
  ObjectPlacer(const Stage& stage, MapProblemList& problems)
      : stage_(stage), game_(stage.game()), problems_(problems) {}

  std::vector<Placement> place_all() && {
    for (const LevelObject& object : stage_.level().objects) {
      const std::string& name = object.traits.class_name;
      if (name.empty() || tile_class_named(name, game_.definition().tile_classes) != 0) continue;
      const auto kind = std::ranges::find_if(game_.kinds(), [&](const Kind& known) {
        return known.archetype->placing != Placing::Never && same_name(known.archetype->name, name);
      });
      if (kind != game_.kinds().end()) {
        place(object, *kind);
      } else {
        problems_.add(
            "unknown object class", quoted_name(name),
            {fmt::format("the object at {} has the unknown class {}; objects can be: {}",
                         tile_text(stage_, object.bounds.feet()), quoted_name(name), class_names())});
      }
    }
    return std::move(placements_);
  }

 private:
  std::string class_names() const {
    std::vector<std::string_view> names;
    for (const Kind& kind : game_.kinds()) {
      if (kind.archetype->placing != Placing::Never) names.push_back(kind.archetype->name);
    }
    return fmt::format("{}", fmt::join(names, ", "));
  }

  std::byte* changeable(Placement& placement, const Kind& kind, std::size_t column) const {
    const std::byte* first = stage_.tuning().first_value(kind, column);
    const std::size_t size = game_.components().types[column].size();
    return placement.components.try_emplace(column, first, first + size).first->second.data();
  }

  void place(const LevelObject& object, const Kind& kind) {
    const Archetype& archetype = *kind.archetype;
    Placement placement{.archetype = &archetype, .position = object.bounds.feet(), .object = &object};
    const std::string title =
        fmt::format("the {} at {}", archetype.name, tile_text(stage_, placement.position));
    for (const Property& property : object.traits.properties) set_property(placement, kind, property, title);

    const std::size_t body_column = game_.components().index.of<Body>();
    const Vec2 drawn = object.bounds.size();
    if (archetype.placing == Placing::AtPoint) {
      const bool is_free = lift_onto_floor(placement);
      if (!is_free)
        problems_.add("inside a wall", title,
                      {title + " is inside a wall, or outside the map", /*fatal=*/true});
    } else if (drawn.x > 0 && drawn.y > 0 && (kind.present & bit_of(body_column)) != 0) {
      reinterpret_cast<Body*>(changeable(placement, kind, body_column))->size = drawn;
    }
    if (archetype.placing == Placing::Stretched) check_stretched(object, title);
    placements_.push_back(std::move(placement));
  }

  void check_stretched(const LevelObject& object, const std::string& title) {
    const Vec2 drawn = object.bounds.size();
    if ((drawn.x == 0) != (drawn.y == 0)) {
      problems_.add("flat object", title, {title + " has no area, so it takes its usual size"});
    } else if (has_slanted_edge(object) || object.outline.size() > 4) {
      problems_.add("shaped object", title,
                    {title + " is not an upright rectangle, so it fills the box around it"});
    }
  }

  // An object that was dropped a little inside the floor is meant to stand on it. A one-way floor that is
  // drawn off the grid holds at the nearest line, so what stands on it goes along. Returns whether the object
  // is then clear of solid tiles.
  bool lift_onto_floor(Placement& placement) const {
    const Terrain& terrain = stage_.terrain();
    const Vec2 size = stage_.tuning().first_value<Body>(*placement.archetype).size;
    const auto is_clear = [&](Vec2 feet) {
      return (terrain.under(Box::standing_at(feet, size)) & solid_tile) == 0;
    };
    const int tile_px = terrain.tile_px(Axis::Y);
    const Vec2 top_of_tile{placement.position.x, terrain.cell(Axis::Y, placement.position.y) * tile_px};
    const Fixed sunk_px = placement.position.y - top_of_tile.y;
    const bool in_ledge = sunk_px * 2 < tile_px && (terrain.at(top_of_tile) & one_way_tile) != 0;
    const bool in_floor = abs(sunk_px) * 2 <= tile_px && !is_clear(placement.position);
    if ((in_ledge || in_floor) && is_clear(top_of_tile)) placement.position = top_of_tile;
    return is_clear(placement.position);
  }

  void set_property(Placement& placement, const Kind& kind, const Property& property,
                    const std::string& title) {
    std::vector<std::string> known;
    for (ComponentMask left = kind.present; left != 0; left &= left - 1) {
      const int column = std::countr_zero(left);
      const Description& type = game_.components().types[column];
      for (const Field& field : type.fields) {
        if (!field.tunable) continue;
        known.push_back(type.name + "." + field.name);
        if (!same_name(field.name, property.name) && !same_name(known.back(), property.name)) continue;
        const bool is_valid = write_property(field, property, changeable(placement, kind, column));
        if (!is_valid) {
          problems_.add(
              "wrong value of " + known.back(), title,
              {fmt::format("{}: {} must be {}", title, quoted_name(property.name), field.allowed_values())});
        }
        return;
      }
    }
    if (known.empty()) known.emplace_back("none");
    const std::string name = quoted_name(property.name);
    problems_.add(
        fmt::format("unknown property of {}", kind.archetype->name), name,
        {fmt::format("{} has the unknown property {}; it takes: {}", title, name, fmt::join(known, ", "))});
  }

  const Stage& stage_;
  const Game& game_;
  MapProblemList& problems_;
  std::vector<Placement> placements_;
};

}  // namespace

std::vector<Placement> place_objects(const Stage& stage) {
  MapProblemList left_to_check_map;
  return ObjectPlacer(stage, left_to_check_map).place_all();
}

std::vector<MapProblem> check_map(const Stage& stage, ModeId mode) {
  MapProblemList problems;
  const auto refuse = [&](const std::string& text) { problems.add(text, {}, {.text = text, .fatal = true}); };
  check_terrain(stage, problems);
  const std::vector<Placement> placements = ObjectPlacer(stage, problems).place_all();
  const Mode& rules = stage.game().mode(mode);
  for (const Archetype* needed : rules.needs) {
    if (std::ranges::find(placements, needed, &Placement::archetype) != placements.end()) continue;
    refuse(fmt::format("the map has no {0}, which the {1} mode needs: add an object with the class \"{0}\"",
                       needed->name, rules.name));
  }
  // A quarter of the world's entities is kept for players and what they spawn.
  constexpr std::size_t max_placed = max_entities * 3 / 4;
  if (placements.size() > max_placed) {
    refuse(fmt::format("the map places {} objects, and the limit is {}", placements.size(), max_placed));
  }
  return problems.finish();
}

ModeId choose_mode(const Stage& stage, std::string_view name) {
  if (!name.empty()) return stage.game().mode_named(name);
  const Property* property = stage.level().traits.find("mode");
  const auto* text = property != nullptr ? std::get_if<std::string>(&property->value) : nullptr;
  return text != nullptr ? stage.game().mode_named(*text) : ModeId{};
}

void require_playable(const Stage& stage, ModeId mode) {
  std::string reasons;
  for (const MapProblem& problem : check_map(stage, mode)) {
    if (problem.fatal) reasons += "\n  " + problem.text;
  }
  if (!reasons.empty())
    throw InputError(fmt::format("the map {:?} cannot be played:{}", stage.level().name, reasons));
}

std::optional<std::int64_t> value_named(const Field& field, std::string_view name) {
  const auto found = std::ranges::find_if(field.value_names,
                                          [&](const std::string& known) { return same_name(known, name); });
  if (found == field.value_names.end()) return std::nullopt;
  return found - field.value_names.begin();
}

}  // namespace mastaba
