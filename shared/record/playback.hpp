#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "mastaba/detail/scratch.hpp"
#include "record/migration/recorded_stage_cache.hpp"
#include "record/migration/world_restorer.hpp"
#include "record/segment_reader.hpp"

namespace mastaba {

// A place in a recording. It simulates the commands again while they give the recorded hashes. Under other
// rules it shows the track, which is what players saw, stored every other tick. Everything throws InputError
// for malformed data.
class Playback {
 public:
  // Both must outlive it. It starts at the first tick. Throws InputError if there is none.
  Playback(const Game& game, const Recording& recording);

  Tick first_tick() const { return recording_.segments().front().first_tick; }
  Tick last_tick() const { return recording_.segments().back().last_tick; }
  Tick tick() const { return reader_->tick().tick; }

  // Goes to that tick, or to the nearest earlier one that the file has, or else to the first. Where a level
  // ends and the next begins, that is the new level.
  void seek(Tick wanted);
  // Goes to a segment's keyframe.
  void enter(const Segment& segment);
  // Goes on by one tick, or to a keyframe that does not follow from the present world. False at the end.
  bool advance();

  const Segment& segment() const { return *segment_; }
  // A new pointer means a new level or tuning.
  const std::shared_ptr<const Stage>& stage() const { return recorded_->stage(); }

  // Whether world() is the whole world at tick(). If not, it is the track's last frame, and has that tick.
  bool exact() const { return exact_; }
  const WorldState& world();
  // The events and commands of the last advance. Commands are given only under the same rules.
  std::span<const WorldEvent> events() const { return events_; }
  std::span<const WorldCommand> commands() const;
  // The channels as the last step left them, if the world is exact.
  Blackboard& channels() { return scratch_.blackboard; }

 private:
  const Recording& recording_;
  const Segment* segment_ = nullptr;
  RecordedStageCache stages_;
  std::shared_ptr<const RecordedStage> recorded_;
  std::optional<SegmentReader> reader_;
  WorldState world_;
  Scratch scratch_;
  std::vector<WorldEvent> events_;
  bool exact_ = true;
  Tick frame_tick_ = 0;
  bool world_is_stale_ = false;
};

// Steps with commands from a file. Returns what the rules threw, if they did; the world is then spoilt.
std::optional<std::string> step_recorded(const Stage& stage, WorldState& world,
                                         std::span<const WorldCommand> commands,
                                         std::vector<WorldEvent>& events, Scratch& scratch);

}  // namespace mastaba
