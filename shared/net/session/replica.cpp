#include "net/session/replica.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "mastaba/sim/step.hpp"
#include "net/session/interpolation.hpp"

namespace mastaba {
namespace {

constexpr Tick max_prediction_ticks = InputHistory::capacity_ticks - 8;
constexpr Tick max_inputs_per_update = 16;  // after a longer stall, they would all be late
constexpr Time max_send_interval = std::chrono::milliseconds{30};

Tick whole_tick(double tick) { return static_cast<Tick>(std::floor(tick)); }

}  // namespace

Replica::Replica(Terms terms, EventQueue& events, SessionStats& stats)
    : terms_(std::move(terms)),
      events_(events),
      stats_(stats),
      reader_(terms_.rules->codebook()),
      received_(terms_.stage->game()),
      inputs_(received_.game().input()),
      drawn_(received_.game()),
      draw_scratch_(received_.game()) {
  received_.set_tick(terms_.tick);
  if (terms_.predict) predictor_ = std::make_unique<Predictor>(*terms_.stage, inputs_, events_);
}

bool Replica::read_events(BitReader& bits, Detail detail, Moment moment) {
  arriving_.clear();
  while (bits.get_flag()) {
    const TimedEvent timed = read_event(bits, terms_.rules->codebook(), detail, moment);
    if (bits.failed()) break;
    if (const auto event = terms_.rules->from_server(timed.event)) arriving_.push_back({timed.tick, *event});
  }
  return !bits.failed();
}

void Replica::announce(const TimedEvent& timed) {
  if (!predictor_ || predictor_->is_news(timed)) events_.push(timed.event);
}

bool Replica::receive(const wire::Events& events) {
  const Moment moment{events.tick(), events.paused_ticks()};
  BitReader bits = bits_of(*events.bits());
  if (moment.tick < 0 || moment.tick > max_tick || moment.paused_ticks < 0 ||
      !read_events(bits, Detail::Exact, moment)) {
    return false;
  }
  for (const TimedEvent& timed : arriving_) announce(timed);
  return true;
}

bool Replica::receive(const wire::Snapshot& snapshot) {
  BitReader bits = bits_of(*snapshot.bits());
  const SnapshotHeader header = SnapshotHeader::read(bits, received_.tick());
  if (!bits.failed() && header.epoch != static_cast<std::uint8_t>(terms_.epoch)) return true;
  if (!read_events(bits, Detail::Rough, header.moment)) return false;
  const SnapshotReader::Result result = reader_.read(bits, header.moment);
  if (result != SnapshotReader::Result::Applied) return result == SnapshotReader::Result::Skipped;

  ++stats_.snapshots;
  ++applied_since_settled_;
  const bool earlier_was_late = unsettled_ && unsettled_->input_was_late;
  unsettled_ = header;
  unsettled_->input_was_late |= earlier_was_late;
  for (const TimedEvent& timed : arriving_) {
    if (predictor_ && predictor_->predicts(timed.event.subject)) {
      announce(timed);
    } else if (held_.size() < EventQueue::capacity) {
      held_.push_back(timed);
    }
  }
  return true;
}

void Replica::mirror(const Frame& frame) {
  stats_.visible_players = 0;
  next_mirrored_.clear();
  for (const RecordRef& record : frame.records) {
    if (terms_.rules->is_player(*record)) ++stats_.visible_players;
    if (terms_.unpacks_others || record->detail == Detail::Exact ||
        record->entity.index <= match_entity.index)
      next_mirrored_.push_back(record);
  }
  auto old = mirrored_.begin();
  for (const RecordRef& record : next_mirrored_) {
    for (; old != mirrored_.end() && (*old)->entity.index < record->entity.index; ++old)
      received_.destroy((*old)->entity);
    if (old == mirrored_.end() || (*old)->entity.index != record->entity.index) {
      terms_.rules->write(*record, received_);
    } else if (const RecordRef& before = *old++; before != record) {
      terms_.rules->rewrite(*before, *record, received_);
    }
  }
  for (; old != mirrored_.end(); ++old) received_.destroy((*old)->entity);
  mirrored_.swap(next_mirrored_);
  next_mirrored_.clear();
  received_.set_tick(frame.moment.tick);
}

void Replica::settle(Time now) {
  if (!unsettled_) return;
  const SnapshotHeader header = *std::exchange(unsettled_, std::nullopt);
  const Frame& frame = reader_.frames().back();
  const std::int64_t expected = frame.sequence - std::exchange(settled_sequence_, frame.sequence);
  const std::int64_t lost = expected - std::exchange(applied_since_settled_, 0);
  clock_.observe(now, header, lost);
  if (has_world_) {
    const Tick advanced = frame.moment.tick - received_.tick();
    stats_.lost_snapshots += std::max<std::int64_t>(lost, 0);
    stats_.server_ticks += advanced;
    clock_.observe_interval(static_cast<double>(advanced) /
                            static_cast<double>(std::max<std::int64_t>(expected, 1)));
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
  if (has_world_ && predictor_ && predictor_->roll_back(received_, frame, self())) ++stats_.corrections;
  reader_.forget_before(terms_.unpacks_others ? whole_tick(clock_.view_tick(now)) - 1 : frame.moment.tick);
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
  }
  // Each change of the lag costs the server a command, so it does not follow every flicker.
  const double lag_ticks =
      std::clamp(clock_.input_tick(now) - clock_.view_tick(now), 0.0, 1.0 * max_view_lag_ticks);
  input.view_lag_ticks = inputs_.at(inputs_.newest()).view_lag_ticks;
  if (std::abs(lag_ticks - input.view_lag_ticks) > 0.75) {
    input.view_lag_ticks = static_cast<std::uint8_t>(std::lround(lag_ticks));
  }
  inputs_.push(input);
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
  for (auto timed = held_.begin(); timed != early; ++timed) events_.push(timed->event);
  held_.erase(held_.begin(), early);
}

TickInput Replica::input_for_server(Tick tick) const {
  TickInput input = inputs_.at(tick);
  if (terms_.rules->same()) return input;
  if (const auto command = terms_.rules->to_server({.payload = input.payload}))
    input.payload = command->payload;
  return input;
}

std::optional<Bytes> Replica::inputs_message(Time now, MessageWriter& writer) {
  if (inputs_.newest() == sent_tick_ && sent_at_ && now - *sent_at_ < max_send_interval) return std::nullopt;
  sent_tick_ = inputs_.newest();
  sent_at_ = now;

  BitWriter bits;
  InputsHeader{static_cast<std::uint8_t>(terms_.epoch), ClientClock::stamp(now), reader_.ack(), sent_tick_}
      .write(bits);
  const Codebook& codebook = terms_.rules->codebook();
  TickInput base{default_payload(codebook.game().commands[WorldCommand::input_type])};
  const Tick oldest = std::max(inputs_.oldest(), sent_tick_ - max_inputs_in_message + 1);
  for (Tick tick = sent_tick_; tick >= oldest && self() && bits.size_bytes() < BitWriter::capacity_bytes / 4;
       --tick) {
    bits.put_flag(true);
    if (tick < sent_tick_ && inputs_.repeats(tick + 1)) {
      write_repeated_input(bits);
      continue;
    }
    const TickInput input = input_for_server(tick);
    write_input(bits, codebook, std::exchange(base, input), input);
  }
  bits.put_flag(false);
  return writer.finish(wire::Type::Inputs, wire::CreateInputs(writer.builder(), writer.add(bits)));
}

const WorldState& Replica::drawn_world(Time now) {
  if (!has_world_) return drawn_;
  others_play_ticks_ =
      interpolate(*terms_.rules, reader_.frames(), clock_.view_tick(now), drawn_, draw_scratch_);
  // What the camera and the display need is there from the first snapshot that has it.
  for (const RecordRef& record : mirrored_) {
    const bool needed = record->detail == Detail::Exact || record->entity == focus_;
    if (needed && !drawn_.alive(record->entity)) terms_.rules->write(*record, drawn_);
  }
  if (predictor_) {
    const double fraction =
        std::clamp(clock_.input_tick(now) - static_cast<double>(world().tick()), 0.0, 1.0);
    riders_.note_past(drawn_, *predictor_);
    predictor_->draw(fraction, drawn_);
    riders_.ease(clock_.view_tick(now), drawn_);
    predicted_play_ticks_ = static_cast<double>(world().now().count);
    if (!world().get<Clock>(world_entity).stopped()) predicted_play_ticks_ += fraction;
  }
  remove_orphans(drawn_);
  return drawn_;
}

double Replica::drawn_play_ticks(EntityId entity) const {
  return predictor_ && predictor_->predicts(entity) ? predicted_play_ticks_ : others_play_ticks_;
}

}  // namespace mastaba
