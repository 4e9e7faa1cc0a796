#pragma once

#include <span>
#include <vector>

#include "net/snapshot/format.hpp"
#include "server/replication/snapshot/shared_horizon.hpp"
#include "server/replication/snapshot/world_history.hpp"
#include "server/replication/stats.hpp"

namespace mastaba {

// Writes the entities of one client's snapshots. Acknowledgements say which snapshots the client applied, so
// this knows exactly what the client held at the newest of them. That is the baseline of every delta.
class SnapshotWriter {
 public:
  static constexpr std::size_t min_budget_bytes = 400;
  static constexpr std::size_t max_budget_bytes = BitWriter::capacity_bytes;

  // The steps of one snapshot, in order.
  void choose_baseline(BitWriter& bits);
  void set_visible(WorldHistory& history, std::span<const Sighting> sightings);
  // Appends what the client may lack. If that takes `bits` past the budget, the less important is deferred.
  void encode_what_fits(BitWriter& bits, WorldHistory& history, const Viewer& viewer);
  void remember_sent(const WorldState& world, ServerStats& stats);

  // Calls visit(baseline, record) for each entity that the snapshot just written carries.
  void each_carried(const auto& visit) const {
    for (const Slot& slot : slots_) {
      if (slot.chosen && slot.current) visit(slot.baseline, *slot.current);
    }
  }

  void acknowledge(const SnapshotAck& ack);

  std::size_t budget_bytes() const { return budget_bytes_; }
  // The share of about the last hundred snapshots that the client did not apply.
  double loss() const { return loss_; }
  // Of the newest snapshot that the client says it has applied. Zero before the first.
  Tick acknowledged_tick() const { return acknowledged_tick_; }

  SharedHorizon horizon;

 private:
  // What the client has, and should have, in one of the world's entity slots.
  struct Slot {
    std::uint16_t index = 0;
    bool settled = false;  // the client holds `sent`, and nothing else is on its way
    bool chosen = false;   // for the snapshot that is being written
    // The client may be predicting it on Timeline::Everyone. It would take an old record for this tick's, so
    // if there is no room for the change, the entity is withdrawn: the client is told that it is gone.
    bool held_shared = false;
    bool withdrawn = false;
    std::uint32_t priority = 0;
    std::int64_t sent_since = 0;  // the first snapshot that carried `sent`
    RecordRef baseline;
    RecordRef sent;
    RecordRef current;

    bool needs_mention() const { return !settled || sent != current; }
  };
  struct SentSnapshot {
    std::int64_t sequence = 0;
    Tick tick = 0;
    std::vector<Mention> mentions;
  };

  void restart();
  void merge_newcomers();
  void encode_chosen(BitWriter& bits, WorldHistory& history);
  void encode_most_important(BitWriter& bits, WorldHistory& history, const Viewer& viewer);
  void choose_first(std::size_t count);
  void add_to_baseline(const SentSnapshot& snapshot);

  std::int64_t sequence_ = 0;  // of the last snapshot that was sent
  std::int64_t origin_ = 0;    // the client starts from nothing after this snapshot
  std::int64_t baseline_ = 0;  // the newest acknowledged snapshot, or the origin
  Tick acknowledged_tick_ = 0;
  double loss_ = 0;
  std::size_t budget_bytes_ = max_budget_bytes;
  std::size_t shared_bits_ = 0;  // of the changes to slots that are held_shared, in the last snapshot
  std::vector<Slot> slots_;      // by rising index
  std::vector<Slot*> waiting_;   // the slots that need a mention
  std::vector<Slot> newcomers_;  // memory to reuse
  RecyclingQueue<SentSnapshot> in_flight_;
};

}  // namespace mastaba
