#pragma once

#include <optional>

#include "server/replication/command_receiver.hpp"
#include "server/replication/event_sender.hpp"
#include "server/replication/input_receiver.hpp"
#include "server/replication/snapshot/baseline.hpp"
#include "server/replication/standings_sender.hpp"

namespace mastaba {

// The server's side of one admitted client. It routes the client's messages, and decides when to send what.
class ClientLink {
 public:
  // `turn` spreads the clients' snapshots and standings over the ticks. A spectator has no `player`.
  ClientLink(const LinkServices& services, PeerId peer, std::optional<PlayerId> player, Tick turn);

  // Starts an epoch. The client's first Inputs in it say that it has the level.
  void welcome();
  // False for a malformed message, or one that the client has no right to send.
  bool receive(Bytes message);
  // Call the first before each tick of the room, and the second after it.
  void submit_input();
  void send();
  // Sends those raised since the last snapshot. Call it before an epoch ends, or they would be lost.
  void send_reliable_events();

  // Drops the message, and returns false, while another long one is on its way.
  bool send_when_idle(SharedMessage message) {
    if (!outbox_.empty()) return false;
    outbox_.push(std::move(message));
    return true;
  }
  // Whether the player has moved a control or given a command since the last call.
  bool take_activity() { return std::exchange(has_acted_, false); }
  bool has_entered() const { return epoch_.entered; }

  // Hints that receive or submit_input is about to be called, or that send is.
  void prefetch_received() const;
  void prefetch_to_send() const;

  PeerId peer() const { return context_.peer; }
  const std::optional<PlayerId>& player() const { return player_; }
  // No entity for a spectator, or until the player has entered.
  EntityId entity() const { return context_.viewer.player; }
  int round_trip_ms() const;
  double loss() const { return epoch_.baseline.loss(); }
  // Whether the client has had all that it asked for, and has still not entered a minute later.
  bool overdue() const;

 private:
  // What a welcome resets.
  struct Epoch {
    InputReceiver inputs;
    CommandReceiver commands;
    Tick waiting_since = 0;
    bool level_sent = false;
    bool entered = false;
    Baseline baseline;
    EventSender events;
  };

  const WorldState& world() const { return context_.world(); }
  bool has_turn(Tick interval_ticks) const {
    return (static_cast<Tick>(context_.stats.ticks) + turn_) % interval_ticks == 0;
  }
  bool receive_inputs(BitReader bits);
  bool receive(const wire::LevelRequest& request);
  bool receive(const wire::LeadersRequest& request);
  bool receive(const wire::Follow& follow);
  void acknowledge(const SnapshotAck& ack);

  LinkContext context_;
  std::optional<PlayerId> player_;
  Tick turn_;
  bool has_acted_ = false;
  Outbox outbox_;
  StandingsSender standings_;
  std::optional<double> ticks_to_acknowledge_;  // a running mean
  Epoch epoch_;
};

}  // namespace mastaba
