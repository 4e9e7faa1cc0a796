#include "record/migration/recorded_entities.hpp"

#include <algorithm>

namespace mastaba {

RecordedEntities::RecordedEntities(const RecordedNames& names, const StoredWorld& stored)
    : names_(names),
      stored_(stored),
      archetype_field_(names.recorded().components[GameDescription::behaviour_column].find("archetype")),
      parts_column_(names.recorded_column(names.game().components().index.of<Parts>())) {}

std::size_t RecordedEntities::kind_of(EntityId entity) const {
  if (!entity || entity.index >= stored_.slots().size()) return unknown_kind;
  const WorldState::Slot& slot = stored_.slots()[entity.index];
  const bool has_behaviour = (slot.present & bit_of(GameDescription::behaviour_column)) != 0;
  if (slot.generation != entity.generation || !has_behaviour) return unknown_kind;
  const auto kind = static_cast<std::size_t>(
      archetype_field_->read(stored_.bytes(entity.index, GameDescription::behaviour_column)));
  return kind < names_.recorded().archetypes.size() ? kind : unknown_kind;
}

Parts RecordedEntities::parts_of(EntityId entity) const {
  Parts parts;
  if (!parts_column_ || (stored_.slots()[entity.index].present & bit_of(*parts_column_)) == 0) return parts;
  auto* record = reinterpret_cast<std::byte*>(&parts);
  names_.own_column(*parts_column_)->translation.convert(stored_.bytes(entity.index, *parts_column_), record);
  keep_in_range(description_of<Parts>(), Scope::Whole, record);
  return parts;
}

std::vector<std::vector<std::size_t>> RecordedEntities::part_lists() const {
  std::vector<std::vector<std::size_t>> lists;
  for (const GameDescription::FirstValues& archetype : names_.recorded().archetypes) {
    const bool has_parts = parts_column_ && (archetype.present & bit_of(*parts_column_)) != 0;
    lists.emplace_back(has_parts ? 1 : 0, unknown_kind);
    if (archetype.parts) lists.back().assign(archetype.parts->begin(), archetype.parts->end());
  }
  for (std::size_t index = 0; index < stored_.slots().size(); ++index) {
    const EntityId entity{static_cast<std::uint16_t>(index), stored_.slots()[index].generation};
    const std::size_t kind = kind_of(entity);
    if (kind == unknown_kind || names_.recorded().archetypes[kind].parts) continue;
    const Parts parts = parts_of(entity);
    std::vector<std::size_t>& list = lists[kind];
    list.resize(std::max<std::size_t>(list.size(), parts.entities.count), unknown_kind);
    for (std::size_t place = 0; place < parts.entities.count; ++place) {
      if (list[place] == unknown_kind) list[place] = kind_of(parts.entities.items[place]);
    }
  }
  return lists;
}

}  // namespace mastaba
