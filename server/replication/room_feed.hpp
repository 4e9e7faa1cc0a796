#pragma once

#include <memory>
#include <vector>

#include "net/protocol/inputs.hpp"
#include "server/replication/event_visibility.hpp"
#include "server/replication/load_governor.hpp"
#include "server/replication/prepared_stage.hpp"
#include "server/replication/recent_events.hpp"
#include "server/replication/snapshot/snapshot_writer.hpp"
#include "server/replication/standings.hpp"
#include "server/room/room.hpp"

namespace mastaba {

// With more players than this, only those nearby witness an event.
constexpr std::size_t max_players_who_witness_all = 128;
constexpr Tick standings_interval_ticks = ticks_per_second;
// When the snapshot interval changes, a client may wait for both the old one and the new.
constexpr Tick reliable_event_ticks_kept = 2 * LoadGovernor::longest_interval_ticks;

// What a room's clients are sent, prepared once for all of them.
class RoomFeed {
 public:
  explicit RoomFeed(Room& room);

  // Call when the room's rotation has changed. It encodes the levels that did not come prepared.
  void prepare_rotation();

  // Call after each tick of the room.
  void advance(Tick snapshot_interval_ticks);
  // Call when the room has begun an epoch. Its stage is encoded here, if it is new and `prepared` is null.
  void begin_epoch(std::shared_ptr<const PreparedStage> prepared);
  const LevelHash& level_hash() const { return present_->hash; }

  // `waiting` is the entity that the client gets back, if any.
  Bytes welcome(EntityId waiting, MessageWriter& writer) const;
  const SharedMessage& level_message() const { return present_->level_message; }
  const Codebook& codebook() const { return *present_->codebook; }
  Tick snapshot_interval_ticks() const { return snapshot_interval_ticks_; }
  bool is_crowd() const { return room_.seats() + room_.bots() > max_players_who_witness_all; }

  SnapshotWriter snapshots;
  Standings standings;
  // These cover at least the ticks since any client's last snapshot.
  RecentEvents cosmetic_events;
  std::vector<std::uint32_t> chosen_events;  // of those, for the snapshot that is being written
  RecentEvents reliable_events;

 private:
  void find_present();

  Room& room_;
  EventVisibility event_visibility_;
  std::vector<std::shared_ptr<const PreparedStage>> rotation_;
  std::shared_ptr<const PreparedStage> present_;
  Tick snapshot_interval_ticks_ = LoadGovernor::normal_interval_ticks;
};

}  // namespace mastaba
