#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "mastaba/detail/stint.hpp"
#include "mastaba/sim/game.hpp"
#include "mastaba/sim/spatial_grid.hpp"

namespace mastaba {

// Each entity's channels. All return to their defaults at the start of a tick, and none is ever saved.
class Blackboard {
 public:
  explicit Blackboard(const TypeTable& channels) : channels_(&channels), records_(channels.defaults.size()) {}

  void reset() { ++round_; }

  // All the entity's channels, laid out as in Game::channels.
  std::byte* record(EntityId entity) {
    // The reset is put off until the first use, so entities without channels cost nothing.
    const bool current = entity.index < stamps_.size() && stamps_[entity.index] == stamp(entity);
    return current ? records_.at(entity.index) : fresh_record(entity);
  }

  template <class Channel>
  Channel& access(EntityId entity) {
    return *reinterpret_cast<Channel*>(record(entity) + channels_->offsets[channels_->index.of<Channel>()]);
  }

 private:
  std::uint64_t stamp(EntityId entity) const { return round_ << 16 | entity.generation; }
  std::byte* fresh_record(EntityId entity);

  const TypeTable* channels_;
  Column records_;
  std::vector<std::uint64_t> stamps_;
  std::uint64_t round_ = 1;
};

// The entities that answer to each ref.
class RefIndex {
 public:
  explicit RefIndex(const Game& game) : entries_(game.refs().size()) {}

  void clear();
  void add(std::size_t ref, EntityId entity) { entries_[ref].entities.push_back(entity); }
  void forget_positions() { ++round_; }

  // Lists are by rising index. Searches see each box as it was at the first search since forget_positions.
  std::span<const EntityId> all(const Game& game, const Ref& ref);
  const SpatialGrid* grid(const WorldState& world, const Ref& ref);
  // Good until the next search for the same ref.
  std::span<const EntityId> near(const WorldState& world, const Ref& ref, const Box& region) {
    Entry* entry = entry_of(world.game(), ref);
    return entry == nullptr ? std::span<const EntityId>() : search(world, *entry, region);
  }

 private:
  struct Entry {
    std::vector<EntityId> entities;
    SpatialGrid grid;
    std::uint64_t grid_round = 0;
    std::vector<EntityId> found;
  };

  // Null if no entity answers to it.
  Entry* entry_of(const Game& game, const Ref& ref) {
    const auto found = std::ranges::find(game.refs(), &ref);
    if (found == game.refs().end()) return nullptr;
    Entry& entry = entries_[found - game.refs().begin()];
    return entry.entities.empty() ? nullptr : &entry;
  }
  std::span<const EntityId> search(const WorldState& world, Entry& entry, const Box& region);
  void refresh_grid(const WorldState& world, Entry& entry);

  std::vector<Entry> entries_;
  std::vector<SpatialGrid::Item> items_;
  std::uint64_t round_ = 1;
};

struct QueuedSignal {
  static constexpr std::size_t capacity = 32;

  EntityId target;
  const char* tag = nullptr;
  alignas(8) std::array<std::byte, capacity> bytes{};
};

// Memory that steps reuse, so that a steady tick allocates nothing. No result depends on what it held before.
struct Scratch {
  explicit Scratch(const Game& game) : blackboard(game.channels()), refs(game) {}

  Blackboard blackboard;
  RefIndex refs;
  std::vector<EntityId> acting;  // whom this step's systems visit
  std::vector<QueuedSignal> signals;
  std::vector<EntityId> doomed;
  detail::StagedProfile staged_profile;
  std::vector<detail::ProfileShare> departed;  // of the players whom the last step removed
};

}  // namespace mastaba
