#include "record/migration/map_objects.hpp"

#include <map>

#include "mastaba/sim/step.hpp"
#include "sim/input_error.hpp"
#include "sim/map/map_origin.hpp"
#include "sim/spare_columns.hpp"

namespace mastaba {
namespace {

std::size_t size_with_parts(const Archetype& archetype) {
  std::size_t count = 1;
  for (const Archetype* part : archetype.parts) count += size_with_parts(*part);
  return count;
}

// Counts the entities that each of a file's archetypes makes. Parts that nest too deeply, as in a malformed
// file, are not counted.
std::vector<std::size_t> recorded_sizes_with_parts(const RecordedEntities& entities) {
  const std::vector<std::vector<std::size_t>> lists = entities.part_lists();
  std::vector<std::size_t> sizes(lists.size(), 1);
  for (int depth = 1; depth < max_parent_depth; ++depth) {
    std::vector<std::size_t> deeper(lists.size(), 1);
    for (std::size_t kind = 0; kind < lists.size(); ++kind) {
      for (const std::size_t part : lists[kind]) deeper[kind] += part < sizes.size() ? sizes[part] : 1;
    }
    sizes = std::move(deeper);
  }
  return sizes;
}

// The first entity that a world makes at that index, or none if the index is beyond the world's limit.
EntityId first_entity_at(std::size_t index) {
  return index < max_entities ? EntityId{static_cast<std::uint16_t>(index), 1} : EntityId{};
}

bool has_origin_marks(const WorldState& world) {
  return has_column<MapOrigin>(world.game()) && world.has<MapOrigin>(world_entity);
}

std::vector<EntityId> entities_by_marks(std::span<const Placement> placements, const WorldState& world) {
  std::map<const Archetype*, std::vector<std::size_t>> places;
  for (std::size_t place = 0; place < placements.size(); ++place)
    places[placements[place].archetype].push_back(place);
  std::vector<EntityId> entities(placements.size());
  world.each<MapOrigin>([&](EntityId entity, const MapOrigin& origin) {
    const std::vector<std::size_t>& of_archetype = places[&archetype_of(world, entity)];
    if (origin.ordinal < of_archetype.size()) entities[of_archetype[origin.ordinal]] = entity;
  });
  return entities;
}

}  // namespace

std::vector<EntityId> entities_of(std::span<const Placement> placements, const WorldState& world) {
  if (has_origin_marks(world)) return entities_by_marks(placements, world);
  std::vector<EntityId> entities;
  std::size_t index = match_entity.index + size_with_parts(*world.game().definition().match);
  for (const Placement& placement : placements) {
    const EntityId entity = first_entity_at(index);
    const bool is_there = world.alive(entity) && &archetype_of(world, entity) == placement.archetype;
    entities.push_back(is_there ? entity : EntityId{});
    index += size_with_parts(*placement.archetype);
  }
  return entities;
}

void set_map_origins(std::span<const Placement> placements, std::span<const EntityId> entities,
                     WorldState& world) {
  if (!has_column<MapOrigin>(world.game()))
    throw InputError(
        "the game has so many components that a match cannot follow changes to its map's objects");
  world.add<MapOrigin>(world_entity);
  std::map<const Archetype*, MapOrigin> next_origins;
  for (std::size_t place = 0; place < placements.size(); ++place) {
    MapOrigin& origin = next_origins[placements[place].archetype];
    if (entities[place]) world.add(entities[place], origin);
    ++origin.ordinal;
  }
}

void mark_map_origins(const RecordedNames& names, const RecordedEntities& entities, const Level& level,
                      WorldState& world) {
  if (!has_column<MapOrigin>(world.game()) || has_origin_marks(world)) return;
  world.add<MapOrigin>(world_entity);
  const std::vector<std::size_t> sizes = recorded_sizes_with_parts(entities);
  // The level has this build's names by now, but for the archetypes that are gone.
  std::map<std::string, std::size_t> kinds_by_class;
  for (std::size_t kind = 0; kind < sizes.size(); ++kind) {
    const Kind* own = names.own_kind(kind);
    if (own != nullptr && own->archetype->placing == Placing::Never) continue;
    const std::string_view recorded_name = names.recorded().archetypes[kind].archetype;
    kinds_by_class.emplace(name_key(own != nullptr ? own->archetype->name : recorded_name), kind);
  }
  std::vector<MapOrigin> next_origins(sizes.size());
  std::size_t index = match_entity.index + sizes[entities.kind_of(match_entity)];
  for (const LevelObject& object : level.objects) {
    const auto found = kinds_by_class.find(name_key(object.traits.class_name));
    if (found == kinds_by_class.end()) continue;
    const std::size_t kind = found->second;
    const EntityId entity = first_entity_at(index);
    if (world.alive(entity) && entities.kind_of(entity) == kind) world.add(entity, next_origins[kind]);
    ++next_origins[kind].ordinal;
    index += sizes[kind];
  }
}

}  // namespace mastaba
