#include "record/verify.hpp"

#include <fmt/core.h>

#include "record/format/message_codec.hpp"
#include "record/playback.hpp"

namespace mastaba {
namespace {

// Unhashed components cannot be why a hash differs, and the file may be older than they are.
void remove_unhashed(WorldState& world) {
  const std::vector<Description>& types = world.game().components().types;
  for (std::size_t column = 0; column < types.size(); ++column) {
    if (!types[column].hashed) world.each([&](EntityId entity) { world.remove(entity, column); });
  }
}

class Verifier {
 public:
  Verifier(const Game& game, const Recording& recording)
      : game_(game), recording_(recording), stages_(game), world_(game), scratch_(game) {}

  Verdict run() {
    if (recording_.segments().empty()) verdict_.problem = "it breaks off before its first keyframe";
    for (const Segment& segment : recording_.segments()) {
      if (verdict_.mismatch && (verdict_.mismatch->evidence || !segment.continues)) break;
      recorded_ = stages_.of(segment);
      if (!recorded_->same_rules()) {
        const std::uint32_t theirs = recorded_->description().rules_revision;
        const std::uint32_t ours = game_.definition().rules_revision;
        verdict_.problem =
            fmt::format("it was recorded under other rules ({}), so it plays but cannot be verified",
                        theirs == ours ? "with other data, though of the same revision"
                                       : fmt::format("revision {}; these are {}", theirs, ours));
        break;
      }
      const bool can_go_on = check(segment);
      if (!can_go_on) break;
    }
    return std::move(verdict_);
  }

 private:
  // False if there is no world to go on with.
  bool check(const Segment& segment) {
    SegmentReader reader(recording_, segment, recorded_->description());
    if (segment.continues && world_.hash() != segment.hash) note_mismatch(segment.first_tick);
    if (verdict_.mismatch) {
      find_evidence(reader, Scope::Whole);
      return false;
    }
    restore_world(*recorded_, reader.world(), Scope::Whole, segment.first_tick, world_);
    if (world_.hash() != segment.hash) note_mismatch(segment.first_tick);

    while (reader.next()) {
      const RecordedTick& tick = reader.tick();
      if (!simulate(tick.tick, tick.commands)) return false;
      if (!tick.is_hash_of(world_)) note_mismatch(tick.tick);
      if (!verdict_.mismatch) ++verdict_.ticks;
      if (!verdict_.mismatch || !tick.has_frame) continue;
      find_evidence(reader, Scope::Track);
      if (verdict_.mismatch->evidence) return false;
    }
    if (!segment.failed_tick) return true;
    std::vector<WorldCommand> commands;
    ByteReader in(*segment.failed_tick);
    read_commands(in, recorded_->description().commands, commands);
    return simulate(segment.last_tick + 1, commands);
  }

  bool simulate(Tick tick, std::span<const WorldCommand> commands) {
    events_.clear();
    const auto error = step_recorded(*recorded_->stage(), world_, commands, events_, scratch_);
    if (error && !verdict_.mismatch)
      verdict_.problem = fmt::format("the rules fail at tick {}: {}", tick, *error);
    return !error;
  }

  void note_mismatch(Tick tick) {
    if (verdict_.mismatch) return;
    verdict_.mismatch = {tick};
    verdict_.problem = fmt::format("tick {} gives another world than the recorded one", tick);
  }

  // Keeps the recorded and the simulated world, if they differ.
  void find_evidence(const SegmentReader& reader, Scope scope) {
    Mismatch::Evidence worlds{WorldState(game_), world_};
    restore_world(*recorded_, reader.world(), scope, reader.tick().tick, worlds.recorded);
    if (scope == Scope::Track) reduce_to_track(worlds.simulated);
    remove_unhashed(worlds.recorded);
    remove_unhashed(worlds.simulated);
    if (worlds.recorded != worlds.simulated) verdict_.mismatch->evidence = std::move(worlds);
  }

  const Game& game_;
  const Recording& recording_;
  RecordedStageCache stages_;
  std::shared_ptr<const RecordedStage> recorded_;
  WorldState world_;
  Scratch scratch_;
  std::vector<WorldEvent> events_;
  Verdict verdict_;
};

}  // namespace

Verdict verify_recording(const Game& game, const Recording& recording) {
  return Verifier(game, recording).run();
}

}  // namespace mastaba
