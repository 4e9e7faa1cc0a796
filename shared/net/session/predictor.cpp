#include "net/session/predictor.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "mastaba/sim/step.hpp"
#include "net/session/interpolation.hpp"
#include "sim/invariant.hpp"

namespace mastaba {
namespace {

constexpr Fixed max_faded_error_px = 32;  // a larger one is a teleport

}  // namespace

PredictionError::PredictionError(Tick tick, std::string_view cause)
    : std::runtime_error(fmt::format("a rule failed in predicting tick {}: {}", tick, cause)) {}

Predictor::Predictor(const Stage& stage, const InputHistory& inputs, EventQueue& events)
    : stage_(stage),
      inputs_(inputs),
      events_(events),
      ledger_(stage.game()),
      world_(stage.game()),
      scratch_(stage.game()) {}

void Predictor::step() {
  const Tick tick = world_.tick() + 1;
  raised_.clear();
  try {
    predict(stage_, world_, {.target = self_, .payload = inputs_.at(tick).payload}, raised_, scratch_);
  } catch (const std::exception& error) {
    throw PredictionError(tick, error.what());
  } catch (...) {
    throw PredictionError(tick, "it threw something that is not a std::exception");
  }
  for (const WorldEvent& event : raised_) {
    if (ledger_.predicted({tick, event})) events_.push(event);
  }
  if (world_.alive(self_)) forecasts_[tick % forecasts_.size()] = {tick, world_.position(self_)};
}

bool Predictor::roll_back(const WorldState& received, const Frame& frame, EntityId self) {
  const Tick replayed_ticks = inputs_.newest() - received.tick();
  invariant(replayed_ticks >= 0, "the inputs reach at least to the newest snapshot");
  invariant(replayed_ticks < InputHistory::capacity_ticks, "the history is long enough for a replay");
  const Forecast& forecast = forecasts_[received.tick() % forecasts_.size()];
  const bool corrected = self == self_ && received.alive(self) && forecast.tick == received.tick() &&
                         forecast.position != received.position(self);
  self_ = self;
  world_ = received;
  ledger_.roll_back(received.tick());
  while (world_.tick() < inputs_.newest()) step();
  rebuild_trails(received, frame);
  return corrected;
}

void Predictor::rebuild_trails(const WorldState& received, const Frame& frame) {
  trails_.swap(old_trails_);
  trails_.clear();
  for (const RecordRef& record : frame.records) {
    if (record->detail != Detail::Exact || !world_.alive(record->entity)) continue;
    const auto& position = world_.get<Position>(record->entity);
    Trail trail{record->entity, position, {}, position.local, received.get<Behaviour>(record->entity)};
    const auto old = std::ranges::lower_bound(old_trails_, trail.entity, {}, &Trail::entity);
    const bool was_predicted = old != old_trails_.end() && old->entity == trail.entity;
    if (was_predicted && old->position.parent == position.parent &&
        !starts_anew(received, trail.entity, old->received)) {
      const Vec2 error = old->position.local + old->error - position.local;
      if (abs(error.x) <= max_faded_error_px && abs(error.y) <= max_faded_error_px) {
        trail.error = error;
        trail.drawn_before = old->drawn_before;
      }
    }
    trails_.push_back(trail);
  }
}

void Predictor::catch_up() {
  while (world_.tick() < inputs_.newest()) {
    step();
    for (Trail& trail : trails_) {
      const auto& position = world_.get<Position>(trail.entity);
      const Position before = measured_from(position.parent, trail.position, world_);
      const bool slides = is_continuous(before, position, 1);
      trail.drawn_before = slides ? before.local + trail.error : position.local;
      trail.error = slides ? blend({}, trail.error, error_kept_per_tick) : Vec2{};
      trail.position = position;
    }
  }
}

bool Predictor::predicts(EntityId entity) const {
  return std::ranges::binary_search(trails_, entity, {}, &Trail::entity);
}

std::span<const std::byte> Predictor::own_channels() {
  if (!predicts(self_)) return {};
  return {scratch_.blackboard.record(self_), stage_.game().channels().defaults.size()};
}

bool Predictor::note_server_event(const TimedEvent& timed) {
  if (!predicts(timed.event.subject)) return true;
  return ledger_.sent(timed);
}

void Predictor::draw(double fraction, WorldState& drawn) const {
  for (const Trail& trail : trails_) {
    copy_entity(world_, {trail.entity, Detail::Exact}, ~ComponentMask{0}, drawn);
    drawn.get<Position>(trail.entity).local =
        blend(trail.drawn_before, trail.position.local + trail.error, fraction);
  }
  drawn.set_tick(world_.tick());
}

}  // namespace mastaba
