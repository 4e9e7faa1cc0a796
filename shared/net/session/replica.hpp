#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "net/protocol/message.hpp"
#include "net/session/clock.hpp"
#include "net/session/predictor.hpp"
#include "net/session/riders.hpp"
#include "net/session/server_rules.hpp"
#include "net/session/session.hpp"

namespace mastaba {

// A client's copy of one world, from one welcome to the next.
class Replica {
 public:
  struct Terms {
    std::shared_ptr<const ServerRules> rules;
    std::shared_ptr<const Stage> stage;
    std::uint32_t epoch = 0;
    Tick tick = 0;
    bool spectate = false;
    bool predict = false;
    bool unpacks_others = true;
  };

  Replica(Terms terms, EventQueue& events, SessionStats& stats);

  // Each is false for a malformed message.
  bool receive(const wire::Snapshot& snapshot);
  bool receive(const wire::Events& events);
  // Call after the messages of an update. Brings the worlds up to the newest snapshot.
  void settle(Time now);
  // Makes the inputs that are due, or with no sampler lets their ticks pass.
  void advance(Time now, const ClientSession::SampleInput* sample_input);
  // Nothing if no news is due.
  std::optional<Bytes> inputs_message(Time now, MessageWriter& writer);

  bool has_world() const { return has_world_; }
  EntityId self() const { return terms_.spectate ? EntityId{} : focus_; }
  EntityId focus() const { return focus_; }
  const WorldState& received_world() const { return received_; }
  const WorldState& world() const { return predictor_ ? predictor_->world() : received_; }
  Bytes own_channels() const { return predictor_ ? predictor_->own_channels() : Bytes{}; }
  const WorldState& drawn_world(Time now);
  double drawn_play_ticks(EntityId entity) const;

 private:
  bool read_events(BitReader& bits, Detail detail, Moment moment);
  void announce(const TimedEvent& timed);
  void mirror(const Frame& frame);
  void make_input(Time now, const ClientSession::SampleInput& sample_input);
  TickInput input_for_server(Tick tick) const;

  Terms terms_;
  EventQueue& events_;
  SessionStats& stats_;
  SnapshotReader reader_;
  std::optional<SnapshotHeader> unsettled_;
  std::int64_t applied_since_settled_ = 0;
  std::int64_t settled_sequence_ = 0;
  std::vector<RecordRef> next_mirrored_;
  std::vector<RecordRef> mirrored_;  // what `received_` holds
  WorldState received_;
  bool has_world_ = false;
  EntityId focus_;

  ClientClock clock_;
  InputHistory inputs_;
  Tick sent_tick_ = 0;
  std::optional<Time> sent_at_;
  std::unique_ptr<Predictor> predictor_;

  std::vector<TimedEvent> arriving_;
  std::vector<TimedEvent> held_;  // cosmetic events about others, until those are drawn at that tick
  WorldState drawn_;
  WorldState draw_scratch_;
  Riders riders_;
  double others_play_ticks_ = 0;
  double predicted_play_ticks_ = 0;
};

}  // namespace mastaba
