#include "text/formats/json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "mastaba/sim/game.hpp"
#include "text/numbers.hpp"

namespace mastaba {
namespace {

Json id_json(std::int64_t index, std::int64_t generation) {
  return generation == 0 ? Json() : Json(fmt::format("{}.{}", index, generation));
}

Json::json_pointer pointer_to(std::string dotted_name) {
  std::ranges::replace(dotted_name, '.', '/');
  return Json::json_pointer("/" + dotted_name);
}

class Comparison {
 public:
  Comparison(const WorldState& a, const WorldState& b) : a_(a), b_(b) {}

  void compare_slot(std::size_t index) {
    const auto id_in = [&](const WorldState& world) {
      return index < world.slots().size() && world.slots()[index].alive ? world.id_at(index) : EntityId{};
    };
    const EntityId in_a = id_in(a_);
    const EntityId in_b = id_in(b_);
    if (!in_a && !in_b) return;
    entity_ = in_a ? in_a : in_b;
    if (in_a != in_b) {
      add("id", entity_id_json(in_a), entity_id_json(in_b));
      return;
    }
    for (std::size_t column = 0; column < a_.game().components().types.size(); ++column)
      compare_component(column);
  }

  Json found = Json::array();

 private:
  void add(const std::string& field, Json in_a, Json in_b) {
    found.push_back({{"entity", entity_id_json(entity_)},
                     {"archetype", archetype_of(a_.alive(entity_) ? a_ : b_, entity_).name},
                     {"field", field},
                     {"a", std::move(in_a)},
                     {"b", std::move(in_b)}});
  }

  void compare_component(std::size_t column) {
    const Description& type = a_.game().components().types[column];
    const auto whole = [&](const WorldState& world) {
      return world.has(entity_, column) ? record_json(type, world.bytes(entity_, column)) : Json();
    };
    if (a_.has(entity_, column) != b_.has(entity_, column)) add(type.name, whole(a_), whole(b_));
    if (!a_.has(entity_, column) || !b_.has(entity_, column)) return;
    const auto disabled = [&](const WorldState& world) {
      return (world.slots()[entity_.index].disabled & bit_of(column)) != 0;
    };
    if (disabled(a_) != disabled(b_)) add(type.name + ".disabled", disabled(a_), disabled(b_));
    const std::byte* in_a = a_.bytes(entity_, column);
    const std::byte* in_b = b_.bytes(entity_, column);
    for (const Field& field : type.fields) {
      if (std::memcmp(in_a + field.offset, in_b + field.offset, field.size) == 0) continue;
      add(type.name + "." + field.name, field_json(field, in_a), field_json(field, in_b));
    }
  }

  const WorldState& a_;
  const WorldState& b_;
  EntityId entity_;
};

}  // namespace

Json field_json(const Field& field, const std::byte* record) {
  if (field.kind == FieldKind::Text) return field.read_text(record);
  const std::int64_t value = field.read(record);
  switch (field.kind) {
    case FieldKind::Bool:
      return value != 0;
    case FieldKind::Unsigned:
      return static_cast<std::uint64_t>(value);
    case FieldKind::Fixed:
      return shortest_decimal(Fixed::from_raw(value));
    case FieldKind::Entity:
      return id_json(value & 0xFFFF, value >> 16);
    case FieldKind::Enum:
      return value < std::ssize(field.value_names) ? Json(field.value_names[value]) : Json(value);
    default:
      return value;
  }
}

Json entity_id_json(EntityId entity) { return id_json(entity.index, entity.generation); }

Json differences_json(const WorldState& a, const WorldState& b, std::size_t most) {
  Comparison comparison(a, b);
  Json& found = comparison.found;
  const std::size_t slots = std::max(a.slots().size(), b.slots().size());
  for (std::size_t index = 0; index < slots && found.size() < most; ++index) comparison.compare_slot(index);
  while (found.size() > most) found.erase(found.size() - 1);
  return found;
}

Json record_json(const Description& type, const std::byte* record) {
  Json json = Json::object();
  for (const Field& field : type.fields) {
    if (field.kind != FieldKind::ListCount) json[pointer_to(field.name)] = field_json(field, record);
  }
  // Backward, so that an inner list is cut before the list that holds it.
  for (auto field = type.fields.rbegin(); field != type.fields.rend(); ++field) {
    if (field->kind != FieldKind::ListCount) continue;
    Json& list = json[pointer_to(field->name).parent_pointer()];
    list.erase(list.begin() + std::min(field->read(record), field->max), list.end());
  }
  return json;
}

Json entity_json(const WorldState& world, EntityId entity) {
  Json json{{"id", id_json(entity.index, entity.generation)}, {"disabled", Json::array()}};
  const auto& types = world.game().components().types;
  for (std::size_t column = 0; column < types.size(); ++column) {
    if (!world.has(entity, column)) continue;
    json["components"][types[column].name] = record_json(types[column], world.bytes(entity, column));
    if ((world.slots()[entity.index].disabled & bit_of(column)) != 0)
      json["disabled"].push_back(types[column].name);
  }
  return json;
}

Json world_json(const WorldState& world) {
  Json entities = Json::array();
  world.each([&](EntityId entity) { entities.push_back(entity_json(world, entity)); });
  return {{"tick", world.tick()}, {"entities", std::move(entities)}};
}

std::string json_text(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

void print_report(const Json& report, bool as_json) {
  if (as_json) {
    fmt::print("{}\n", json_text(report));
    return;
  }
  for (const auto& entry : report.items()) fmt::print("{}: {}\n", entry.key(), json_text(entry.value()));
}

}  // namespace mastaba
