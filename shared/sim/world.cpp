#include "mastaba/sim/world.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <stdexcept>

#include "mastaba/sim/game.hpp"
#include "sim/prefetch.hpp"

namespace mastaba {
namespace {

// Gathers small pieces, because hashing them one by one is many times slower.
class BlockHasher {
 public:
  void add(const void* bytes, std::size_t size) {
    if (size > 64 || size > block_.size() - used_) {
      add_long(bytes, size);
      return;
    }
    copy_small(block_.data() + used_, static_cast<const std::byte*>(bytes), size);
    used_ += size;
  }
  std::uint64_t finish() {
    hash_ = XXH3_64bits_withSeed(block_.data(), used_, hash_);
    used_ = 0;
    return hash_;
  }

 private:
  [[gnu::noinline]] void add_long(const void* bytes, std::size_t size) {
    for (const auto* next = static_cast<const std::byte*>(bytes); size > 0;) {
      if (used_ == block_.size()) finish();
      const std::size_t taken = std::min(size, block_.size() - used_);
      std::memcpy(&block_[used_], next, taken);
      used_ += taken;
      next += taken;
      size -= taken;
    }
  }

  std::array<std::byte, 16384> block_;
  std::size_t used_ = 0;
  std::uint64_t hash_ = 0;
};

}  // namespace

WorldState::WorldState(const Game& game) : game_(&game), index_(&game.components().index) {
  columns_.reserve(game.components().types.size());
  for (const Description& type : game.components().types) columns_.emplace_back(type.size());
}

EntityId WorldState::create() {
  while (no_free_slot_below_ < slots_.size() && slots_[no_free_slot_below_].alive) ++no_free_slot_below_;
  const std::size_t index = no_free_slot_below_;
  if (index >= max_entities) return {};
  const int last_generation = index < slots_.size() ? slots_[index].generation : 0;
  const EntityId entity{static_cast<std::uint16_t>(index),
                        static_cast<std::uint16_t>(last_generation % 0xFFFF + 1)};
  restore(entity);
  return entity;
}

void WorldState::restore(EntityId entity) {
  if (entity.index >= slots_.size()) slots_.resize(entity.index + std::size_t{1});
  if (!slots_[entity.index].alive) ++entity_count_;
  slots_[entity.index] = {.generation = entity.generation, .alive = true};
}

void WorldState::clear() {
  slots_.clear();
  entity_count_ = 0;
  no_free_slot_below_ = 0;
}

void WorldState::destroy(EntityId entity) {
  if (!alive(entity)) return;
  slots_[entity.index] = {.generation = entity.generation};
  --entity_count_;
  no_free_slot_below_ = std::min<std::size_t>(no_free_slot_below_, entity.index);
}

std::byte* WorldState::add(EntityId entity, std::size_t column, const std::byte* value) {
  if (!alive(entity)) refuse_missing(entity, column);
  std::byte* record = columns_[column].make_room(entity.index);
  copy_small(record, value, game_->components().types[column].size());
  slots_[entity.index].present |= bit_of(column);
  slots_[entity.index].disabled &= ~bit_of(column);
  return record;
}

void WorldState::remove(EntityId entity, std::size_t column) {
  if (!alive(entity)) return;
  slots_[entity.index].present &= ~bit_of(column);
  slots_[entity.index].disabled &= ~bit_of(column);
}

void WorldState::set_enabled(EntityId entity, std::size_t column, bool enabled) {
  if (!has(entity, column)) return;
  ComponentMask& disabled = slots_[entity.index].disabled;
  disabled = enabled ? disabled & ~bit_of(column) : disabled | bit_of(column);
}

Vec2 WorldState::position_under_parents(const Position& own) const {
  const Position* link = &own;
  Vec2 sum = link->local;
  for (int depth = 0; depth < max_parent_depth && link->parent; ++depth) {
    link = find<Position>(link->parent);
    if (link == nullptr) break;
    sum += link->local;
  }
  return sum;
}

void WorldState::prefetch(std::size_t index, ComponentMask columns) const {
  if (index >= slots_.size()) return;
  for (ComponentMask left = slots_[index].present & columns; left != 0; left &= left - 1) {
    const Column& column = columns_[std::countr_zero(left)];
    prefetch_bytes(column.at(index), column.record_size());
  }
}

std::uint64_t WorldState::hash() const {
  const std::span<const Description> types = game_->components().types;
  const ComponentMask hashed = game_->hashed_columns();
  BlockHasher hasher;
  hasher.add(&tick_, sizeof tick_);
  for (std::size_t index = 0; index < slots_.size(); ++index) {
    const Slot& slot = slots_[index];
    if (index % Column::page_records == 0) prefetch_pages(columns_, index + Column::page_records);
    const std::array<std::uint64_t, 3> head{slot.present & hashed, slot.disabled & hashed,
                                            slot.generation * 2U + (slot.alive ? 1 : 0)};
    hasher.add(head.data(), sizeof head);
    for (ComponentMask left = slot.present & hashed; left != 0; left &= left - 1) {
      const int column = std::countr_zero(left);
      const std::byte* record = columns_[column].at(index);
      for (const Description::Run run : types[column].runs) hasher.add(record + run.offset, run.size);
    }
  }
  return hasher.finish();
}

bool WorldState::operator==(const WorldState& other) const {
  if (game_ != other.game_ || tick_ != other.tick_ || slots_ != other.slots_) return false;
  for (std::size_t index = 0; index < slots_.size(); ++index) {
    for (ComponentMask left = slots_[index].present; left != 0; left &= left - 1) {
      const int column = std::countr_zero(left);
      const Description& type = game_->components().types[column];
      if (!type.equal(columns_[column].at(index), other.columns_[column].at(index))) return false;
    }
  }
  return true;
}

void WorldState::refuse_missing(EntityId entity, std::size_t column) const {
  throw std::logic_error(fmt::format("entity {}.{} {} '{}'", entity.index, entity.generation,
                                     alive(entity) ? "has no" : "is gone, and so is its",
                                     game_->components().types[column].name));
}

}  // namespace mastaba
