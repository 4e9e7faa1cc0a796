#pragma once

#include <span>
#include <vector>

#include "net/snapshot/pose_coding.hpp"
#include "server/replication/snapshot/baseline.hpp"
#include "server/replication/stats.hpp"

namespace mastaba {

// Writes the entities of a room's snapshots, for one client after another.
class SnapshotWriter {
 public:
  // Appends what the client may lack, and notes it as sent. If that would not leave `reserved_bytes` of the
  // client's budget, the less important is deferred.
  void write(BitWriter& bits, Baseline& client, const Viewer& viewer, std::span<const Sighting> sightings,
             std::size_t reserved_bytes, ServerStats& stats);

  // These two are about the snapshot that was written last. The first encodes it again.
  void measure(SnapshotCosts& costs);
  std::span<const Mention> mentions() const { return mentions_; }

  WorldHistory history;

 private:
  enum class Fate : std::uint8_t {
    Changed,
    New,
    Gone,
    Deferred,
    // The client may be predicting it on Timeline::Everyone, and would take an old record for this tick's. So
    // if there is no room for the change, it is told that the entity is gone.
    Withdrawn,
  };

  // A slot that needs a mention.
  struct Due {
    Baseline::Slot* slot = nullptr;
    const WorldHistory::Entry* entry = nullptr;  // null if the slot is to be emptied
    std::uint16_t rank_in_baseline = 0;          // among those of its group
    Group group = Group::Core;
    Fate wanted = Fate::Gone;
    Fate fate = Fate::Gone;
  };

  void find_due(std::span<Baseline::Slot> slots);
  void encode_most_important(BitWriter& bits, const Viewer& viewer, std::size_t reserved_bytes);
  void choose_first(std::size_t count);
  void encode(BitWriter& bits, SnapshotCosts* costs = nullptr);
  void write_changes(BitWriter& bits, Group group, SnapshotCosts* costs);
  void write_turnovers(BitWriter& bits, Group group, SnapshotCosts* costs);
  void write_delta(BitWriter& bits, const WorldHistory::Entry& entry, PoseDelta pose, const RowDelta* row,
                   const PoseCoding& coding, SnapshotCosts* costs) const;
  void note_sent(ServerStats& stats);

  // All of these are about one snapshot, and are kept for their memory.
  Baseline* client_ = nullptr;
  std::vector<Due> due_;  // by rising index
  std::vector<Due*> by_priority_;
  std::vector<Mention> mentions_;
  std::vector<Baseline::Slot> spare_slots_;
  std::array<std::uint16_t, 2> held_in_group_{};
  std::uint16_t baseline_checksum_ = 0;
  std::size_t shared_bits_ = 0;  // of the changes to slots that may be shared
};

}  // namespace mastaba
