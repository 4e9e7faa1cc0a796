#pragma once

#include <array>
#include <stdexcept>
#include <vector>

#include "mastaba/detail/scratch.hpp"
#include "mastaba/sim/stage.hpp"
#include "net/session/input_history.hpp"
#include "net/session/prediction/event_ledger.hpp"
#include "net/session/prediction/smoother.hpp"
#include "net/session/prediction/spawn_ledger.hpp"
#include "net/session/session_logs.hpp"
#include "net/snapshot/reader.hpp"
#include "sim/prediction/prediction.hpp"

namespace mastaba {

// Stands for whatever a predicted rule threw, so that it is not taken for bad data from the server.
class PredictionError : public std::runtime_error {
 public:
  PredictionError(Tick tick, std::string_view cause);
};

// Runs the predicted rules ahead of the newest snapshot, and again from each new one. Whatever steps the
// world may throw PredictionError.
class Predictor {
 public:
  Predictor(const Stage& stage, const InputHistory& inputs, SessionLogs& logs);
  Predictor(const Predictor&) = delete;
  Predictor& operator=(const Predictor&) = delete;

  // Starts again from a snapshot, and replays the inputs and commands since. The server had the inputs up to
  // `newest_input_tick` by then. Returns whether that was a correction.
  bool roll_back(const WorldState& received, const Frame& frame, EntityId self, Tick newest_input_tick);
  // Steps up to the newest input, less the game's input delay.
  void catch_up();
  // Call at the end of an epoch. Tells the user that the provisional entities are gone.
  void abandon_spawns();
  // Notes an event from the server. False if prediction has already told the user of it.
  bool note_server_event(const TimedEvent& timed);

  // Whether the entity is shown in the present, or was until the prediction destroyed it.
  bool predicts(EntityId entity) const;
  const WorldState& world() const { return world_; }
  // The own entity's channels after the last step. Empty while the own entity is not predicted.
  std::span<const std::byte> own_channels();
  // `drawn` holds the frame `past`. This replaces what is predicted, `fraction` of the way through the newest
  // tick.
  void draw(const Frame& past, double fraction, WorldState& drawn) const;

 private:
  // Where the own entity was predicted to be.
  struct Forecast {
    Tick tick = -1;
    Vec2 position;
  };

  Tick due_tick() const { return inputs_.newest() - stage_.game().definition().input_delay_ticks; }
  void sort_records(const WorldState& received, const Frame& frame);
  // Returns whether any of them was predicted in an earlier epoch.
  bool gather_commands(Tick tick);
  void step();
  void list_present();

  const Stage& stage_;
  const InputHistory& inputs_;
  SessionLogs& logs_;
  EventLedger event_ledger_;
  SpawnLedger spawn_ledger_;
  Smoother smoother_;
  Prediction prediction_;
  WorldState world_;
  Scratch scratch_;
  Tick received_tick_ = 0;
  Tick newest_input_tick_ = 0;
  // Each is by rising id.
  std::vector<EntityId> exact_;    // in the newest snapshot
  std::vector<EntityId> rough_;    // the others in it
  std::vector<EntityId> demoted_;  // sent roughly, though on Timeline::Everyone
  std::vector<EntityId> present_;  // predicted, and alive in `world_`
  std::vector<WorldCommand> commands_;
  std::vector<WorldEvent> raised_;
  std::array<Forecast, InputHistory::capacity_ticks> forecasts_;
};

}  // namespace mastaba
