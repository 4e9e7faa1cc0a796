#include "net/session/prediction/predictor.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/invariant.hpp"

namespace mastaba {
PredictionError::PredictionError(Tick tick, std::string_view cause)
    : std::runtime_error(fmt::format("a rule failed in predicting tick {}: {}", tick, cause)) {}

Predictor::Predictor(const Stage& stage, const InputHistory& inputs, SessionLogs& logs)
    : stage_(stage),
      inputs_(inputs),
      logs_(logs),
      event_ledger_(stage.game()),
      spawn_ledger_(logs.stats),
      prediction_{.provisional_id = std::bind_front(&SpawnLedger::provisional_id, &spawn_ledger_)},
      world_(stage.game()),
      scratch_(stage.game()) {}

// The server applies a late press or command as soon as it comes, so the first tick after a snapshot gets
// them.
bool Predictor::gather_commands(Tick tick) {
  const bool is_first = tick == received_tick_ + 1;
  commands_.assign(1, {.target = prediction_.player, .payload = inputs_.at(tick).payload});
  const Tick first_late = std::max(newest_input_tick_ + 1, tick - max_late_input_ticks);
  for (Tick late = first_late; is_first && late < tick; ++late)
    inputs_.add_presses(late, commands_.front().payload);
  bool repeats = false;
  for (const CommandLog::Entry& entry : logs_.commands.unacknowledged()) {
    if (entry.timed.tick != tick && !(is_first && entry.timed.tick < tick)) continue;
    commands_.push_back(entry.timed.command);
    commands_.back().target = prediction_.player;
    if (entry.is_from_earlier_epoch) repeats = true;
  }
  return repeats;
}

void Predictor::step() {
  const Tick tick = world_.tick() + 1;
  const bool was_told = gather_commands(tick);
  raised_.clear();
  try {
    prediction_.step(stage_, world_, commands_, raised_, scratch_);
  } catch (const std::exception& error) {
    throw PredictionError(tick, error.what());
  } catch (...) {
    throw PredictionError(tick, "it threw something that is not a std::exception");
  }
  for (const WorldEvent& event : raised_) {
    const bool is_new = event_ledger_.predicted({tick, event}, spawn_ledger_.is_provisional(event.subject));
    if (is_new && !was_told) logs_.events.push(event);
  }
  const EntityId self = prediction_.player;
  if (world_.alive(self)) forecasts_[tick % forecasts_.size()] = {tick, world_.position(self)};
}

void Predictor::sort_records(const WorldState& received, const Frame& frame) {
  exact_.clear();
  rough_.clear();
  demoted_.clear();
  for (const Record& record : frame.records) {
    const bool is_exact = record.detail == Detail::Exact;
    std::vector<EntityId>& list = is_exact ? exact_ : rough_;
    list.push_back(record.entity);
    if (!is_exact && received.game().kind(record.archetype).shared) demoted_.push_back(record.entity);
  }
  prediction_.interpolated = demoted_;
}

void Predictor::list_present() {
  present_.clear();
  const auto is_alive = [&](EntityId entity) { return world_.alive(entity); };
  std::ranges::copy_if(exact_, std::back_inserter(present_), is_alive);
  spawn_ledger_.each_provisional([&](EntityId entity) {
    if (is_alive(entity)) present_.push_back(entity);
  });
  std::ranges::sort(present_);
}

bool Predictor::roll_back(const WorldState& received, const Frame& frame, EntityId self,
                          Tick newest_input_tick) {
  const Tick replayed_ticks = inputs_.newest() - received.tick();
  invariant(replayed_ticks >= 0, "the inputs reach at least to the newest snapshot");
  invariant(replayed_ticks < InputHistory::capacity_ticks, "the history is long enough for a replay");
  const Forecast& forecast = forecasts_[received.tick() % forecasts_.size()];
  const bool corrected = self == prediction_.player && received.alive(self) &&
                         forecast.tick == received.tick() && forecast.position != received.position(self);
  prediction_.player = self;
  received_tick_ = received.tick();
  newest_input_tick_ = newest_input_tick;
  sort_records(received, frame);
  world_ = received;
  event_ledger_.roll_back(received.tick());
  spawn_ledger_.roll_back(received, self);
  while (world_.tick() < due_tick()) step();
  spawn_ledger_.reject_unrepeated();

  for (const SpawnOutcome& outcome : spawn_ledger_.outcomes()) {
    smoother_.rename(outcome.provisional, outcome.entity);
    logs_.spawn_outcomes.push(outcome);
  }
  list_present();
  smoother_.correct(received, world_, present_, self);
  return corrected;
}

void Predictor::catch_up() {
  while (world_.tick() < due_tick()) {
    step();
    list_present();
    smoother_.advance(world_, present_);
  }
}

void Predictor::abandon_spawns() {
  spawn_ledger_.each_provisional([&](EntityId entity) { logs_.spawn_outcomes.push({entity}); });
}

bool Predictor::predicts(EntityId entity) const {
  return std::ranges::binary_search(exact_, entity) || spawn_ledger_.is_provisional(entity);
}

std::span<const std::byte> Predictor::own_channels() {
  if (!predicts(prediction_.player)) return {};
  return {scratch_.blackboard.record(prediction_.player), stage_.game().channels().defaults.size()};
}

bool Predictor::note_server_event(const TimedEvent& timed) {
  if (predicts(timed.event.subject)) return event_ledger_.sent(timed);
  // Its subject may be gone, or may have been predicted under a provisional id.
  return !event_ledger_.confirms(timed);
}

void Predictor::draw(const Frame& past, double fraction, WorldState& drawn) const {
  // What has gone from the present must not linger on in the past.
  for (const Record& record : past.records) {
    const bool was_predicted = record.detail == Detail::Exact || predicts(record.entity);
    if (was_predicted && !std::ranges::binary_search(rough_, record.entity)) drawn.destroy(record.entity);
  }
  smoother_.draw(world_, fraction, drawn);
  drawn.set_tick(world_.tick());
}

}  // namespace mastaba
