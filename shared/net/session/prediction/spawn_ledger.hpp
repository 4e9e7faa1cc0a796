#pragma once

#include <span>
#include <vector>

#include "net/session/session.hpp"
#include "sim/prediction/marks.hpp"

namespace mastaba {

// Gives what a client spawns a provisional id that lasts through replays, and matches it with the entity that
// the server makes. A late input shifts a spawn by a few ticks, so the nearest in time is the match.
class SpawnLedger {
 public:
  // Further spawns act in the prediction, but are not drawn until the server sends them.
  static constexpr std::size_t max_provisional = 256;

  explicit SpawnLedger(SessionStats& stats) : stats_(stats) {}

  // Returns no entity past the limit.
  EntityId provisional_id(const Archetype& archetype, const SpawnMark& mark);
  // Call before a replay. Settles the spawns that the server has made by now.
  void roll_back(const WorldState& received, EntityId player);
  // Call after a replay. What that has not spawned again, the server will never make.
  void reject_unrepeated();

  bool is_provisional(EntityId entity) const;
  void each_provisional(auto visit) const {
    for (const Entry& entry : entries_) visit(entry.id);
  }
  // Since the last roll_back began.
  std::span<const SpawnOutcome> outcomes() const { return outcomes_; }

 private:
  struct Entry {
    EntityId id;
    const Archetype* archetype = nullptr;
    SpawnMark mark;
    bool predicted = true;  // since the last rollback
  };
  using Entries = std::vector<Entry>;

  Entries::iterator nearest_open(const Archetype& archetype, const SpawnMark& mark);
  EntityId new_id();
  void match(Entries::iterator entry, EntityId entity);
  void match_new_spawns(const WorldState& received, EntityId player, int count);

  SessionStats& stats_;
  Entries entries_;  // oldest first
  std::vector<SpawnOutcome> outcomes_;
  EntityId player_;
  std::uint16_t serial_ = 0;     // of the player's last spawn on the server
  std::size_t first_index_ = 0;  // provisional ids lie above every slot that the server has used
  std::uint16_t ids_made_ = 0;
};

}  // namespace mastaba
