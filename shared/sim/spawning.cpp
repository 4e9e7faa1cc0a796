// How entities are made and removed.

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "mastaba/sim/actor.hpp"
#include "mastaba/sim/step.hpp"
#include "sim/invariant.hpp"
#include "sim/prediction/prediction.hpp"
#include "sim/profiles/stints.hpp"

namespace mastaba {
namespace {

std::size_t entities_in(const Archetype& archetype) {
  std::size_t count = 1;
  for (const Archetype* part : archetype.parts) count += entities_in(*part);
  return count;
}

}  // namespace

EntityId Run::create_marked(const Archetype& archetype, EntityId player) {
  const auto* last = world.find<SpawnMark>(player);
  const SpawnMark mark = (last != nullptr ? *last : SpawnMark{}).next(now);
  world.add(player, mark);
  EntityId entity;
  if (prediction_ != nullptr && prediction_->provisional_id)
    entity = prediction_->provisional_id(archetype, mark);
  if (entity) {
    world.restore(entity);
  } else {
    entity = world.create();
  }
  world.add(entity, mark);
  return entity;
}

EntityId Run::create(const Archetype& archetype, Vec2 position, EntityId predicting_player) {
  if (world.entity_count() + entities_in(archetype) > max_entities) {
    auto& refused = world.get<Progress>(world_entity).refused_spawns;
    refused = saturate<std::int32_t>(refused + std::int64_t{1});
    return {};
  }
  index_is_stale_ = true;
  const Kind& kind = game.kind(game.id_of(archetype));
  const EntityId entity = predicting_player ? create_marked(archetype, predicting_player) : world.create();
  invariant(static_cast<bool>(entity), "a world below its limit has a free slot");
  for (ComponentMask left = kind.present; left != 0; left &= left - 1) {
    const int column = std::countr_zero(left);
    world.add(entity, column, stage.tuning().first_value(kind, column));
    world.set_enabled(entity, column, (kind.disabled & bit_of(column)) == 0);
  }
  world.get<Position>(entity).local = position;
  for (const Archetype* part_archetype : archetype.parts) {
    const EntityId made = create(*part_archetype, {}, predicting_player);
    world.get<Position>(made).parent = entity;
    world.get<Parts>(entity).entities.push(made);
  }
  return entity;
}

void Run::start(EntityId entity) {
  if (const auto* parts = world.find<Parts>(entity)) {
    for (const EntityId made : parts->entities) {
      if (const auto* owner = world.find<Owner>(entity)) world.add(made, *owner);
      start(made);
    }
  }
  const Archetype& archetype = archetype_of(world, entity);
  if (!archetype.states.empty()) change_state(entity, *archetype.states.front());
  Actor(*this, entity).raise(Spawned{});
}

EntityId Run::spawn(EntityId spawner, const Archetype& archetype, Vec2 position, Side side) {
  if (archetype.timeline == Timeline::Interpolated) {
    throw std::logic_error(fmt::format(
        "an actor spawns '{}', so give that archetype .timeline = Timeline::Owner or Timeline::Everyone",
        archetype.name));
  }
  const auto* owner = world.find<Owner>(spawner);
  const EntityId player = owner != nullptr && world.alive(owner->player) ? owner->player : EntityId{};
  if (prediction_ != nullptr && (!player || player != prediction_->player)) return {};
  const EntityId entity = create(archetype, position, side == Side::Predicted ? player : EntityId{});
  if (!entity) return {};
  if (player) world.add(entity, Owner{player});
  start(entity);
  return entity;
}

void Run::destroy(EntityId entity) {
  const bool is_needed_by_client =
      entity == world_entity || entity == match_entity || world.has<Player>(entity);
  if (prediction_ != nullptr && (is_needed_by_client || !world.alive(entity) || !simulates(entity))) return;
  scratch.doomed.push_back(entity);
}

void Run::remove_doomed() {
  std::vector<EntityId>& doomed = scratch.doomed;
  if (doomed.empty()) return;
  for (std::size_t next = 0; next < doomed.size(); ++next) {
    const auto* parts = world.find<Parts>(doomed[next]);
    if (parts == nullptr) continue;
    // A client has these lists from its server, so they may loop, or name what it cannot do without.
    const Parts listed = *parts;
    world.remove<Parts>(doomed[next]);
    for (const EntityId made : listed.entities) destroy(made);
  }
  std::ranges::sort(doomed);
  world.each<Position>([&](EntityId entity, const Position& position) {
    if (position.parent && std::ranges::binary_search(doomed, position.parent)) attach(entity, {});
  });
  for (const EntityId entity : doomed) {
    if (std::optional<ProfileShare> share = share_of(world, entity))
      scratch.departed.push_back(std::move(*share));
    world.destroy(entity);
  }
  doomed.clear();
  index_is_stale_ = true;
}

}  // namespace mastaba
