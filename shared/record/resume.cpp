#include "record/resume.hpp"

#include <fmt/core.h>

#include "record/migration/map_objects.hpp"
#include "record/migration/parts_migration.hpp"
#include "record/playback.hpp"
#include "sim/invariant.hpp"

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

// Takes the keyframe's world as far as the segment's commands go. Returns the first tick whose hash differs.
// Such a world is still one that these rules make of what the players did, so the replay goes on.
std::optional<Tick> replay(const Recording& recording, const Segment& segment, const RecordedStage& recorded,
                           WorldState& world, const MayStep& may_step) {
  const WorldState keyframe = world;
  std::optional<Tick> diverged_at;
  if (keyframe.hash() != segment.hash) diverged_at = segment.first_tick;
  Tick last_tick = segment.last_tick;
  std::vector<WorldEvent> events;
  while (true) {
    SegmentReader reader(recording, segment, recorded.description());
    Scratch scratch(world.game());
    bool failed = false;
    while (!failed && world.tick() < last_tick && (!may_step || may_step(world))) {
      reader.next();
      const RecordedTick& tick = reader.tick();
      invariant(tick.tick == world.tick() + 1,
                "recovery steps each world with the commands of its next tick");
      events.clear();
      failed = step_recorded(*recorded.stage(), world, tick.commands, events, scratch).has_value();
      if (!diverged_at && (failed || !tick.is_hash_of(world))) diverged_at = tick.tick;
    }
    if (!failed) return diverged_at;
    // Rules that throw leave the world half changed, so the replay starts again and stops one tick before.
    last_tick = reader.tick().tick - 1;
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
  restore_world(recorded, keyframe.world(), Scope::Whole, last.first_tick, world, &losses);
  if (resumption.other_rules) {
    finish_migration(recorded, keyframe.world(), world, losses);
  } else {
    resumption.diverged_at = replay(recording, last, recorded, world, may_step);
  }
  invariant(world.tick() >= last.first_tick && world.tick() <= last.last_tick,
            "a checkpoint is at a recorded tick");
  resumption.dropped = losses.sentences();
  return resumption;
}

}  // namespace mastaba
