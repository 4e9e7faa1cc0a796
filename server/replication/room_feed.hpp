#pragma once

#include <memory>
#include <vector>

#include "net/snapshot/history.hpp"
#include "net/snapshot/packets.hpp"
#include "server/replication/load_governor.hpp"
#include "server/replication/prepared_stage.hpp"
#include "server/replication/recent_events.hpp"
#include "server/replication/standings.hpp"
#include "server/room/room.hpp"

namespace mastaba {

// With more players than this, only those nearby witness an event.
constexpr std::size_t max_players_who_witness_all = 128;
constexpr Tick standings_interval_ticks = ticks_per_second;

// What a room's clients are sent, prepared once for all of them. It must outlive their links.
class RoomFeed {
 public:
  explicit RoomFeed(Room& room);

  // Call when the room's rotation has changed. It encodes the levels that did not come prepared.
  void prepare_rotation();

  // Call after each tick of the room.
  void advance(Tick snapshot_interval_ticks);
  // With the room's new stage, if that has been prepared.
  void begin_epoch(std::shared_ptr<const PreparedStage> prepared);

  Bytes welcome(bool resumed, MessageWriter& writer) const;
  const SharedMessage& level_message() const { return present().level_message; }
  const Codebook& codebook() const { return *present().codebook; }
  WorldHistory& history() { return history_; }
  Standings& standings() { return standings_; }
  Tick snapshot_interval_ticks() const { return snapshot_interval_ticks_; }
  bool is_crowd() const { return room_.seats() + room_.bots() > max_players_who_witness_all; }
  // Of at least the ticks since any client's last snapshot.
  RecentEvents& cosmetic_events() { return cosmetic_events_; }
  RecentEvents& reliable_events() { return reliable_events_; }

 private:
  const PreparedStage& present() const { return *present_; }
  void find_present();

  Room& room_;
  std::vector<std::shared_ptr<const PreparedStage>> rotation_;
  std::shared_ptr<const PreparedStage> present_;
  WorldHistory history_;
  Standings standings_;
  Tick snapshot_interval_ticks_ = LoadGovernor::normal_interval_ticks;
  RecentEvents cosmetic_events_{Detail::Rough};
  RecentEvents reliable_events_{Detail::Exact};
};

}  // namespace mastaba
