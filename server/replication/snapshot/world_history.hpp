#pragma once

#include <vector>

#include "net/snapshot/codebook.hpp"

namespace mastaba {

// The one history of a world that all its clients share. A record is made when a client first needs it,
// serves for as long as the entity looks the same, and lives for as long as a client's baseline may use it.
// So it must outlive every SnapshotWriter that has read it.
class WorldHistory {
 public:
  // Call after each step. The codebook and the world must not change while records are asked for.
  void advance(const Codebook& codebook, const WorldState& world);

  // Gives the same record as last time, if the entity has not changed.
  const RecordRef& record(Sighting sighting) {
    Latest& latest = latest_of(sighting.entity, sighting.detail, sighting.with_team_components);
    if (latest.round != round_) refresh(latest, sighting);
    return latest.record;
  }

  // Writes the delta to a record of this tick. Nearby clients often share a base, so short deltas are cached.
  void write_delta(BitWriter& bits, const Record& base, const Record& record);

  const Codebook& codebook() const { return *codebook_; }
  const WorldState& world() const { return *world_; }
  std::size_t peak_records() const { return pool_.size(); }

 private:
  struct Delta {
    const Record* base = nullptr;
    std::uint64_t bits = 0;  // with a set bit above them, which marks their length
  };
  struct Latest {
    RecordRef record;
    std::uint64_t round = 0;
    std::array<Delta, 3> deltas;  // of this round
  };

  Latest& latest_of(EntityId entity, Detail detail, bool with_team_components) {
    std::vector<Latest>& table = with_team_components ? latest_for_teams_ : latest_;
    return table[std::size_t{2} * entity.index + static_cast<std::size_t>(detail)];
  }
  void refresh(Latest& latest, Sighting sighting);

  RecordPool pool_;
  const Codebook* codebook_ = nullptr;
  const WorldState* world_ = nullptr;
  std::vector<Latest> latest_;            // by index and detail
  std::vector<Latest> latest_for_teams_;  // the same, with the components that only a team sees
  ComponentMask team_columns_ = 0;
  std::uint64_t round_ = 0;  // counts the calls of advance
  PlayTick now_;
  std::vector<std::int64_t> words_;  // memory to reuse
};

}  // namespace mastaba
