#pragma once

#include <span>
#include <vector>

#include "net/snapshot/format.hpp"
#include "server/replication/snapshot/shared_horizon.hpp"
#include "server/replication/snapshot/world_history.hpp"
#include "sim/prefetch.hpp"

namespace mastaba {

// What a snapshot said about one entity slot.
struct Mention {
  WirePoint place;
  std::uint16_t index = 0;
  std::uint16_t checksum = 0;
  Sight sight = Sight::None;  // if the slot was emptied
};

// What one client holds. Acknowledgements say which snapshots it applied, so this knows exactly what it held
// at the newest of them. That is the base of every delta.
class Baseline {
 public:
  static constexpr std::size_t min_budget_bytes = 400;
  static constexpr std::size_t max_budget_bytes = BitWriter::capacity_bytes;

  // What the client has, and should have, in one of the world's entity slots.
  struct Slot {
    Mention held;
    WirePoint moved;           // by the snapshot of held_tick
    Tick held_tick = never;    // of the newest applied snapshot that mentioned it
    Tick wanted_tick = never;  // at which `wanted` last changed
    std::uint32_t priority = 0;
    Sight wanted = Sight::None;
    bool was_sent = false;
    // By the snapshots that are on their way, the client may hold it in this manner.
    bool may_be_exact = false;
    bool may_be_shared = false;  // on Timeline::Everyone

    void want(Sight sight, Tick now) {
      if (sight != wanted) wanted_tick = now;
      wanted = sight;
    }
  };

  // Sets the header's sequence and baseline, for the next snapshot.
  void choose(SnapshotHeader& header);
  // Call after choose. `spare` is memory to reuse. The slots are by rising index.
  std::span<Slot> set_visible(std::span<const Sighting> sightings, Tick now, std::vector<Slot>& spare);
  // The mentions must be by rising index.
  void note_sent(Tick tick, std::span<const Mention> mentions);
  void acknowledge(const SnapshotAck& ack);

  // Of the newest snapshot that the client says it has applied. Zero before the first.
  Tick tick() const { return tick_; }
  // Since the one that it applied before that, or 0 if it started from nothing.
  Tick span_ticks() const { return span_ticks_; }
  std::size_t budget_bytes() const { return budget_bytes_; }
  // The share of about the last hundred snapshots that the client did not apply.
  double loss() const { return loss_; }

  void prefetch_to_acknowledge() const { prefetch_items(sent_); }
  void prefetch_to_write() const {
    prefetch_items(sent_);
    prefetch_items(sent_mentions_);
    prefetch_items(slots_);
  }

  SharedHorizon horizon;

 private:
  struct SentSnapshot {
    Tick tick = 0;
    std::uint32_t mentions = 0;
    bool was_applied = false;
  };

  std::int64_t in_flight() const { return std::ssize(sent_) - answered_; }
  void restart();
  void apply_answered();
  void apply(Tick tick, std::span<const Mention> mentions);

  std::int64_t origin_ = 0;    // the client starts from nothing after this snapshot
  std::int64_t sequence_ = 0;  // of the newest acknowledged snapshot, or the origin
  bool holds_nothing_ = true;  // no snapshot since the origin is known to be applied
  Tick tick_ = 0;
  Tick span_ticks_ = 0;
  double loss_ = 0;
  std::size_t budget_bytes_ = max_budget_bytes;
  std::vector<Slot> slots_;
  // The snapshots after sequence_, in order. Before them come those that are answered but not yet in the
  // slots, which wait until the next snapshot needs the slots anyway.
  std::vector<SentSnapshot> sent_;
  std::int64_t answered_ = 0;
  std::vector<Mention> sent_mentions_;  // theirs, end to end
};

}  // namespace mastaba
