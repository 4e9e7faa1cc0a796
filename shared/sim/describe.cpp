#include "mastaba/detail/describe.hpp"

#include <fmt/core.h>

#include <limits>
#include <stdexcept>

#include "sim/renaming.hpp"

namespace mastaba::detail {
namespace {

[[noreturn]] void refuse(const Place& place, std::string_view complaint) {
  throw std::logic_error(fmt::format("{}.{} {}", place.description->name, place.name, complaint));
}

void set_natural_range(Field& field) {
  if (field.kind == FieldKind::Text) return;
  if (field.kind == FieldKind::PlayTick) {
    // Leaves room to add and subtract any two moments.
    field.max = std::int64_t{1} << 60;
    field.min = -field.max;
  } else if (field.size == 8) {
    field.min = std::numeric_limits<std::int64_t>::min();
    field.max = std::numeric_limits<std::int64_t>::max();
  } else {
    const std::int64_t values = std::int64_t{1} << (8 * field.size);
    field.min = field.is_signed() ? -values / 2 : 0;
    field.max = field.min + values - 1;
  }
}

}  // namespace

Place Place::inside(std::string_view part, const FieldOptions& own) const {
  Place inner{description, root, name.empty() ? std::string(part) : name + "." + std::string(part), own};
  inner.former_names = former_dotted_names(name, former_names, part, own.formerly);
  if (!own.has_range) {
    inner.options.has_range = options.has_range;
    inner.options.min = options.min;
    inner.options.max = options.max;
  }
  if (own.precision == 0) inner.options.precision = options.precision;
  if (own.merge == Merge::ByKind) inner.options.merge = options.merge;
  inner.options.one_shot |= options.one_shot;
  inner.options.tunable |= options.tunable;
  return inner;
}

Field& Place::add(FieldKind kind, const void* member, std::size_t size) const {
  const auto offset = static_cast<const std::byte*>(member) - static_cast<const std::byte*>(root);
  Field field{.name = name,
              .kind = kind,
              .offset = static_cast<std::uint32_t>(offset),
              .size = static_cast<std::uint32_t>(size),
              .one_shot = options.one_shot,
              .tunable = options.tunable,
              .former_names = former_names,
              .merge = options.merge};
  set_natural_range(field);
  const bool is_fixed = kind == FieldKind::Fixed;
  if (options.has_range && (is_fixed || kind == FieldKind::Signed || kind == FieldKind::Unsigned)) {
    if (!is_fixed && (options.min.raw % Fixed::raw_one != 0 || options.max.raw % Fixed::raw_one != 0))
      refuse(*this, "is a whole number, but its range has a fraction: make it a Fixed");
    const auto value_of = [&](RangeEnd end) {
      return is_fixed ? Fixed::from_raw(end.raw).raw() : end.raw / Fixed::raw_one;
    };
    const std::int64_t min = value_of(options.min);
    const std::int64_t max = value_of(options.max);
    if (min > max || min < field.min || max > field.max)
      refuse(*this, "has a range that its type cannot hold");
    field.min = min;
    field.max = max;
  }
  if (is_fixed && options.precision > 0) field.wire_step = options.precision.raw();
  if (description->find(name) != nullptr) refuse(*this, "is the name of two fields");
  description->add(std::move(field));
  return description->fields.back();
}

Field& Place::add_enum(const void* member, NameSource source, std::vector<std::string> names) const {
  Field& field = add(FieldKind::Enum, member, 1);
  field.name_source = source;
  if (source == NameSource::Own) field.max = static_cast<std::int64_t>(names.size()) - 1;
  field.value_names = std::move(names);
  return field;
}

void flatten(const Place& place, const bool& value) { place.add(FieldKind::Bool, &value, 1).max = 1; }
void flatten(const Place& place, const Fixed& value) { place.add(FieldKind::Fixed, &value, sizeof value); }
void flatten(const Place& place, const EntityId& value) {
  place.add(FieldKind::Entity, &value, sizeof value);
}
void flatten(const Place& place, const PlayTick& value) {
  place.add(FieldKind::PlayTick, &value, sizeof value);
}
void flatten(const Place& place, const ArchetypeId& value) { place.add_enum(&value, NameSource::Archetypes); }
void flatten(const Place& place, const StateId& value) { place.add_enum(&value, NameSource::States); }
void flatten(const Place& place, const ModuleId& value) { place.add_enum(&value, NameSource::Modules); }
void flatten(const Place& place, const ModeId& value) { place.add_enum(&value, NameSource::Modes); }

void flatten(const Place& place, const Vec2& value) {
  flatten(place.inside("x"), value.x);
  flatten(place.inside("y"), value.y);
}

void flatten(const Place& place, const Box& value) {
  flatten(place.inside("min"), value.min);
  flatten(place.inside("max"), value.max);
}

Description begin_description(std::string_view name, std::uint32_t key, Sees seen_by, Audience audience) {
  return {.name = std::string(name), .key = key, .sees = seen_by, .audience = audience};
}

void finish_description(Description& description, const void* defaults, std::size_t size) {
  description.defaults.resize(size);
  for (const Description::Run& run : description.runs) {
    std::memcpy(&description.defaults[run.offset], static_cast<const std::byte*>(defaults) + run.offset,
                run.size);
  }
}

}  // namespace mastaba::detail
