#include "record/recorder.hpp"

#include <set>

#include "record/format/message_codec.hpp"
#include "sim/invariant.hpp"

namespace mastaba {
namespace {

struct LiveRecorders {
  std::mutex mutex;
  std::set<Recorder*> all;
};

LiveRecorders& live_recorders() {
  static LiveRecorders recorders;
  return recorders;
}

}  // namespace

using enum RecordSink::Urgency;

Recorder::Recorder(const Game& game, std::unique_ptr<RecordSink> sink) : game_(game), sink_(std::move(sink)) {
  const std::scoped_lock lock(live_recorders().mutex);
  live_recorders().all.insert(this);
}

Recorder::~Recorder() {
  const std::scoped_lock lock(live_recorders().mutex);
  live_recorders().all.erase(this);
}

void Recorder::flush_all() {
  const std::scoped_lock list_lock(live_recorders().mutex);
  for (Recorder* recorder : live_recorders().all) {
    const std::scoped_lock lock(recorder->mutex_);
    recorder->flush_ticks(Last);
  }
}

void Recorder::set_sink(std::unique_ptr<RecordSink> sink) {
  const std::scoped_lock lock(mutex_);
  invariant(!sink_, "a recording ends before the next begins");
  sink_ = std::move(sink);
}

void Recorder::begin(std::shared_ptr<const Stage> stage, const WorldState& world, RoomNote room) {
  const std::scoped_lock lock(mutex_);
  if (!sink_) return;
  flush_ticks(Routine);
  stage_ = std::move(stage);
  room_ = std::move(room);
  add_keyframe(world, /*continues=*/false, Routine);
}

void Recorder::set_note(RoomNote room) {
  const std::scoped_lock lock(mutex_);
  note_is_new_ = note_is_new_ || room != room_;
  group_is_new_ = group_is_new_ || room.group != room_.group;
  room_ = std::move(room);
}

void Recorder::add_tick(const WorldState& world, std::span<const WorldCommand> commands,
                        std::span<const WorldEvent> events) {
  const std::scoped_lock lock(mutex_);
  if (state_ == State::Off) return;
  const Tick age = world.tick() - keyframe_tick_;
  if (state_ == State::Interrupted) {
    sink_->count_lost_ticks(1);
    if (age >= retry_interval_ticks) add_keyframe(world, /*continues=*/false, Routine);
    return;
  }
  const bool wakes = state_ == State::Resting;
  if (wakes && age != 1) {  // the step did not start from the world that was stored
    add_keyframe(world, /*continues=*/false, Routine);
    return;
  }
  state_ = State::Recording;
  // The track was freed for the rest, so the first tick after it has no frame, and a keyframe follows at
  // once.
  write_tick(world, commands, events, !wakes && age % track_interval_ticks == 0);
  const bool keyframe_is_due =
      wakes || age >= (group_is_new_ ? ticks_per_second / 2 : keyframe_interval_ticks);
  if (ticks_.count == ticks_in_piece || keyframe_is_due) flush_ticks(Routine);
  if (keyframe_is_due) add_keyframe(world, state_ == State::Recording, Routine);
}

void Recorder::flush() {
  const std::scoped_lock lock(mutex_);
  flush_ticks(Routine);
}

void Recorder::rest(const WorldState& world) {
  const std::scoped_lock lock(mutex_);
  const bool is_stored = state_ == State::Resting && !note_is_new_ && world.tick() == keyframe_tick_ &&
                         world.hash() == keyframe_hash_;
  if (state_ == State::Off || is_stored) return;
  flush_ticks(Last);
  add_keyframe(world, state_ == State::Recording, Last);
  state_ = State::Resting;
  track_.reset();
  ticks_.bytes.shrink_to_fit();
}

void Recorder::finish(const WorldState& world) {
  rest(world);
  const std::scoped_lock lock(mutex_);
  end();
}

void Recorder::fail(std::span<const WorldCommand> commands) {
  const std::scoped_lock lock(mutex_);
  flush_ticks(Last);
  if (state_ == State::Recording || state_ == State::Resting) {
    FailedTickPiece piece;
    write_commands(piece.bytes, game_.commands().types, commands);
    sink_->offer(std::move(piece), Last);
  }
  end();
}

void Recorder::write_tick(const WorldState& world, std::span<const WorldCommand> commands,
                          std::span<const WorldEvent> events, bool has_frame) {
  invariant(world.tick() == last_tick_ + 1, "ticks are recorded in order, without gaps");
  last_tick_ = world.tick();
  Buffer& out = ticks_.bytes;
  write_commands(out, game_.commands().types, commands);
  write_events(out, game_.events().types, events);
  put_u32(out, static_cast<std::uint32_t>(world.hash()));
  put_number(out, has_frame ? 1 : 0);
  if (has_frame) track_->write_changes(out, world, Scope::Track);
  ++ticks_.count;
}

void Recorder::flush_ticks(RecordSink::Urgency urgency) {
  if (ticks_.count == 0) return;
  const bool taken = sink_->offer(ticks_, urgency);  // a copy, so that the buffer keeps its memory
  if (!taken) {
    state_ = State::Interrupted;
    sink_->count_lost_ticks(ticks_.count);
  }
  ticks_.count = 0;
  ticks_.bytes.clear();
}

void Recorder::add_keyframe(const WorldState& world, bool continues, RecordSink::Urgency urgency) {
  invariant(!continues || world.tick() == last_tick_,
            "a keyframe that continues is at the last recorded tick");
  last_tick_ = world.tick();
  keyframe_tick_ = world.tick();
  keyframe_hash_ = world.hash();
  note_is_new_ = false;
  group_is_new_ = false;
  KeyframePiece piece{stage_, room_, keyframe_tick_, keyframe_hash_, continues};
  if (!track_) track_.emplace(game_.components().types);
  track_->clear();
  track_->write_changes(piece.bytes, world, Scope::Whole);
  const bool taken = sink_->offer(std::move(piece), urgency);
  state_ = taken ? State::Recording : State::Interrupted;
}

void Recorder::end() {
  state_ = State::Off;
  sink_.reset();
}

}  // namespace mastaba
