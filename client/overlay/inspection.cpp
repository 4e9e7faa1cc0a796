#include "client/overlay/inspection.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "text/numbers.hpp"

namespace mastaba {
namespace {

constexpr Fixed pick_margin_px = 2;

std::string field_text(const Field& field, const std::byte* record) {
  if (field.kind == FieldKind::Text) return fmt::format("{:?}", field.read_text(record));
  const std::int64_t value = field.read(record);
  switch (field.kind) {
    case FieldKind::Bool:
      return value != 0 ? "yes" : "no";
    case FieldKind::Unsigned:
      return std::to_string(static_cast<std::uint64_t>(value));
    case FieldKind::Fixed:
      return fmt::format("{}", shortest_decimal(Fixed::from_raw(value)));
    case FieldKind::Entity:
      return value >> 16 == 0 ? "none" : fmt::format("{}.{}", value & 0xFFFF, value >> 16);
    case FieldKind::Enum:
      return value < std::ssize(field.value_names) ? field.value_names[value] : std::to_string(value);
    default:
      return std::to_string(value);
  }
}

bool is_past_list_end(const Description& type, const Field& field, const std::byte* record) {
  return std::ranges::any_of(type.fields, [&](const Field& count) {
    if (count.kind != FieldKind::ListCount || &count == &field) return false;
    const std::string_view list = std::string_view(count.name).substr(0, count.name.rfind('.') + 1);
    return field.name.starts_with(list) && std::stoi(field.name.substr(list.size())) >= count.read(record);
  });
}

}  // namespace

std::vector<FieldText> record_text(const Description& type, const std::byte* record) {
  std::vector<FieldText> lines;
  for (const Field& field : type.fields) {
    const std::string member = field.name.substr(0, field.name.find('.'));
    if (lines.empty() || lines.back().name != member) lines.push_back({member});
    if (field.kind == FieldKind::ListCount || is_past_list_end(type, field, record)) continue;
    std::string& value = lines.back().value;
    value += (value.empty() ? "" : ", ") + field_text(field, record);
  }
  for (FieldText& line : lines) {
    if (line.value.empty()) line.value = "empty";
  }
  return lines;
}

std::string entity_label(const WorldState& world, EntityId entity) {
  const auto* player = world.find<Player>(entity);
  return fmt::format(
      "{} {}.{}{}{}", world.has<Behaviour>(entity) ? archetype_of(world, entity).name : "world", entity.index,
      entity.generation, player != nullptr ? " " : "", player != nullptr ? player->name.view() : "");
}

bool has_hit_box(const WorldState& world, EntityId entity) {
  if (!world.enabled<Body>(entity) || !world.has<Position>(entity)) return false;
  const auto* siblings = world.find<Parts>(world.get<Position>(entity).parent);
  const bool is_part =
      siblings != nullptr && std::ranges::find(siblings->entities, entity) != siblings->entities.end();
  return !is_part || world.slots()[entity.index].disabled == 0;
}

EntityId entity_at(const WorldState& world, Vec2 point) {
  EntityId best;
  std::int64_t least_area = 0;
  world.each<Body>([&](EntityId entity, const Body& body) {
    if (!has_hit_box(world, entity)) return;
    if (!world.box(entity).grown({pick_margin_px, pick_margin_px}).contains(point)) return;
    const std::int64_t area = body.size.x.raw() * body.size.y.raw();
    if (best && area >= least_area) return;
    best = entity;
    least_area = area;
  });
  return best;
}

}  // namespace mastaba
