#pragma once

#include <memory>
#include <vector>

#include "net/session/clock.hpp"
#include "net/session/input_pacer.hpp"
#include "net/session/level_loader.hpp"
#include "net/session/prediction/predictor.hpp"
#include "net/session/prediction/riders.hpp"

namespace mastaba {

// A client's copy of one world, from one welcome to the next.
class Replica {
 public:
  Replica(EpochTerms epoch, const SessionOptions& options, const SessionLogs& logs);

  // Each is false for a malformed message.
  bool receive_snapshot(BitReader bits);
  bool receive(const wire::Events& events);
  // Call after the messages of an update. Brings the worlds up to the newest snapshot.
  void apply_snapshots(Time now);
  // Makes the inputs that are due, or with no sampler lets their ticks pass.
  void advance(Time now, const ClientSession::SampleInput* sample_input);
  // Sends the latest inputs and acknowledgements, if a message is due.
  void send_inputs(Time now, ServerConnection& connection);

  void prefetch_parts() const;

  // Notes a command for the tick whose input is made next. False if too many are unacknowledged.
  bool add_command(const WorldCommand& command);
  void abandon_spawns() {
    if (predictor_) predictor_->abandon_spawns();
  }

  bool predicts(EntityId entity) const { return predictor_ && predictor_->predicts(entity); }
  bool has_world() const { return has_world_; }
  EntityId self() const { return options_.spectate ? EntityId{} : focus_; }
  EntityId focus() const { return focus_; }
  const WorldState& received_world() const { return received_; }
  const WorldState& world() const { return predictor_ ? predictor_->world() : received_; }
  Bytes own_channels() const { return predictor_ ? predictor_->own_channels() : Bytes{}; }
  const WorldState& drawn_world(Time now);
  double drawn_play_ticks(EntityId entity) const;

 private:
  void sift_arriving();
  void mirror(const Frame& frame);
  void make_input(Time now, const ClientSession::SampleInput& sample_input);

  EpochTerms epoch_;
  const SessionOptions& options_;
  SessionLogs logs_;
  SessionStats& stats_;
  SnapshotReader reader_;
  std::int64_t pending_snapshots_ = 0;  // read, but not yet applied to the worlds
  SnapshotHeader pending_header_;       // of the newest of those
  std::int64_t applied_sequence_ = 0;
  std::vector<Record> next_mirrored_;  // memory to reuse
  std::vector<Record> mirrored_;       // what `received_` holds
  WorldState received_;
  bool has_world_ = false;
  EntityId focus_;

  ClientClock clock_;
  InputHistory inputs_;
  Tick acknowledged_input_tick_ = 0;
  InputPacer pacer_;
  std::unique_ptr<Predictor> predictor_;

  std::vector<TimedEvent> arriving_;  // of the message that is being read
  std::vector<TimedEvent> held_;      // cosmetic events about others, until those are drawn at that tick
  WorldState drawn_;
  WorldState draw_scratch_;
  Riders riders_;
  double others_play_ticks_ = 0;
  double predicted_play_ticks_ = 0;
};

}  // namespace mastaba
