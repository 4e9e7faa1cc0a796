#include "record/migration/level_change.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "mastaba/sim/actor.hpp"
#include "mastaba/sim/physics.hpp"
#include "record/migration/map_objects.hpp"
#include "record/migration/parts_migration.hpp"
#include "sim/input_error.hpp"
#include "sim/map/free_place.hpp"

namespace mastaba {
namespace {

// Where an object of the new level was among the placements of the old one.
struct FormerPlace {
  std::size_t place = 0;
  bool is_unchanged = false;
};

bool is_same_object(const Placement& a, const Placement& b) {
  return a.archetype == b.archetype && a.position == b.position && a.object->bounds == b.object->bounds &&
         a.object->traits.properties == b.object->traits.properties;
}

// Objects that are alike pair up first, since a program that writes maps may number them anew each time.
// Among the rest, the editor's id tells an object that has changed from one that is new.
std::vector<std::optional<FormerPlace>> pair_objects(std::span<const Placement> before,
                                                     std::span<const Placement> after) {
  const auto spot_of = [](const Placement& one) { return std::pair(one.position.x, one.position.y); };
  std::multimap<std::pair<Fixed, Fixed>, std::size_t> unpaired;
  for (std::size_t place = 0; place < before.size(); ++place) unpaired.emplace(spot_of(before[place]), place);
  std::vector<std::optional<FormerPlace>> former(after.size());
  for (std::size_t place = 0; place < after.size(); ++place) {
    const auto [first, end] = unpaired.equal_range(spot_of(after[place]));
    const auto same = std::find_if(
        first, end, [&](const auto& old) { return is_same_object(before[old.second], after[place]); });
    if (same == end) continue;
    former[place] = FormerPlace{same->second, /*is_unchanged=*/true};
    unpaired.erase(same);
  }

  std::map<std::uint32_t, std::size_t> by_id;
  for (const auto& [spot, place] : unpaired) {
    if (before[place].object->id != 0) by_id.emplace(before[place].object->id, place);
  }
  for (std::size_t place = 0; place < after.size(); ++place) {
    const auto old = by_id.find(after[place].object->id);
    if (former[place] || old == by_id.end() || before[old->second].archetype != after[place].archetype)
      continue;
    former[place] = FormerPlace{old->second};
    by_id.erase(old);
  }
  return former;
}

// Whatever named the old entity of a changed object, as a match may name its checkpoint, names the new one.
void redirect_references(WorldState& world, const std::map<EntityId, EntityId>& successors) {
  if (successors.empty()) return;
  world.each([&](EntityId entity) {
    for (ComponentMask left = world.slots()[entity.index].present; left != 0; left &= left - 1) {
      const int column = std::countr_zero(left);
      for (const Field& field : world.game().components().types[column].fields) {
        if (field.kind != FieldKind::Entity) continue;
        auto& named = *reinterpret_cast<EntityId*>(world.bytes(entity, column) + field.offset);
        if (successors.contains(named)) named = successors.at(named);
      }
    }
  });
}

class ObjectFollower {
 public:
  ObjectFollower(const Stage& before, const Stage& after, WorldState& world, Losses& losses)
      : stage_(after),
        world_(world),
        losses_(losses),
        old_placements_(place_objects(before)),
        placements_(place_objects(after)),
        old_entities_(entities_of(old_placements_, world)),
        former_(pair_objects(old_placements_, placements_)) {}

  void follow() {
    if (std::ranges::equal(old_placements_, placements_, is_same_object)) return;
    drop_old_entities();
    spawn_new_entities();
  }

 private:
  void drop_old_entities() {
    std::vector<EntityId> doomed = old_entities_;
    std::vector<bool> is_changed(doomed.size());
    for (const std::optional<FormerPlace>& former : former_) {
      if (!former) continue;
      is_changed[former->place] = !former->is_unchanged;
      if (former->is_unchanged) doomed[former->place] = {};
    }
    for (std::size_t place = 0; place < doomed.size(); ++place) {
      if (!doomed[place]) continue;
      losses_.add(
          Losses::Topic::Entities,
          fmt::format("The map has {} objects of the class {}", is_changed[place] ? "changed" : "lost",
                      quoted_name(old_placements_[place].archetype->name)),
          is_changed[place] ? "began anew" : "had to be dropped", doomed[place]);
    }
    std::erase(doomed, EntityId{});
    drop_entities(world_, std::move(doomed), nullptr);
  }

  void spawn_new_entities() {
    std::vector<WorldEvent> unheard;
    Scratch scratch(world_.game());
    Run run(stage_, world_, unheard, scratch);
    std::vector<EntityId> entities(placements_.size());
    std::vector<EntityId> made;
    std::map<EntityId, EntityId> successors;
    for (std::size_t place = 0; place < placements_.size(); ++place) {
      const std::optional<FormerPlace>& former = former_[place];
      const EntityId old_entity = former ? old_entities_[former->place] : EntityId{};
      if (former && former->is_unchanged) {
        entities[place] = old_entity;
        continue;
      }
      entities[place] = create(run, placements_[place]);
      made.push_back(entities[place]);
      if (old_entity) successors.emplace(old_entity, entities[place]);
    }
    set_map_origins(placements_, entities, world_);
    redirect_references(world_, successors);
    // No entity starts until all exist, so that each can look the others up.
    run.settle();
    for (const EntityId entity : made) run.start(entity);
    run.settle();
  }

  EntityId create(Run& run, const Placement& placement) {
    const EntityId entity = run.create(*placement.archetype, placement.position);
    if (!entity) throw InputError("the world is too full for the map's new objects");
    for (const auto& [column, value] : placement.components)
      std::ranges::copy(value, world_.bytes(entity, column));
    return entity;
  }

  const Stage& stage_;
  WorldState& world_;
  Losses& losses_;
  std::vector<Placement> old_placements_;
  std::vector<Placement> placements_;
  std::vector<EntityId> old_entities_;              // beside old_placements_
  std::vector<std::optional<FormerPlace>> former_;  // beside placements_
};

// A box without an area overlaps no cell, so it counts as the pixel above its feet.
Box solid_box_of(const WorldState& world, EntityId entity) {
  const Box box = world.box(entity);
  if (box.size().x > 0 && box.size().y > 0) return box;
  return Box::standing_at(world.position(entity), {1, 1});
}

// What was in a wall before is there by the rules, and stays unless the level has shrunk away from it.
bool is_caught(const Terrain& before, const Terrain& after, const Box& box) {
  if ((after.under(box) & solid_tile) == 0) return false;
  const bool is_cut_off = before.bounds().overlaps(box) && !after.bounds().overlaps(box);
  return is_cut_off || (before.under(box) & solid_tile) == 0;
}

// Players, and whatever else moves by itself. Those with a parent come last, since it may carry them clear.
std::vector<EntityId> moving_entities(const WorldState& world) {
  std::vector<EntityId> moving;
  world.each<Position>([&](EntityId entity, const Position& position) {
    const bool moves = world.has<Collider>(entity) || (world.has<Velocity>(entity) && !position.parent);
    if (moves || world.has<Player>(entity)) moving.push_back(entity);
  });
  std::ranges::stable_partition(moving, [&](EntityId entity) { return !world.get<Position>(entity).parent; });
  return moving;
}

void free_caught_entities(const Terrain& before, const Terrain& after, std::span<const EntityId> moving,
                          WorldState& world, Losses& losses) {
  std::vector<EntityId> doomed;
  for (const EntityId entity : moving) {
    if (!world.alive(entity)) continue;
    const Box box = solid_box_of(world, entity);
    if (!is_caught(before, after, box)) continue;
    const bool is_player = world.has<Player>(entity);
    const int most_tiles = is_player ? max_player_escape_tiles : max_entity_escape_tiles;
    if (const std::optional<Vec2> shift = shift_to_free_place(after, box, most_tiles)) {
      world.get<Position>(entity).local += *shift;
      continue;
    }
    if (is_player) throw InputError(fmt::format("a player has no free place within {} tiles", most_tiles));
    doomed.push_back(entity);
    losses.add(Losses::Topic::Entities,
               fmt::format("The map's walls leave no place for each {}",
                           quoted_name(archetype_of(world, entity).name)),
               "had to be dropped", entity);
  }
  drop_entities(world, std::move(doomed), nullptr);
}

}  // namespace

void follow_level(const Stage& before, const Stage& after, WorldState& world, Losses& losses) {
  // New entities are where the map wants them, so only those that are there already may have to move.
  const std::vector<EntityId> moving = moving_entities(world);
  world.get<Extent>(world_entity).size = after.terrain().bounds().size();
  ObjectFollower(before, after, world, losses).follow();
  free_caught_entities(before.terrain(), after.terrain(), moving, world, losses);
}

}  // namespace mastaba
