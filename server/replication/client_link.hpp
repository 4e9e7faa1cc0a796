#pragma once

#include <optional>

#include "net/protocol/parts.hpp"
#include "net/snapshot/writer.hpp"
#include "server/access/rate_limiter.hpp"
#include "server/replication/input_buffer.hpp"
#include "server/replication/room_feed.hpp"
#include "server/replication/stats.hpp"

namespace mastaba {

// The server's side of one admitted client.
class ClientLink {
 public:
  struct Shared {
    Transport& transport;
    MessageWriter& writer;
    std::vector<TickInput>& fresh_inputs;  // memory to reuse
    ServerStats& stats;
    Room& room;
    RoomFeed& feed;
  };

  // `turn` spreads the clients' snapshots and standings over the ticks. A spectator has no `player`.
  ClientLink(const Shared& shared, PeerId peer, std::optional<PlayerId> player, Tick turn);

  // Starts an epoch. The client's first Inputs in it say that it has the level.
  void welcome();
  // False for a malformed message, or one that the client has no right to send.
  bool receive(Bytes message);
  // Before and after each tick of the room.
  void submit_input();
  void send();
  // Those since the last snapshot, which the end of an epoch would otherwise cut off.
  void send_reliable_events();

  const std::optional<PlayerId>& player() const { return player_; }
  int round_trip_ms() const;
  double loss() const { return epoch_.snapshots.loss(); }
  // Whether it has had all that it asked for, and has still not entered for a minute.
  bool overdue() const;

 private:
  // All that a welcome resets.
  struct Epoch {
    InputBuffer inputs;
    Tick waiting_since = 0;
    bool level_sent = false;
    bool entered = false;
    Viewer viewer;
    SnapshotWriter snapshots;
    std::uint16_t echoed_ms = 0;
    Tick echo_tick = 0;
    Tick events_sent_to = 0;
    SharedMessage sent_leaders;
    Standing sent_standing;
    // It counts in the world's ticks, which a loaded save turns back.
    RateLimiter commands{/*per_second=*/20, /*burst=*/60};
  };

  const WorldState& world() const { return shared_.room.world(); }
  bool receive(const wire::Inputs& inputs);
  bool receive(const wire::Command& command);
  bool receive(const wire::LevelRequest& request);
  bool receive(const wire::LeadersRequest& request);
  bool receive(const wire::Follow& follow);
  void acknowledge(const SnapshotAck& ack);
  void write_cosmetic_events(BitWriter& bits);
  void send_snapshot();
  void send_standings();

  Shared shared_;
  PeerId peer_;
  std::optional<PlayerId> player_;
  Tick turn_;
  Outbox outbox_;
  std::vector<std::size_t> others_events_;  // memory to reuse
  bool wants_all_standings_ = false;
  bool sent_leaders_last_time_ = false;
  std::optional<double> ticks_to_acknowledge_;  // a running mean
  Epoch epoch_;
};

}  // namespace mastaba
