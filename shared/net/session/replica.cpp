#include "net/session/replica.hpp"

#include <algorithm>
#include <cmath>

#include "mastaba/sim/step.hpp"
#include "net/session/input_writer.hpp"
#include "net/session/interpolation.hpp"
#include "sim/invariant.hpp"
#include "sim/prefetch.hpp"

namespace mastaba {
namespace {

constexpr Tick max_prediction_ticks = InputHistory::capacity_ticks - 8;
constexpr Tick max_inputs_per_update = 16;  // after a longer stall, they would all be late

Tick whole_tick(double tick) { return static_cast<Tick>(std::floor(tick)); }

}  // namespace

Replica::Replica(EpochTerms epoch, const SessionOptions& options, const SessionLogs& logs)
    : epoch_(std::move(epoch)),
      options_(options),
      logs_(logs),
      stats_(logs.stats),
      reader_(epoch_.rules->codebook(), options.unpacks == Unpacks::Core ? Group::Core : Group::Others),
      received_(epoch_.stage->game()),
      inputs_(received_.game().input()),
      drawn_(received_.game()),
      draw_scratch_(received_.game()) {
  received_.set_tick(epoch_.first_tick);
  reader_.expect_tick(epoch_.first_tick);
  if (options.predict && epoch_.rules->same())
    predictor_ = std::make_unique<Predictor>(*epoch_.stage, inputs_, logs_);
}

// Turns the events that have been read into this build's, and drops those that are no news.
void Replica::sift_arriving() {
  std::erase_if(arriving_, [&](TimedEvent& timed) {
    const std::optional<WorldEvent> event = epoch_.rules->from_server(timed.event);
    if (event) timed.event = *event;
    return !event || (predictor_ && !predictor_->note_server_event(timed));
  });
}

bool Replica::receive(const wire::Events& events) {
  const Moment moment{events.tick(), events.paused_ticks()};
  BitReader bits = bits_of(*events.bits());
  if (!is_valid_tick(moment.tick) || moment.paused_ticks < 0) return false;
  arriving_.clear();
  read_exact_events(bits, epoch_.rules->codebook().events(Detail::Exact), moment, arriving_);
  if (bits.failed()) return false;
  sift_arriving();
  for (const TimedEvent& timed : arriving_) logs_.events.push(timed.event);
  return true;
}

bool Replica::receive_snapshot(BitReader bits) {
  SnapshotHeader header = reader_.read_header(bits);
  if (bits.failed()) return false;
  if (header.epoch != static_cast<std::uint8_t>(epoch_.number)) return true;
  if (!is_valid_tick(header.moment.tick)) return false;
  const SnapshotReader::Result result =
      reader_.read_entities(bits, header, stats_.snapshot_costs.lock().get());
  if (result != SnapshotReader::Result::Applied) return result == SnapshotReader::Result::Skipped;

  ++stats_.snapshots;
  if (pending_snapshots_ > 0 && pending_header_.echo.was_late) header.echo.was_late = true;
  pending_header_ = header;
  ++pending_snapshots_;

  arriving_.clear();
  reader_.read_events(bits, arriving_);
  if (bits.failed()) return false;
  sift_arriving();
  for (const TimedEvent& timed : arriving_) {
    const bool is_own = predictor_ && self() && timed.event.owner == self();
    if (is_own || predicts(timed.event.subject)) {
      logs_.events.push(timed.event);
    } else if (held_.size() < max_untaken_events) {
      held_.push_back(timed);
    }
  }
  return true;
}

// Makes `received_` hold the frame, and touches only the entities that have changed.
void Replica::mirror(const Frame& frame) {
  stats_.visible_players = 0;
  next_mirrored_.clear();
  for (const Record& record : frame.records) {
    if (epoch_.rules->is_player(record)) ++stats_.visible_players;
    const bool is_core = group_of(record.entity.index, record.detail) == Group::Core;
    if (is_core || options_.unpacks == Unpacks::All) next_mirrored_.push_back(record);
  }
  auto old = mirrored_.begin();
  for (const Record& record : next_mirrored_) {
    for (; old != mirrored_.end() && old->entity.index < record.entity.index; ++old)
      received_.destroy(old->entity);
    if (old == mirrored_.end() || old->entity.index != record.entity.index) {
      epoch_.rules->write(record, received_);
    } else {
      if (old->row != record.row) received_.prefetch(record.entity.index);
      epoch_.rules->rewrite(*old, record, received_);
      ++old;
    }
  }
  for (; old != mirrored_.end(); ++old) received_.destroy(old->entity);
  mirrored_.swap(next_mirrored_);
  next_mirrored_.clear();
  received_.set_tick(frame.moment.tick);
}

void Replica::apply_snapshots(Time now) {
  if (pending_snapshots_ == 0) return;
  const SnapshotHeader& header = pending_header_;
  const Frame& frame = reader_.frames().back();
  const std::int64_t sent = frame.sequence - applied_sequence_;
  const std::int64_t lost = sent - pending_snapshots_;
  invariant(lost >= 0, "snapshots are applied once each, in the order of their sequence");
  applied_sequence_ = frame.sequence;
  pending_snapshots_ = 0;
  clock_.observe(now, header, lost);
  pacer_.note_snapshots(sent, has_world_ ? lost : 0, header.echo.was_late);
  if (has_world_) {
    const Tick advanced = frame.moment.tick - received_.tick();
    stats_.lost_snapshots += lost;
    stats_.server_ticks += advanced;
    clock_.observe_interval(static_cast<double>(advanced) / static_cast<double>(sent));
  }
  mirror(frame);

  const auto* clock = received_.find<Clock>(world_entity);
  has_world_ = clock != nullptr && clock->paused_ticks == frame.moment.paused_ticks;
  if (!has_world_) ++stats_.decode_errors;
  const bool has_focus = header.focus_index != 0 && header.focus_index < received_.slots().size() &&
                         received_.slots()[header.focus_index].alive;
  focus_ = has_focus ? received_.id_at(header.focus_index) : EntityId{};
  if (received_.has<Player>(self())) --stats_.visible_players;
  inputs_.skip_to(frame.moment.tick);
  acknowledged_input_tick_ = header.echo.newest_input_tick;
  logs_.commands.acknowledge(header.echo.commands_applied, frame.moment.tick);
  if (has_world_ && predictor_) {
    const bool corrected = predictor_->roll_back(received_, frame, self(), acknowledged_input_tick_);
    if (corrected) ++stats_.corrections;
  }
  const bool draws_others = options_.unpacks == Unpacks::All;
  reader_.forget_before(draws_others ? whole_tick(clock_.view_tick(now)) - 1 : frame.moment.tick);
}

void Replica::make_input(Time now, const ClientSession::SampleInput& sample_input) {
  TickInput input = inputs_.neutral();
  if (sample_input && world().alive(self())) {
    const Payload sampled = sample_input();
    const Description& type = received_.game().input();
    type.require_valid(sampled.bytes.data());
    for (const Description::Run& run : type.runs) {
      std::memcpy(&input.payload.bytes[run.offset], &sampled.bytes[run.offset], run.size);
    }
    type.quantise(input.payload.bytes.data());
  }
  // Each change of the lag costs the server a command, so it does not follow every flicker.
  const double lag_ticks =
      std::clamp(clock_.input_tick(now) - clock_.view_tick(now), 0.0, 1.0 * max_view_lag_ticks);
  input.view_lag_ticks = inputs_.at(inputs_.newest()).view_lag_ticks;
  if (std::abs(lag_ticks - input.view_lag_ticks) > 0.75) {
    input.view_lag_ticks = static_cast<std::uint8_t>(std::lround(lag_ticks));
  }
  invariant(!predictor_ || world().tick() <= inputs_.newest(), "prediction has not run past the inputs");
  const bool is_news = !inputs_.would_hold(input);
  inputs_.push(input);
  if (is_news) pacer_.note_news(inputs_.newest());
  ++stats_.ticks;
}

void Replica::advance(Time now, const ClientSession::SampleInput* sample_input) {
  if (!has_world_) return;
  const bool leapt = clock_.advance(now);
  stats_.round_trip = clock_.round_trip();
  stats_.interpolation_delay = clock_.interpolation_delay();
  if (sample_input != nullptr) {
    const Tick due = std::min(whole_tick(clock_.input_tick(now)), received_.tick() + max_prediction_ticks);
    inputs_.skip_to(due - (leapt ? 1 : max_inputs_per_update));
    if (predictor_) predictor_->catch_up();
    while (inputs_.newest() < due) {
      make_input(now, *sample_input);
      if (predictor_) predictor_->catch_up();
    }
  }

  const Tick shown = whole_tick(clock_.view_tick(now));
  const auto early = std::ranges::find_if(held_, [&](const TimedEvent& timed) { return timed.tick > shown; });
  for (auto timed = held_.begin(); timed != early; ++timed) logs_.events.push(timed->event);
  held_.erase(held_.begin(), early);
}

void Replica::prefetch_parts() const {
  prefetch_items(reader_.frames());
  prefetch_items(mirrored_);
  inputs_.prefetch_newest();
  received_.prefetch(focus_.index, GameDescription::on_every_entity | bit_of(received_.column<Body>()));
  for (const Frame& frame : reader_.frames()) prefetch_items(frame.records);
}

bool Replica::add_command(const WorldCommand& command) {
  pacer_.note_news(inputs_.newest() + 1);
  return logs_.commands.add({{inputs_.newest() + 1, command}, received_.tick()});
}

void Replica::send_inputs(Time now, ServerConnection& connection) {
  const Tick newest = inputs_.newest();
  if (!pacer_.is_due(now, newest)) return;

  BitWriter bits;
  const auto epoch = static_cast<std::uint8_t>(epoch_.number);
  serialize(bits, InputsHeader{epoch, ClientClock::stamp(now), reader_.ack(), newest});
  if (self()) {
    write_commands(bits, *epoch_.rules, logs_.commands, newest);
    write_inputs(bits, *epoch_.rules, inputs_, acknowledged_input_tick_,
                 whole_tick(clock_.earliest_arrival_tick(now)));
  } else {
    bits.put(0, 2);  // both lists are empty
  }
  invariant(bits.size_bytes() <= BitWriter::capacity_bytes, "the inputs fit their message");
  connection.send_inputs(bits);
}

const WorldState& Replica::drawn_world(Time now) {
  others_play_ticks_ =
      interpolate(*epoch_.rules, reader_.frames(), clock_.view_tick(now), drawn_, draw_scratch_);
  // The camera and the display cannot wait for the view tick to reach the entities that they need.
  for (const Record& record : mirrored_) {
    const bool needed = record.detail == Detail::Exact ? !predictor_ : record.entity == focus_;
    if (needed && !drawn_.alive(record.entity)) epoch_.rules->write(record, drawn_);
  }
  if (predictor_) {
    const double shown_tick = clock_.input_tick(now) - received_.game().definition().input_delay_ticks;
    const double fraction = std::clamp(shown_tick - static_cast<double>(world().tick()), 0.0, 1.0);
    riders_.note_past(drawn_, *predictor_);
    predictor_->draw(frame_at(reader_.frames(), clock_.view_tick(now)), fraction, drawn_);
    riders_.ease(clock_.view_tick(now), drawn_);
    predicted_play_ticks_ = static_cast<double>(world().now().count);
    if (!world().get<Clock>(world_entity).stopped()) predicted_play_ticks_ += fraction;
  }
  remove_orphans(drawn_);
  return drawn_;
}

double Replica::drawn_play_ticks(EntityId entity) const {
  return predicts(entity) ? predicted_play_ticks_ : others_play_ticks_;
}

}  // namespace mastaba
