#include "record/resume.hpp"

#include <fmt/core.h>

#include "record/migration/map_objects.hpp"
#include "record/migration/parts_migration.hpp"
#include "record/playback.hpp"

namespace mastaba {
namespace {

void finish_migration(const RecordedStage& recorded, const StoredWorld& stored, WorldState& world,
                      Losses& losses) {
  const RecordedEntities entities(recorded.names(), stored);
  mark_map_origins(recorded.names(), entities, recorded.stage()->level(), world);
  try {
    spawn_new_parts(*recorded.stage(), world, losses);
  } catch (const std::exception& error) {
    throw UnfitRecording(fmt::format("the rules fail as they spawn its new parts: {}", error.what()));
  }
}

struct Replayed {
  std::optional<Tick> diverged_at;
  std::optional<Tick> failed_at;  // the rules threw, and the world is spoilt
};

// A world whose hash differs is still one that these rules make of what the players did, so it goes on.
Replayed replay_until(Tick last_tick, SegmentReader& reader, const Stage& stage, WorldState& world,
                      const MayStep& may_step) {
  Replayed replayed;
  Scratch scratch(stage.game());
  std::vector<WorldEvent> events;
  while (world.tick() < last_tick && (!may_step || may_step(world))) {
    reader.next();
    const RecordedTick& recorded = reader.tick();
    events.clear();
    const bool failed = step_recorded(stage, world, recorded.commands, events, scratch).has_value();
    if (!replayed.diverged_at && (failed || static_cast<std::uint32_t>(world.hash()) != recorded.hash))
      replayed.diverged_at = recorded.tick;
    if (failed) return {replayed.diverged_at, recorded.tick};
  }
  return replayed;
}

// Takes the keyframe's world as far as the segment's commands go. Returns the first tick that differs.
std::optional<Tick> replay(const Recording& recording, const Segment& segment, const RecordedStage& recorded,
                           WorldState& world, const MayStep& may_step) {
  const WorldState keyframe = world;
  std::optional<Tick> diverged_at;
  if (keyframe.hash() != segment.hash) diverged_at = segment.first_tick;
  // Where the rules throw, it starts again and stops one tick before.
  for (Tick last_tick = segment.last_tick;;) {
    SegmentReader reader(recording, segment, recorded.description());
    const Replayed replayed = replay_until(last_tick, reader, *recorded.stage(), world, may_step);
    if (!diverged_at) diverged_at = replayed.diverged_at;
    if (!replayed.failed_at) return diverged_at;
    last_tick = *replayed.failed_at - 1;
    world = keyframe;
  }
}

}  // namespace

Resumption resume_from(const Game& game, const Recording& recording, const MayStep& may_step) {
  if (recording.segments().empty()) throw InputError("the recording breaks off before its first keyframe");
  const Segment& last = recording.segments().back();
  const RecordedStage recorded(game, last.stage);
  const SegmentReader keyframe(recording, last, recorded.description());
  Resumption resumption{{recorded.stage(), WorldState(game), last.room}, !recorded.same_rules()};
  WorldState& world = resumption.checkpoint.world;
  Losses losses = recorded.tuning_losses();
  recorded.restore(keyframe.world(), Scope::Whole, last.first_tick, world, &losses);
  if (resumption.other_rules) {
    finish_migration(recorded, keyframe.world(), world, losses);
  } else {
    resumption.diverged_at = replay(recording, last, recorded, world, may_step);
  }
  resumption.dropped = losses.sentences();
  return resumption;
}

}  // namespace mastaba
