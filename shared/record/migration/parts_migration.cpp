#include "record/migration/parts_migration.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "mastaba/sim/actor.hpp"

namespace mastaba {
namespace {

// An entity's part as it was recorded. Play may have destroyed it, and then it stays destroyed.
struct HeldPart {
  EntityId entity;
  const Archetype* archetype = nullptr;  // null if it is gone
};

std::vector<HeldPart> held_parts(const RecordedNames& names, const Parts& parts,
                                 std::span<const std::size_t> recorded_kinds, const Archetype& whole) {
  std::vector<HeldPart> held;
  for (std::size_t place = 0; place < parts.entities.count; ++place) {
    HeldPart part{parts.entities.items[place]};
    const bool is_listed = place < recorded_kinds.size();
    if (is_listed && recorded_kinds[place] == RecordedEntities::unknown_kind) {
      if (place < whole.parts.size()) part.archetype = whole.parts[place];
    } else if (const Kind* kind = is_listed ? names.own_kind(recorded_kinds[place]) : nullptr) {
      part.archetype = kind->archetype;
    }
    held.push_back(part);
  }
  return held;
}

// Puts the parts in the order of the archetype's list. Those that have no place stay in `held`.
Parts placed_parts(const Archetype& whole, std::vector<HeldPart>& held) {
  Parts parts;
  for (const Archetype* wanted : whole.parts) {
    const auto found = std::ranges::find(held, wanted, &HeldPart::archetype);
    parts.entities.push(found != held.end() ? found->entity : EntityId{});
    if (found != held.end()) held.erase(found);
  }
  return parts;
}

void spawn_part(Run& run, EntityId whole, std::size_t place, Losses& losses) {
  WorldState& world = run.world;
  const Archetype& archetype = *archetype_of(world, whole).parts[place];
  const EntityId part = run.create(archetype, {});
  if (!part) {
    losses.add(Losses::Topic::Entities, "The world is full",
               fmt::format("did not get the new part {}", quoted_name(archetype.name)), whole);
    return;
  }
  world.get<Position>(part).parent = whole;
  world.get<Parts>(whole).entities.items[place] = part;
  if (const auto* owner = world.find<Owner>(whole)) world.add(part, *owner);
}

}  // namespace

void rearrange_parts(const RecordedNames& names, const RecordedEntities& entities, WorldState& world,
                     std::vector<EntityId>& doomed, Losses* losses) {
  const std::vector<std::vector<std::size_t>> recorded_lists = entities.part_lists();
  world.each<Behaviour>([&](EntityId entity, const Behaviour& /*restored*/) {
    const Archetype& whole = archetype_of(world, entity);
    const std::vector<std::size_t>& recorded = recorded_lists[entities.kind_of(entity)];
    if (recorded.empty() && whole.parts.empty()) return;
    std::vector<HeldPart> held = held_parts(names, entities.parts_of(entity), recorded, whole);
    if (!whole.parts.empty()) world.add(entity, placed_parts(whole, held));
    for (const HeldPart& part : held) {
      if (!world.has<Behaviour>(part.entity)) continue;
      doomed.push_back(part.entity);
      if (losses == nullptr) continue;
      losses->add(Losses::Topic::Entities,
                  fmt::format("The archetype {} no longer has the part {}", quoted_name(whole.name),
                              quoted_name(archetype_of(world, part.entity).name)),
                  "had to be dropped", part.entity);
    }
  });
}

void drop_entities(WorldState& world, std::vector<EntityId> doomed, Losses* losses) {
  if (doomed.empty()) return;
  std::vector<bool> is_doomed(world.slots().size());
  for (const EntityId entity : doomed) is_doomed[entity.index] = true;
  for (std::size_t next = 0; next < doomed.size(); ++next) {
    const auto* parts = world.find<Parts>(doomed[next]);
    if (parts == nullptr) continue;
    for (const EntityId part : parts->entities) {
      if (!world.has<Behaviour>(part) || is_doomed[part.index]) continue;
      is_doomed[part.index] = true;
      doomed.push_back(part);
      if (losses == nullptr) continue;
      losses->add(Losses::Topic::Entities,
                  fmt::format("The part {} goes with its whole", quoted_name(archetype_of(world, part).name)),
                  "had to be dropped", part);
    }
  }
  world.each<Position>([&](EntityId entity, const Position& position) {
    if (!world.alive(position.parent) || !is_doomed[position.parent.index]) return;
    world.get<Position>(entity) = {world.position(entity)};
  });
  for (const EntityId entity : doomed) world.destroy(entity);
}

void spawn_new_parts(const Stage& stage, WorldState& world, Losses& losses) {
  std::vector<std::pair<EntityId, std::size_t>> empty_places;
  world.each<Parts>([&](EntityId whole, const Parts& parts) {
    const std::size_t places =
        std::min<std::size_t>(parts.entities.count, archetype_of(world, whole).parts.size());
    for (std::size_t place = 0; place < places; ++place) {
      if (!parts.entities.items[place]) empty_places.emplace_back(whole, place);
    }
  });
  if (empty_places.empty()) return;

  std::vector<WorldEvent> unheard;
  Scratch scratch(world.game());
  Run run(stage, world, unheard, scratch);
  for (const auto& [whole, place] : empty_places) spawn_part(run, whole, place, losses);
  // All parts are there before any starts, so each can look the others up.
  run.settle();
  for (const auto& [whole, place] : empty_places) {
    if (const EntityId part = world.get<Parts>(whole).entities.items[place]) run.start(part);
  }
  run.settle();
}

}  // namespace mastaba
