#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "net/snapshot/history.hpp"
#include "net/snapshot/mention.hpp"
#include "net/snapshot/packets.hpp"

namespace mastaba {

// The server's side of one client's snapshots. Acknowledgements say which snapshots the client applied, so
// it knows exactly what the client held at the newest of them. That is the baseline of every delta.
class SnapshotWriter {
 public:
  static constexpr std::size_t min_budget_bytes = 400;
  static constexpr std::size_t max_budget_bytes = BitWriter::capacity_bytes;

  void acknowledge(const SnapshotAck& ack);

  // Appends what the client may lack of `sightings`, the most important first, until `bits` holds the
  // budget. Returns how many entities were deferred to a later snapshot.
  std::size_t write(BitWriter& bits, WorldHistory& history, const Viewer& viewer,
                    std::span<const Sighting> sightings);

  // Of the players in view that had changed, since the last call.
  struct PlayerChanges {
    std::size_t carried = 0;
    std::size_t deferred = 0;
  };
  PlayerChanges take_player_changes() { return std::exchange(players_, {}); }

  std::size_t budget_bytes() const { return budget_bytes_; }
  // The share of about the last hundred that the client did not apply.
  double loss() const { return loss_; }
  // Of the newest snapshot that the client says it has applied. Zero before the first.
  Tick acknowledged_tick() const { return acknowledged_tick_; }

 private:
  struct Slot {
    std::uint16_t index = 0;
    bool settled = false;  // the client holds `sent`, and nothing else is on its way
    bool chosen = false;
    std::uint32_t priority = 0;
    std::int64_t sent_since = 0;  // the first snapshot that carried `sent`
    RecordRef baseline;
    RecordRef sent;
    RecordRef current;

    bool needs_mention() const { return !settled || sent != current; }
  };
  struct Flight {
    std::int64_t sequence = 0;
    Tick tick = 0;
    std::vector<Mention> mentions;
  };

  void restart();
  void confirm(const Flight& flight);
  void look(WorldHistory& history, std::span<const Sighting> sightings);
  void encode(BitWriter& bits, WorldHistory& history);
  std::size_t encode_most_important(BitWriter& bits, WorldHistory& history, const Viewer& viewer);
  void remember_flight(Tick tick);

  std::int64_t sequence_ = 0;
  std::int64_t origin_ = 0;    // the client starts from nothing after this snapshot
  std::int64_t baseline_ = 0;  // the newest acknowledged one, or the origin
  Tick acknowledged_tick_ = 0;
  double loss_ = 0;
  std::size_t budget_bytes_ = max_budget_bytes;
  std::vector<Slot> slots_;      // by rising index
  std::vector<Flight> flights_;  // the first `flying_` are in use, and the rest keep their memory
  std::size_t flying_ = 0;
  std::vector<Slot*> waiting_;
  std::vector<Slot> newcomers_;
  PlayerChanges players_;
};

}  // namespace mastaba
