#pragma once

#include <array>
#include <stdexcept>
#include <vector>

#include "mastaba/detail/scratch.hpp"
#include "mastaba/sim/stage.hpp"
#include "net/session/event_ledger.hpp"
#include "net/session/input_history.hpp"
#include "net/session/session.hpp"
#include "net/snapshot/reader.hpp"

namespace mastaba {

// Stands for whatever a predicted rule threw, so that it is not taken for bad data from the server.
class PredictionError : public std::runtime_error {
 public:
  PredictionError(Tick tick, std::string_view cause);
};

// Runs the predicted rules ahead of the newest snapshot, and hides the errors that the next one reveals.
// Whatever steps the world may throw PredictionError.
class Predictor {
 public:
  Predictor(const Stage& stage, const InputHistory& inputs, EventQueue& events);

  // Starts again from a snapshot, and replays the inputs since. Returns whether that was a correction.
  bool roll_back(const WorldState& received, const Frame& frame, EntityId self);
  // Steps up to the newest input.
  void catch_up();
  // Notes an event from the server. False if prediction has already told the user of it.
  bool note_server_event(const TimedEvent& timed);

  bool predicts(EntityId entity) const;
  const WorldState& world() const { return world_; }
  // The own entity's channels after the last step. Empty while the own entity is not predicted.
  std::span<const std::byte> own_channels();
  // Puts what is predicted into `drawn`, `fraction` of the way through the newest tick.
  void draw(double fraction, WorldState& drawn) const;

 private:
  // How a predicted entity is drawn.
  struct Trail {
    EntityId entity;
    Position position;   // as predicted
    Vec2 error;          // added for drawing, while it fades
    Vec2 drawn_before;   // at the tick before
    Behaviour received;  // in the last snapshot
  };
  // Where the own entity was predicted to be.
  struct Forecast {
    Tick tick = -1;
    Vec2 position;
  };

  void step();
  void rebuild_trails(const WorldState& received, const Frame& frame);

  const Stage& stage_;
  const InputHistory& inputs_;
  EventQueue& events_;
  EventLedger ledger_;
  WorldState world_;
  Scratch scratch_;
  EntityId self_;
  std::vector<WorldEvent> raised_;
  std::vector<Trail> trails_;  // by rising index
  std::vector<Trail> old_trails_;
  std::array<Forecast, InputHistory::capacity_ticks> forecasts_;
};

}  // namespace mastaba
