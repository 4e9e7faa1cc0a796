#include "record/playback.hpp"

#include <algorithm>

#include "mastaba/sim/step.hpp"

namespace mastaba {

Playback::Playback(const Game& game, const Recording& recording)
    : recording_(recording), stages_(game), world_(game), scratch_(game) {
  if (recording.segments().empty()) throw InputError("the recording breaks off before its first keyframe");
  enter(recording.segments().front());
}

void Playback::enter(const Segment& segment) {
  auto recorded = stages_.of(segment);
  reader_.reset();
  recorded_ = std::move(recorded);
  segment_ = &segment;
  reader_.emplace(recording_, segment, recorded_->description());
  restore_world(*recorded_, reader_->world(), Scope::Whole, segment.first_tick, world_);
  scratch_.blackboard.reset();
  events_.clear();
  exact_ = true;
  frame_tick_ = segment.first_tick;
  world_is_stale_ = false;
}

void Playback::seek(Tick wanted) {
  const std::span<const Segment> segments = recording_.segments();
  const auto after = std::ranges::upper_bound(segments, wanted, {}, &Segment::first_tick);
  const Segment& segment = after == segments.begin() ? *after : after[-1];
  if (&segment != segment_ || wanted < tick()) enter(segment);
  while (tick() < std::min(wanted, segment.last_tick)) advance();
}

bool Playback::advance() {
  while (!reader_->next()) {
    if (segment_ == &recording_.segments().back()) return false;
    enter(segment_[1]);
    if (!segment_->continues) return true;
  }
  const RecordedTick& recorded = reader_->tick();
  events_.clear();
  if (!recorded_->same_rules()) exact_ = false;
  if (exact_) {
    const bool failed = step_recorded(*stage(), world_, recorded.commands, events_, scratch_).has_value();
    exact_ = !failed && recorded.is_hash_of(world_);
  }
  if (recorded.has_frame) frame_tick_ = recorded.tick;
  if (!exact_) {
    events_.clear();
    recorded_->translate(recorded.events, events_);
    world_is_stale_ = true;
  }
  return true;
}

const WorldState& Playback::world() {
  if (!world_is_stale_) return world_;
  world_is_stale_ = false;
  restore_world(*recorded_, reader_->world(), Scope::Track, frame_tick_, world_);
  return world_;
}

std::span<const WorldCommand> Playback::commands() const {
  if (!recorded_->same_rules()) return {};
  return reader_->tick().commands;
}

std::optional<std::string> step_recorded(const Stage& stage, WorldState& world,
                                         std::span<const WorldCommand> commands,
                                         std::vector<WorldEvent>& events, Scratch& scratch) {
  for (const WorldCommand& command : commands) {
    expect_well_formed(stage.game().commands().types[command.type].valid(command.payload.bytes.data()));
  }
  try {
    step(stage, world, commands, events, scratch);
    return std::nullopt;
  } catch (const std::exception& error) {
    return error.what();
  }
}

}  // namespace mastaba
