#pragma once

#include <array>
#include <limits>
#include <vector>

#include "net/snapshot/row_delta.hpp"

namespace mastaba {

// The ways in which a client can see an entity.
enum class Sight : std::uint8_t { Rough, Exact, RoughWithTeam, ExactWithTeam, None };

constexpr Sight sight_of(const Sighting& sighting) {
  return static_cast<Sight>(static_cast<int>(sighting.detail) + (sighting.with_team_components ? 2 : 0));
}
constexpr Detail detail_of(Sight sight) {
  return sight == Sight::Exact || sight == Sight::ExactWithTeam ? Detail::Exact : Detail::Rough;
}

constexpr Tick never = std::numeric_limits<Tick>::min();

// What all the clients of a room share: each entity as it is now, and one ring with the recent changes of all
// rows. An entity is looked at only when some client sees it, and then once in a tick.
class WorldHistory {
 public:
  // A client whose copy of a row has been out of date for longer is sent the whole entity.
  static constexpr Tick ticks_kept = 128;
  // So is one whose copy is older than this and lacks more changes than that, since a delta walks through
  // them all.
  static constexpr Tick recent_ticks = 32;
  static constexpr int max_changes_since_old_row = 64;

  // One entity, in one sight. Its ticks are those at which a look found a change.
  struct Entry {
    Tick looked_tick = never;
    Tick changed_tick = never;  // of anything
    Tick born_tick = never;
    Tick state_tick = never;
    Tick row_tick = never;
    Pose pose;
    EntityId entity;
    ArchetypeId archetype{};
    Detail detail = Detail::Rough;
    std::uint16_t checksum = 0;
    ComponentMask present = 0;
    ComponentMask disabled = 0;
    std::uint64_t row_hash = 0;
    std::uint64_t last_change = 0;  // its number in the ring
    std::vector<std::byte> bytes;   // of the components that are present, end to end and not rounded
  };

  // Call when the world has been replaced by another.
  void clear();
  // Call after each step. The codebook and the world must not change while entries are asked for.
  void advance(const Codebook& codebook, const WorldState& world);

  // The entity must be alive. The entry is good until the next advance.
  const Entry& look(std::uint16_t index, Sight sight) {
    Entry& entry = entries_[static_cast<std::size_t>(sight)][index];
    if (entry.looked_tick != tick_) refresh(entry, index, sight);
    return entry;
  }
  // A hint that these are about to be looked at.
  void prefetch(std::span<const Sighting> sightings) const;
  // Whether the entry was the same entity at that tick, and all the changes of its row since then are kept.
  bool reaches_back(const Entry& entry, Tick tick) const {
    return entry.born_tick <= tick && (entry.row_tick <= tick || keeps_changes_after(entry, tick));
  }

  // Both are good until the next call of either. The first needs reaches_back.
  const RowDelta& row_since(const Entry& entry, Tick tick);
  const RowDelta& row_since_first_values(const Entry& entry);

  const Codebook& codebook() const { return *codebook_; }
  const WorldState& world() const { return *world_; }
  std::size_t ring_capacity() const { return ring_.size(); }

 private:
  // The changes of one entry form a chain, from the newest back.
  struct Change {
    WordChange word;
    Tick tick = never;
    Tick previous_tick = never;
    std::uint64_t previous = 0;
  };

  void refresh(Entry& entry, std::uint16_t index, Sight sight);
  void reshape(Entry& entry, ComponentMask present);
  void compare(Entry& entry, std::size_t column, const std::byte* before, const std::byte* after);
  void note_pose_word(Entry& entry, const WordChange& change) const;
  void note_row_word(Entry& entry, const WordChange& change);
  void grow_ring();
  const Change& change(std::uint64_t number) const { return ring_[number & (ring_.size() - 1)]; }
  bool keeps_changes_after(const Entry& entry, Tick tick) const;

  const Codebook* codebook_ = nullptr;
  const WorldState* world_ = nullptr;
  Tick tick_ = never;
  std::array<std::vector<Entry>, 4> entries_;  // by sight, then by index
  std::vector<Change> ring_{256};              // its size is a power of two
  std::uint64_t next_change_ = 0;
  // Memory to reuse.
  RowDelta delta_;
  std::vector<std::int64_t> words_;
  std::vector<std::byte> bytes_;
};

}  // namespace mastaba
