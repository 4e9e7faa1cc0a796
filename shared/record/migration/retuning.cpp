#include "record/migration/retuning.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "mastaba/sim/actor.hpp"
#include "mastaba/sim/step.hpp"
#include "record/migration/level_change.hpp"
#include "record/migration/map_objects.hpp"

namespace mastaba {
namespace {

struct ChangedField {
  std::size_t column = 0;
  const Field* field = nullptr;
};

// For each archetype, the fields whose first values differ.
std::vector<std::vector<ChangedField>> changed_fields(const Stage& before, const Stage& after) {
  const Game& game = after.game();
  std::vector<std::vector<ChangedField>> changed;
  for (const Kind& kind : game.kinds()) {
    changed.emplace_back();
    for (std::size_t column = 0; column < game.components().types.size(); ++column) {
      const std::byte* old_value = before.tuning().first_value(kind, column);
      const std::byte* new_value = after.tuning().first_value(kind, column);
      for (const Field& field : game.components().types[column].fields) {
        if (!same_small(old_value + field.offset, new_value + field.offset, field.size))
          changed.back().push_back({column, &field});
      }
    }
  }
  return changed;
}

// What each entity would start with on one stage.
class FirstValues {
 public:
  FirstValues(const Stage& stage, const WorldState& world)
      : stage_(stage), placements_(place_objects(stage)), by_index_(world.slots().size()) {
    const std::vector<EntityId> entities = entities_of(placements_, world);
    for (std::size_t place = 0; place < entities.size(); ++place) {
      if (entities[place]) by_index_[entities[place].index] = &placements_[place];
    }
  }

  const std::byte* of(EntityId entity, const Kind& kind, std::size_t column) const {
    if (const Placement* placement = by_index_[entity.index]) {
      const auto own = placement->components.find(column);
      if (own != placement->components.end()) return own->second.data();
    }
    return stage_.tuning().first_value(kind, column);
  }

 private:
  const Stage& stage_;
  std::vector<Placement> placements_;
  std::vector<const Placement*> by_index_;
};

// A map object's own value is the same on both stages, so it stays even where it equals the old tuning's.
void follow_tuning(const Checkpoint& before, const Stage& after, WorldState& world) {
  const std::vector<std::vector<ChangedField>> changed = changed_fields(*before.stage, after);
  const FirstValues old_values(*before.stage, before.world);
  const FirstValues new_values(after, world);
  world.each<Behaviour>([&](EntityId entity, const Behaviour& behaviour) {
    if (!before.world.alive(entity)) return;
    const Kind& kind = world.game().kind(behaviour.archetype);
    for (const auto& [column, field] : changed[static_cast<std::size_t>(behaviour.archetype)]) {
      if (!world.has(entity, column)) continue;
      std::byte* record = world.bytes(entity, column);
      const bool is_untouched = field->read(record) == field->read(old_values.of(entity, kind, column));
      if (is_untouched) field->write(record, field->read(new_values.of(entity, kind, column)));
    }
  });
}

// An entity that the new level has just spawned has no past to mend, so it hears nothing.
void tell_rules(const Checkpoint& before, const Stage& stage, WorldState& world, Losses& losses) {
  std::vector<EntityId> told;
  std::vector<WorldEvent> unheard;
  Scratch scratch(world.game());
  Run run(stage, world, unheard, scratch);
  const Retuned signal{&before.world, &before.stage->tuning()};
  world.each([&](EntityId entity) {
    if (!before.world.alive(entity)) return;
    Actor(run, entity).raise(signal);
    told.push_back(entity);
  });
  run.settle();
  const std::string_view cause = stage.tuning() != before.stage->tuning() ? "tuning" : "map";
  for (const EntityId entity : told) {
    if (world.alive(entity)) continue;
    losses.add(Losses::Topic::Entities,
               fmt::format("The new {} leaves no place for each {}", cause,
                           quoted_name(archetype_of(before.world, entity).name)),
               "had to be dropped", entity);
  }
}

// Rules may count on an object that the map has lost. They throw here, and not in a tick, which would close
// the room.
void try_next_tick(const Stage& stage, WorldState world) {
  std::vector<WorldEvent> unheard;
  Scratch scratch(world.game());
  world.get<Clock>(world_entity).held = false;
  step(stage, world, {}, unheard, scratch);
}

}  // namespace

std::vector<std::string> retune_match(Checkpoint& match, std::shared_ptr<const Stage> stage) {
  if (&stage->game() != &match.world.game())
    throw std::logic_error("a match cannot move to another game's stage");
  Losses losses;
  const bool level_differs = stage->level() != match.stage->level();
  if (level_differs || stage->tuning() != match.stage->tuning()) {
    WorldState world = match.world;
    if (level_differs) follow_level(*match.stage, *stage, world, losses);
    follow_tuning(match, *stage, world);
    tell_rules(match, *stage, world, losses);
    if (level_differs) try_next_tick(*stage, world);
    match.world = std::move(world);
  }
  match.stage = std::move(stage);
  return losses.sentences();
}

}  // namespace mastaba
