#pragma once

#include "platform/clock.hpp"
#include "server/fleet/directory.hpp"
#include "server/fleet/journal.hpp"
#include "server/settings/room_manager.hpp"

namespace mastaba {

struct FleetStats {
  std::atomic<std::uint64_t> rooms_moved_in = 0;
  std::atomic<std::uint64_t> rooms_moved_out = 0;
  std::atomic<std::uint64_t> failed_moves = 0;
  std::atomic<std::uint64_t> takeovers = 0;
  std::atomic<std::uint64_t> lost_rooms = 0;
  std::atomic<std::uint64_t> journal_bytes = 0;
  std::atomic<Time> lease_renewed_at = monotonic_now();
  std::atomic<Time> journals_stored_at = monotonic_now();
};

// The fencing numbers that rooms' reports carry. Any thread may use it.
class Fences {
 public:
  static constexpr std::int64_t none = 0;  // the room is not in the directory yet
  static constexpr std::int64_t not_yet_ours = -1;

  std::int64_t of(const std::string& room) const;
  void set(const std::string& room, std::int64_t fence);

 private:
  mutable std::mutex mutex_;
  std::map<std::string, std::int64_t> by_key_;
};

// A room that the directory gives to this server.
struct Holding {
  std::string name;
  std::int64_t fence = 0;
  bool has_strikes = false;
  Time since = monotonic_now();
  Time occupied_at = since;
  std::optional<PlayTick> first_seen_at;  // in its match
  std::optional<RoomActivity> activity;   // the latest
  bool is_open = false;                   // and not down, as when its rules have failed
  std::string stored_settings;
  std::optional<RoomState> stored_state;
};

// A room that is frozen for a move.
struct MoveOffer {
  Tick tick = 0;
  Time since = monotonic_now();
};

// Whether the room can be closed with no loss: any server makes another copy when it needs one.
inline bool is_spare_copy(const StoredRoom& room, const Holding& holding) {
  return !room.copy_of.empty() && room.settings.overrides.empty() && holding.activity &&
         !holding.activity->is_occupied && !holding.activity->state.keeps_match;
}

// One server as a member of its fleet: what its two threads for that share.
struct FleetMember {
  // Without a renewal for this long, the database counts as out of reach.
  static constexpr Time longest_renewal = std::chrono::milliseconds{1500};

  bool reaches_database() const { return monotonic_now() - stats.lease_renewed_at.load() < longest_renewal; }
  // After an outage of the database every lease has run out, and the other servers need time to renew theirs.
  bool may_judge_leases() const {
    return reaches_database() && monotonic_now() - last_outage_at.load() > directory::lease;
  }
  bool takes_rooms() const { return !is_draining && !is_leaving; }

  // Call these four with `placing` held.
  void hold(const std::string& name, std::int64_t fence, bool has_strikes = false);
  void let_go(const std::string& name);
  void expect_spectators(const directory::RoomRow& row) const;
  // Closes the room here, and sends its clients to the server that has it now.
  void give_up(const std::string& name, const std::optional<directory::RoomRow>& row);

  const Game& game;
  Database& database;
  MatchStore& matches;
  Mailbox& mailbox;
  RoomManager& rooms;
  Journals& journals;
  const Log log;
  const std::string id;  // new with each start
  const ServerPlace place;
  const std::size_t max_clients;

  const std::shared_ptr<Fences> fences = std::make_shared<Fences>();
  FleetStats stats;
  std::atomic<Time> last_outage_at = monotonic_now();  // it may have started during one
  std::atomic<bool> is_draining = false;
  std::atomic<bool> is_leaving = false;
  std::atomic<bool> may_lack_configured_room = true;

  // Held over the two below, and while the directory and the open rooms are made to agree.
  std::timed_mutex placing;
  std::map<std::string, Holding> holdings;   // by name_key
  std::map<std::string, MoveOffer> offered;  // the same
};

}  // namespace mastaba
