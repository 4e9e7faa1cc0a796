#include "mastaba/detail/scratch.hpp"

#include <algorithm>

namespace mastaba {

std::byte* Blackboard::fresh_record(EntityId entity) {
  if (entity.index >= stamps_.size()) stamps_.resize(entity.index + std::size_t{1});
  stamps_[entity.index] = stamp(entity);
  std::byte* record = records_.make_room(entity.index);
  copy_small(record, channels_->defaults.data(), channels_->defaults.size());
  return record;
}

void RefIndex::clear() {
  for (Entry& entry : entries_) entry.entities.clear();
  forget_positions();
}

void RefIndex::refresh_grid(const WorldState& world, Entry& entry) {
  if (entry.grid_round == round_) return;
  entry.grid_round = round_;
  items_.clear();
  for (const EntityId entity : entry.entities) items_.push_back({entity, world.box(entity)});
  entry.grid.rebuild(items_);
}

std::span<const EntityId> RefIndex::all(const Game& game, const Ref& ref) {
  const Entry* entry = entry_of(game, ref);
  if (entry == nullptr) return {};
  return entry->entities;
}

const SpatialGrid* RefIndex::grid(const WorldState& world, const Ref& ref) {
  Entry* entry = entry_of(world.game(), ref);
  if (entry == nullptr) return nullptr;
  refresh_grid(world, *entry);
  return &entry->grid;
}

std::span<const EntityId> RefIndex::search(const WorldState& world, Entry& entry, const Box& region) {
  refresh_grid(world, entry);
  entry.found.clear();
  entry.grid.visit(region, [&](const SpatialGrid::Item& item) { entry.found.push_back(item.entity); });
  if (entry.found.size() > 1) std::ranges::sort(entry.found);
  return entry.found;
}

}  // namespace mastaba
