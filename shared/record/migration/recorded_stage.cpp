#include "record/migration/recorded_stage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "level/codec.hpp"
#include "record/format/table.hpp"

namespace mastaba {
namespace {

using StageTable = StoredTable<recording_format::Stage>;

// False if the value had to be cut.
bool set_within_range(Tuning& tuning, const Field& key, std::int64_t value) {
  const std::int64_t kept = std::clamp(value, key.min, key.max);
  const bool is_set = tuning.set(key, kept);
  return is_set && kept == value;
}

// A field that has only now become tunable has no key in the file, but its archetype had a value for it.
void take_first_values(const RecordedNames& names, std::size_t recorded_kind, Tuning& tuning) {
  const Kind* kind = names.own_kind(recorded_kind);
  if (kind == nullptr) return;
  const std::span<const Field> keys = names.game().tuning_keys();
  for (std::size_t column = 0; column < names.recorded().components.size(); ++column) {
    const RecordedNames::OwnColumn* own = names.own_column(column);
    const std::byte* recorded = names.recorded_first_value(recorded_kind, column);
    if (own == nullptr || recorded == nullptr || (kind->present & bit_of(own->column)) == 0) continue;
    const Description& type = names.game().components().types[own->column];
    const std::byte* first = tuning.first_value(*kind, own->column);
    std::vector<std::byte> value(first, first + type.size());
    own->translation.convert(recorded, value.data());
    for (const Field& field : type.fields) {
      if (!field.tunable) continue;
      const auto key = std::ranges::find(keys, kind->offsets[own->column] + field.offset, &Field::offset);
      if (key != keys.end()) set_within_range(tuning, *key, field.read(value.data()));
    }
  }
}

// The match's and the player's archetypes are known whatever they are called. They follow the world's own in
// the list, unless the match has parts.
std::string with_present_role_name(const RecordedNames& names, const std::string& key) {
  const GameDefinition& game = names.game().definition();
  for (const auto& [position, role] : {std::pair(1U, game.match), std::pair(2U, game.player)}) {
    if (position >= names.recorded().archetypes.size() || names.own_kind(position) != nullptr) continue;
    const std::string& former = names.recorded().archetypes[position].archetype;
    if (key.starts_with(former + ".")) return std::string(role->name) + key.substr(former.size());
  }
  return key;
}

// The file has an enum's value as a number, and that value may have moved in its list.
std::int64_t own_tuning_value(const RecordedNames& names, std::string_view recorded_key, const Field& key,
                              std::int64_t value) {
  if (key.kind != FieldKind::Enum) return value;
  for (const Description& type : names.recorded().components) {
    for (const Field& field : type.fields) {
      if (field.kind != FieldKind::Enum || !recorded_key.ends_with("." + type.name + "." + field.name))
        continue;
      return translated_value(field, key, value).value_or(key.read(names.game().default_tuning().data()));
    }
  }
  return value;
}

// The tuning that a file's match was played with, in this build's keys. A value is cut to its key's range, as
// the entities' values are, so those that came from it still equal it.
Tuning recorded_tuning(const RecordedNames& names, Losses& losses) {
  Tuning tuning(names.game());
  for (std::size_t kind = 0; kind < names.recorded().archetypes.size(); ++kind)
    take_first_values(names, kind, tuning);
  const std::span<const Field> keys = names.game().tuning_keys();
  for (const auto& [name, value] : names.recorded().tuning) {
    const std::optional<std::size_t> position = position_known_as(keys, with_present_role_name(names, name));
    if (!position) {
      losses.add(Losses::Topic::Tuning, fmt::format("The tuning key {} is gone", quoted_name(name)));
      continue;
    }
    const Field& key = keys[*position];
    const bool fits = set_within_range(tuning, key, own_tuning_value(names, name, key, value));
    if (fits) continue;
    losses.add(Losses::Topic::Tuning, fmt::format("The tuning key {} must be {}, so its value was cut to fit",
                                                  quoted_name(name), key.allowed_values()));
  }
  return tuning;
}

}  // namespace

RecordedStage::RecordedStage(const Game& game, Bytes chunk)
    : description_(decode_description(bytes_of(*StageTable(chunk)->description()))),
      events_(description_.events, game.events().types),
      names_(game, description()) {
  const std::string& name = description().name;
  if (name != game.definition().name && !holds_name(game.definition().formerly, name)) {
    throw UnfitRecording(fmt::format("it is of the game {:?}, and this is {:?}", utf8_prefix(name, 64),
                                     game.definition().name));
  }
  const Field* archetype = description().components[GameDescription::behaviour_column].find("archetype");
  expect_well_formed(archetype != nullptr && archetype->kind == FieldKind::Enum);
  Tuning tuning = recorded_tuning(names_, tuning_losses_);
  same_rules_ = names_.same_data() && tuning_losses_.sentences().empty();
  stage_ = std::make_shared<const Stage>(game, decode_level(bytes_of(*StageTable(chunk)->level())),
                                         std::move(tuning));
}

void RecordedStage::translate(std::span<const WorldEvent> recorded, std::vector<WorldEvent>& events) const {
  for (const WorldEvent& event : recorded) {
    std::optional<WorldEvent> own = events_.convert(event);
    if (!own) continue;
    keep_in_range(names_.game().events().types[own->type], Scope::Whole, own->payload.bytes.data());
    events.push_back(*own);
  }
}

void reduce_to_track(WorldState& world) {
  const std::vector<Description>& types = world.game().components().types;
  world.each([&](EntityId entity) {
    for (ComponentMask left = world.slots()[entity.index].present; left != 0; left &= left - 1) {
      const int column = std::countr_zero(left);
      if (types[column].sees == Sees::Everyone) {
        keep_in_range(types[column], Scope::Track, world.bytes(entity, column));
      } else {
        world.remove(entity, column);
      }
    }
  });
}

}  // namespace mastaba
