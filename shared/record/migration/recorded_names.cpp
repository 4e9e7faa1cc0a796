#include "record/migration/recorded_names.hpp"

#include <algorithm>
#include <bit>

#include "sim/view.hpp"

namespace mastaba {
namespace {

bool is_known_as(const Description& own, const Description& recorded) {
  return own.name == recorded.name || holds_name(own.former_names, recorded.name);
}

bool same_event(const Description& recorded, const Description& own) {
  return is_known_as(own, recorded) && Translation(recorded, own).identical();
}

// A command may have gained fields at its end if their default is zero, since a recorded payload is zero
// beyond its own fields.
bool same_command(const Description& recorded, const Description& own) {
  if (!is_known_as(own, recorded) || own.fields.size() < recorded.fields.size()) return false;
  const std::span<const Field> fields = own.fields;
  const auto starts_as_zero = [&](const Field& field) {
    return field.kind == FieldKind::Text ? field.read_text(own.defaults.data()).empty()
                                         : field.read(own.defaults.data()) == 0;
  };
  return std::ranges::equal(recorded.fields, fields.first(recorded.fields.size()), same_field) &&
         std::ranges::all_of(fields.subspan(recorded.fields.size()), starts_as_zero);
}

}  // namespace

RecordedNames::RecordedNames(const Game& game, const GameDescription& recorded)
    : game_(game), recorded_(recorded), columns_(recorded.components.size()) {
  const std::vector<Description>& types = game.components().types;
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    const std::optional<std::size_t> own = counterpart(recorded.components, column, types);
    if (own) columns_[column] = OwnColumn{*own, {recorded.components[column], types[*own]}};
  }
  for (const GameDescription::FirstValues& archetype : recorded.archetypes) {
    kinds_.push_back(kind_known_as(game, archetype.archetype));
  }
}

const RecordedNames::OwnColumn* RecordedNames::own_column(std::size_t recorded_column) const {
  const std::optional<OwnColumn>& own = columns_[recorded_column];
  return own ? &*own : nullptr;
}

const Kind* RecordedNames::own_kind(std::size_t recorded_kind) const {
  return recorded_kind < kinds_.size() ? kinds_[recorded_kind] : nullptr;
}

ComponentMask RecordedNames::own_columns(ComponentMask recorded_columns) const {
  ComponentMask columns = 0;
  for (ComponentMask left = recorded_columns; left != 0; left &= left - 1) {
    if (const OwnColumn* own = own_column(std::countr_zero(left))) columns |= bit_of(own->column);
  }
  return columns;
}

std::optional<std::size_t> RecordedNames::recorded_column(std::size_t own_column) const {
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    if (own_columns(bit_of(column)) == bit_of(own_column)) return column;
  }
  return std::nullopt;
}

const std::byte* RecordedNames::recorded_first_value(std::size_t recorded_kind,
                                                     std::size_t recorded_column) const {
  const GameDescription::FirstValues& archetype = recorded_.archetypes[recorded_kind];
  if ((archetype.present & bit_of(recorded_column)) == 0) return nullptr;
  const std::byte* value = archetype.bytes.data();
  for (ComponentMask left = archetype.present & (bit_of(recorded_column) - 1); left != 0; left &= left - 1) {
    value += recorded_.components[std::countr_zero(left)].size();
  }
  return value;
}

bool RecordedNames::same_data() const {
  if (recorded_.rules_revision != game_.definition().rules_revision || !same_components()) return false;
  if (kinds_.size() != game_.kinds().size()) return false;
  for (std::size_t position = 0; position < kinds_.size(); ++position) {
    if (!same_archetype(position)) return false;
  }
  // The game may have gained commands at the end of its list, since the file holds none of those.
  const auto own_commands = std::span(game_.commands().types)
                                .first(std::min(recorded_.commands.size(), game_.commands().types.size()));
  return std::ranges::equal(recorded_.events, game_.events().types, same_event) &&
         std::ranges::equal(recorded_.commands, own_commands, same_command);
}

bool RecordedNames::same_components() const {
  ComponentMask hashed = 0;
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    if (!recorded_.components[column].hashed) continue;
    hashed |= bit_of(column);
    const OwnColumn* own = own_column(column);
    if (own == nullptr || own->column != column || !own->translation.identical()) return false;
  }
  return hashed == game_.hashed_columns();
}

bool RecordedNames::same_archetype(std::size_t position) const {
  const GameDescription::FirstValues& recorded = recorded_.archetypes[position];
  const Kind& kind = game_.kinds()[position];
  const ComponentMask compared =
      game_.hashed_columns() & components_seen(recorded_.components, Detail::Exact);
  if (kinds_[position] != &kind || (recorded.present & compared) != (kind.present & compared)) return false;
  const auto is_same_part = [&](std::uint8_t part, const Archetype* own) {
    return game_.kinds()[part].archetype == own;
  };
  return !recorded.parts || std::ranges::equal(*recorded.parts, kind.archetype->parts, is_same_part);
}

}  // namespace mastaba
